"""Runs the real `doublesix` command."""

import subprocess
import sys


def doublesix(*arguments, typed="", **more) -> subprocess.CompletedProcess:
    command = [sys.executable, "-X", "utf8", "-m", "doublesix", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", check=False, **more)
