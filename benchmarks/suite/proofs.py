"""Checks of the tables that are too slow for the tests."""

from suite import peers
from suite.bench import Bench
from suite.cases import require, seeded
from suite.jobs import prepare, solve_each


def measure(bench: Bench) -> None:
    for goal, count in ("blank_first", 1000), ("snail", 1000):
        cases = seeded((4, 4), count, goal)
        bench.run(prepare, (4, 4), goal, cores=2, prepared=True)
        prepared, unprepared = (
            bench.run(solve_each, cases, batch=True, cores=2, prepared=prepared).lengths
            for prepared in (True, False)
        )
        require(prepared == unprepared, "the prepared tables give other lengths")
        bench.report(f"{count:,} random 4x4 to {goal}, prepared and not", "equal lengths", "", True)
        if goal == "blank_first":
            require(prepared[:200] == peers.native("slidy4", cases[:200]).lengths, "slidy differs")
            bench.report("the first 200 of them, and slidy", "equal lengths", "", True)
