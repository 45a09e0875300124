"""The command's arguments and help."""

import re
from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter

from tilesearch import __version__

EXAMPLES = {
    "solve": [
        "solve 724506831 --algo astar --steps",
        'solve "4 1 2/5 0 3" --goal blank_last',
        "solve boards.txt --json",
        "solve start_then_goal.txt --start-goal",
    ],
    "check": ["check 724506831 --goal snail"],
    "verify": ["verify 125340678 ull", "verify 125340678 Down Right Right --names tile"],
    "compare": ["compare 724506831 --algos bfs,astar --heuristics misplaced,manhattan"],
    "random": ["random --shape 4x4 --depth 30 --seed 1 --count 5"],
    "prepare": ["prepare 4x4 --goal blank_last"],
    "tables": ["tables"],
    "clear": ["clear"],
}
STATUSES = "exit status: 0 solved; 1 unsolvable, not solved or a limit reached; 2 bad input"


def shape(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,9})(?:[xX, ](\d{1,9}))?", text)):
        raise ArgumentTypeError(f"{text!r} is not a shape: write rows x columns, as in 3x4")
    return int(match[1]), int(match[2] or match[1])


def names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a whole number, 0 or more")
    return int(text)


def _epilog(examples: list[str]) -> str:
    return "\n".join(
        ["examples:", *(f"  tilesearch {example}" for example in examples), "", STATUSES]
    )


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="tilesearch",
        description=(
            "Solves sliding-tile puzzles. A move is the way that the blank goes: u, d, l or r."
        ),
        epilog=_epilog([examples[0] for examples in list(EXAMPLES.values())[:6]]),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"tilesearch {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, takes_goal: bool = True) -> ArgumentParser:
        added = commands.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=_epilog(EXAMPLES[name]),
            formatter_class=RawDescriptionHelpFormatter,
        )
        if takes_goal:
            added.add_argument(
                "--goal", help="blank_first (the default), blank_last, snail, a board or a file"
            )
        return added

    solve = command("solve", "find the moves that solve each board")
    _add_boards(solve)
    solve.add_argument(
        "--algo",
        default="auto",
        help=(
            "auto (the default), optimal, bfs, bibfs, ucs, iddfs, astar, idastar, dfs, greedy, "
            "beam or rows"
        ),
    )
    solve.add_argument(
        "--heuristic",
        help="misplaced, manhattan (the default), linear_conflict, gaschnig, nilsson or pdb",
    )
    output = solve.add_mutually_exclusive_group()
    output.add_argument("--steps", action="store_true", help="print the grid after each move")
    output.add_argument("--json", action="store_true", help="print one JSON object a board")
    _add_search_options(solve)

    check = command("check", "say whether each board can reach the goal")
    _add_boards(check)
    check.add_argument("--json", action="store_true", help="print one JSON object a board")

    verify = command("verify", "check that some moves solve a board, and in the fewest")
    verify.add_argument(
        "boards", nargs=1, metavar="BOARD_OR_FILE", help="a board, or a file with one"
    )
    verify.add_argument(
        "moves",
        nargs="*",
        metavar="MOVES",
        help="letters, words or tile numbers; by default, standard input",
    )
    _add_reading_options(verify)
    verify.add_argument(
        "--names", choices=["blank", "tile"], default="blank", help="whose way a direction is"
    )
    verify.add_argument("--json", action="store_true", help="print a JSON object")

    compare = command("compare", "run algorithms side by side")
    _add_boards(compare)
    compare.add_argument(
        "--algos",
        type=names,
        nargs="+",
        default=[["bfs", "bibfs", "astar", "idastar"]],
        metavar="A,B",
        help="by default bfs,bibfs,astar,idastar",
    )
    compare.add_argument(
        "--heuristics",
        type=names,
        nargs="+",
        default=[],
        metavar="H,I",
        help="for the algorithms that take one",
    )
    compare.add_argument("--csv", action="store_true", help="print every run as CSV")
    _add_search_options(compare)

    random = command("random", "print random solvable boards, one a line")
    random.add_argument("--shape", type=shape, metavar="RxC", help="by default the goal's, or 3x3")
    random.add_argument("--depth", type=count, metavar="N", help="the exact distance from the goal")
    random.add_argument(
        "--seed",
        type=int,
        metavar="N",
        help="the first board's seed; each next board's is one more",
    )
    random.add_argument("--count", type=count, default=1, metavar="N", help="how many boards")

    command("prepare", "build the large tables once and keep them on disk").add_argument(
        "shape", type=shape, metavar="RxC"
    )
    command("tables", "list the stored tables", takes_goal=False)
    command("clear", "remove the stored tables", takes_goal=False)
    return parser


def _add_boards(parser: ArgumentParser) -> None:
    parser.add_argument(
        "boards",
        nargs="*",
        metavar="BOARD_OR_FILE",
        help="boards or files; - or nothing for standard input",
    )
    _add_reading_options(parser)


def _add_reading_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--shape",
        type=shape,
        metavar="RxC",
        help="the shape of boards that are written without rows",
    )
    parser.add_argument(
        "--start-goal", action="store_true", help="the boards come in pairs: a start, then its goal"
    )


def _add_search_options(parser: ArgumentParser) -> None:
    search = parser.add_argument_group("search options")
    search.add_argument(
        "--weight", type=float, metavar="W", help="f = g + W * h, for astar and idastar"
    )
    search.add_argument("--beam-width", type=float, metavar="N", help="for beam")
    search.add_argument("--depth-limit", type=float, metavar="N", help="for dfs and iddfs")
    search.add_argument(
        "--node-limit", type=float, metavar="N", help="the most expansions for a board"
    )
    search.add_argument(
        "--time-limit", type=float, metavar="SECONDS", help="the most time for a board"
    )
    search.add_argument("--memory-limit", type=float, metavar="BYTES", help="2 GiB by default")
    search.add_argument("--threads", type=float, metavar="N", help="by default, every core")
    rules = parser.add_argument_group("textbook rules")
    rules.add_argument("--order", help="the order of successors; udlr by default")
    rules.add_argument("--goal-test", help="pop or generate")
    rules.add_argument("--ties", help="low_h, fifo or lifo")
    rules.add_argument("--duplicates", help="skip, update, on_pop or parent")
