"""What each command does. Each returns whether all went well."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

import tilesearch as ts
from tilesearch import _core
from tilesearch._cli.reading import read_goal_argument, read_puzzles
from tilesearch._path import captioned_grids
from tilesearch._progress import progress_bar
from tilesearch._text import brief, counted, inline, rows_of, table
from tilesearch.batch import LIMITS, solve_each
from tilesearch.comparison import STATS
from tilesearch.files import MAX_FILE_BYTES
from tilesearch.rule_matches import RULE_VALUES

# Results are printed after each batch, so an interrupt loses little.
BATCH_SIZE = 256


def _search_options(arguments: Namespace) -> dict[str, Any]:
    options = {
        name: getattr(arguments, name) for name in ("weight", "beam_width", "depth_limit", *LIMITS)
    }
    rules = {field: getattr(arguments, field) for field in RULE_VALUES}
    return {**options, "rules": ts.Rules(**rules) if any(rules.values()) else None}


def _print_json(start: ts.Board, goal: ts.Board, **fields: object) -> None:
    print(
        json.dumps(
            {
                "start": rows_of(start),
                "goal": rows_of(goal),
                "solvable": ts.is_solvable(start, goal),
                **fields,
            }
        )
    )


def _solve_in_batches(
    arguments: Namespace, puzzles: list[tuple[ts.Board, ts.Board]]
) -> Iterator[ts.Solution | ts.TileSearchError]:
    options = {**_search_options(arguments), "heuristic": arguments.heuristic}
    done = 0
    for goal, group in groupby(puzzles, lambda puzzle: puzzle[1]):
        starts = [start for start, _ in group]
        size = BATCH_SIZE if len(goal.tiles) <= 16 else 1
        for first in range(0, len(starts), size):
            batch = starts[first : first + size]
            # The bar is wiped before each batch is printed.
            with progress_bar(len(puzzles) > 1, "solving", len(puzzles), earlier=done) as report:
                results = solve_each(batch, arguments.algo, goal, options, report)
            done += len(batch)
            yield from results
            sys.stdout.flush()


def solve(arguments: Namespace) -> bool:
    puzzles = read_puzzles(arguments)
    all_solved = True
    for index, ((start, goal), result) in enumerate(
        zip(puzzles, _solve_in_batches(arguments, puzzles), strict=True)
    ):
        if index and not arguments.json:
            print()
        if not isinstance(result, ts.Solution):
            all_solved, message = False, str(result).partition(": ")[2]
            if arguments.json:
                _print_json(start, goal, moves=None, length=None, optimal=False, error=message)
            else:
                print(f"board {index + 1}: {message}" if len(puzzles) > 1 else message)
        elif arguments.json:
            fields = {
                name: getattr(result, name)
                for name in ("moves", "length", "optimal", "lower_bound", "algo")
            }
            _print_json(
                start, goal, **fields, **{name: getattr(result.stats, name) for name in STATS}
            )
        else:
            for grid in captioned_grids(start, result.moves) if arguments.steps else ():
                print(grid, end="\n\n")
            print(result)
    return all_solved


def check(arguments: Namespace) -> bool:
    puzzles = read_puzzles(arguments)
    for start, goal in puzzles:
        if arguments.json:
            _print_json(start, goal)
        elif ts.is_solvable(start, goal):
            print(f"solvable: {brief(start)} can reach the goal {brief(goal)}")
        else:
            try:
                ts.solve(start, goal=goal)
            except ts.UnsolvableError as reason:
                print(f"unsolvable: {reason}")
    return all(ts.is_solvable(*puzzle) for puzzle in puzzles)


def verify(arguments: Namespace) -> bool:
    (start, goal), *others = read_puzzles(arguments)
    if others:
        raise ValueError(
            f"verify takes one board, but the input has {len(others) + 1}; "
            "for a start and its goal, add --start-goal"
        )
    if arguments.moves in ([], ["-"]):
        if sys.stdin is None or sys.stdin.isatty():
            raise ValueError(
                "give the moves after the board, as in: tilesearch verify 125340678 ull"
            )
        arguments.moves = [sys.stdin.read(2 * MAX_FILE_BYTES + 1).lstrip("\ufeff")]
        if len(arguments.moves[0]) > 2 * MAX_FILE_BYTES:
            raise ValueError("the moves are over the limit of 64 MiB")
    verdict = ts.verify(start, " ".join(arguments.moves), goal=goal, names=arguments.names)
    if arguments.json:
        fields = ("solves", "length", "first_error", "optimal", "excess", "message", "hints")
        _print_json(start, goal, **{name: getattr(verdict, name) for name in fields})
    else:
        print(verdict)
    return verdict.solves


def compare(arguments: Namespace) -> bool:
    algos = [name for names in arguments.algos for name in names]
    heuristics = [name for names in arguments.heuristics for name in names]
    whole = ts.Comparison([], {})
    for goal, group in groupby(read_puzzles(arguments), lambda puzzle: puzzle[1]):
        part = ts.compare(
            [start for start, _ in group],
            algos,
            goal=goal,
            heuristics=heuristics,
            **_search_options(arguments),
        )
        whole.rows.extend(part.rows)
    print(whole.to_csv().replace("\r\n", "\n").rstrip() if arguments.csv else whole)
    return all(row["status"] == "solved" for row in whole.rows)


def random(arguments: Namespace) -> bool:
    goal = _core.read_goal(read_goal_argument(arguments.goal, arguments.shape), arguments.shape)
    for index in range(arguments.count):
        seed = None if arguments.seed is None else arguments.seed + index
        print(inline(ts.random_board(goal.shape, goal=goal, depth=arguments.depth, seed=seed)))
    return True


def prepare(arguments: Namespace) -> bool:
    ts.prepare(arguments.shape, goal=read_goal_argument(arguments.goal, arguments.shape))
    rows, columns = arguments.shape
    if rows * columns <= 10:
        print(f"A {rows}x{columns} board needs no stored tables.")
        return True
    return tables(arguments)


def tables(_: Namespace) -> bool:
    rows = [
        ("{}x{}".format(*each.shape), str(each.blank), f"{each.size / 1e6:.1f} MB", each.path)
        for each in ts.stored_tables()
    ]
    print(table(("shape", "blank", "size", "file"), rows) if rows else "No tables are stored.")
    return True


def clear(_: Namespace) -> bool:
    count = len(ts.stored_tables())
    ts.clear_tables()
    print(f"Removed {counted(count, 'table file')}.")
    return True


COMMANDS: dict[str, Callable[[Namespace], bool]] = {
    command.__name__: command
    for command in (solve, check, verify, compare, random, prepare, tables, clear)
}
