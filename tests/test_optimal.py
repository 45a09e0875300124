"""The pattern databases and the pruning, against searches that use neither."""

from itertools import product
from random import Random

import pytest

import oracle
import tilesearch as ts
from oracle import checked_length
from processes import python

SHAPES = [(r, c) for r, c in product(range(2, 9), repeat=2) if 10 < r * c <= 16]


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_the_tuned_path_is_idastars_for_any_blank_cell(shape):
    """Both find the first shortest path in the order u, d, l, r."""
    random = Random(str(shape))
    for blank in range(shape[0] * shape[1]):
        goal = [tile for tile in oracle.shuffled(shape, random) if tile]
        goal.insert(blank, 0)
        # A far board has the tables built, so that the near ones use them too.
        for length in 400 if min(shape) > 2 else 90, *range(4, 52, 4):
            board = oracle.grid(oracle.walk(tuple(goal), shape, length, random), shape)
            solution = ts.solve(board, "optimal", goal=goal)
            assert checked_length(solution) == solution.lower_bound
            if length < 52:
                plain = ts.solve(board, "idastar", goal=goal, heuristic="linear_conflict")
                assert solution.moves == plain.moves


@pytest.mark.parametrize("shape", [(3, 4), (2, 6)], ids=str)
def test_every_board_near_the_goal_against_bfs(shape):
    ts.solve(ts.random_board(shape, seed=1))
    for state, distance in oracle.distances(tuple(range(12)), shape, 15).items():
        assert ts.distance(ts.Board(state, shape=shape)) == distance


@pytest.mark.parametrize("shape", [(5, 5), (4, 5), (3, 6), (2, 9), (8, 3), (6, 4)], ids=str)
def test_optimal_above_sixteen_cells(shape):
    random, goal = Random(str(shape)), tuple(range(shape[0] * shape[1]))
    for _ in range(6):
        board = oracle.grid(oracle.walk(goal, shape, 52, random), shape)
        plain = ts.solve(board, "idastar", heuristic="linear_conflict")
        assert checked_length(ts.solve(board, "optimal")) == plain.length


def test_a_path_longer_than_a_node_remembers():
    board = ts.random_board((2, 7), seed=48)
    solution = ts.solve(board)
    assert checked_length(solution) == ts.distance(solution.goal, board) > 80


def test_the_moves_do_not_depend_on_the_threads():
    for board in (ts.random_board((4, 4), seed=seed) for seed in range(25)):
        assert len({ts.solve(board, threads=threads).moves for threads in (1, 2, 3, 8)}) == 1


def test_the_code_for_older_processors_gives_the_same_answers(monkeypatch):
    code = """
        board = ts.Board("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15")
        for algo in "optimal", "idastar":
            solution = ts.solve(board, algo, threads=1)
            print(len(solution), solution.moves, solution.stats.generated)
    """
    answers = python(code)
    monkeypatch.setenv("TILESEARCH_BASELINE_CPU", "1")
    assert python(code) == answers
    assert answers.startswith("45 ")
