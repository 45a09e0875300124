"""The other solvers. Each is built or installed on first need, apart from the package."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from suite.cases import Case

CRATE = Path(__file__).parent.parent / "peers"
ENVIRONMENT = CRATE / ".venv-slidingpuzzle"

# slidingpuzzle solves to blank last, so the board is turned by 180 degrees and renumbered.
SLIDINGPUZZLE = """
import json, sys, time, slidingpuzzle as peer
board = peer.from_iter(3, 3, [-int(tile) % 9 for tile in reversed(sys.argv[2])])
options = {"heuristic": peer.manhattan_distance} if sys.argv[1] == "a*" else {}
started = time.perf_counter()
result = peer.search(board, sys.argv[1], **options)
print(json.dumps({"lengths": [len(result.solution)], "seconds": time.perf_counter() - started,
                  "expanded": result.expanded}))
"""


@dataclass
class PeerRun:
    lengths: list[int]
    seconds: float
    expanded: int


def _run(command: list[str | Path], text: str = "") -> PeerRun:
    done = subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE, check=True)
    return PeerRun(**json.loads(done.stdout))


def native(solver: str, cases: list[Case]) -> PeerRun:
    """slidy3 and slidy4 are slidy's solvers, and astar and idastar the pathfinding crate's."""
    lines = "".join(" ".join(map(str, case.board.tiles)) + "\n" for case in cases)
    manifest = CRATE / "Cargo.toml"
    return _run(["cargo", "run", "-q", "--release", "--manifest-path", manifest, solver], lines)


def slidingpuzzle(algo: str, digits: str) -> PeerRun:
    python = ENVIRONMENT / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True)
    install = ["-m", "pip", "install", "-q", "--disable-pip-version-check", "slidingpuzzle==0.1.5"]
    subprocess.run([python, *install], check=True)
    return _run([python, "-c", SLIDINGPUZZLE, algo, digits])
