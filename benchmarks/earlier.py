"""The expert of an earlier commit, as a bot. It runs in a process and a virtual environment of its own."""

import json
import random
import subprocess
import sys
import tempfile
import venv
from functools import cache
from pathlib import Path

import platformdirs

from doublesix import Move, View

FIRST_RELEASE = "e868341"
_CHECKOUT = Path(__file__).parents[1]


def installed(commit: str) -> Path:
    """The Python of an environment that holds this commit's doublesix. It is made once, in the cache."""
    found = subprocess.run(
        ["git", "rev-parse", "--verify", "--quiet", f"{commit}^{{commit}}"],
        cwd=_CHECKOUT,
        capture_output=True,
        text=True,
    )
    if found.returncode:
        raise SystemExit(
            f"This checkout has no commit {commit}. A shallow clone needs git fetch --unshallow."
        )
    name = found.stdout.strip()
    folder = Path(platformdirs.user_cache_dir("doublesix", appauthor=False), "earlier", name)
    python = folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    if not (folder / "complete").exists():
        print(f"Installing {commit} in {folder}.", file=sys.stderr)
        venv.create(folder, clear=True, with_pip=True)
        with tempfile.TemporaryDirectory() as scratch:
            source = Path(scratch, "source.zip")
            subprocess.run(["git", "archive", "--output", source, name], cwd=_CHECKOUT, check=True)
            subprocess.run([python, "-m", "pip", "install", "--quiet", source], check=True)
        (folder / "complete").touch()
    return python


@cache
def _process(python: Path) -> subprocess.Popen[str]:
    # Isolated, so that it cannot import this checkout. It ends when its input closes.
    command = [python, "-I", Path(__file__).with_name("earlier_player.py")]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


class Earlier:
    """`python` comes from `installed`. Only the view crosses to it."""

    def __init__(self, python: Path, seed: int | None = None, budget: float | None = None) -> None:
        self._process, self._budget, self._generator = _process(python), budget, random.Random(seed)
        self.seconds = 0.0
        """The processor time that it has spent on choosing."""

    def choose(self, view: View) -> Move:
        if len(legal := view.legal_moves()) == 1:
            return legal[0]
        request = [view.to_json(), self._generator.getrandbits(32), self._budget]
        print(json.dumps(request), file=self._process.stdin, flush=True)
        move, seconds = json.loads(self._process.stdout.readline())
        self.seconds += seconds
        return view.parse_move(move)
