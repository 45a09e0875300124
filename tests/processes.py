"""Other Python processes, for what one cannot test within itself."""

import subprocess
import sys
from textwrap import dedent


def command(code):
    return [sys.executable, "-c", "import tilesearch as ts\n" + dedent(code)]


def python(code):
    """What the code prints, in a new process that has imported tilesearch as ts."""
    done = subprocess.run(command(code), capture_output=True, text=True, timeout=120, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()
