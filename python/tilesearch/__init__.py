"""Sliding-tile puzzles: optimal solutions, textbook searches and tools for AI courses.

>>> import tilesearch as ts
>>> ts.solve("724506831", "astar").length
26

A move is the way that the blank goes. The default goal has the blank first: 0 1 2 ...
"""

from importlib import import_module

from tilesearch._core import (
    VERSION,
    Board,
    Rules,
    Solution,
    Stats,
    distance,
    estimate,
    expansion_range,
    is_solvable,
    random_board,
    solve,
)
from tilesearch.errors import InvalidBoardError, SearchLimitError, TileSearchError, UnsolvableError

__version__ = VERSION
del VERSION

# The Python half loads on first use, which keeps `import tilesearch` to a few milliseconds.
_MODULES = {
    "batch": ["solve_many"],
    "comparison": ["Comparison", "compare"],
    "files": ["read_boards"],
    "heuristic_report": ["HeuristicReport", "check_heuristic"],
    "rule_matches": ["RuleMatches", "match_rules"],
    "tables": ["StoredTable", "clear_tables", "prepare", "stored_tables"],
    "trace": ["Trace", "TraceNode", "TraceStep"],
    "verdict": ["Verdict", "verify"],
}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilesearch.batch import solve_many
    from tilesearch.comparison import Comparison, compare
    from tilesearch.files import read_boards
    from tilesearch.heuristic_report import HeuristicReport, check_heuristic
    from tilesearch.rule_matches import RuleMatches, match_rules
    from tilesearch.tables import StoredTable, clear_tables, prepare, stored_tables
    from tilesearch.trace import Trace, TraceNode, TraceStep
    from tilesearch.verdict import Verdict, verify
else:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"tilesearch.{module}"), name)
        raise AttributeError(f"module 'tilesearch' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__all__ = [
    "Board",
    "Comparison",
    "HeuristicReport",
    "InvalidBoardError",
    "RuleMatches",
    "Rules",
    "SearchLimitError",
    "Solution",
    "Stats",
    "StoredTable",
    "TileSearchError",
    "Trace",
    "TraceNode",
    "TraceStep",
    "UnsolvableError",
    "Verdict",
    "check_heuristic",
    "clear_tables",
    "compare",
    "distance",
    "estimate",
    "expansion_range",
    "is_solvable",
    "match_rules",
    "prepare",
    "random_board",
    "read_boards",
    "solve",
    "solve_many",
    "stored_tables",
    "verify",
]
