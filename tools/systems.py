"""Checks that installing needs no compiler on any supported system. Run it with `make systems-check`."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
# By uv's names. numba has no wheel for an Intel Mac with Python 3.14.
SYSTEMS = {
    "x86_64-manylinux_2_28": PYTHONS,
    "aarch64-manylinux_2_28": PYTHONS,
    "x86_64-apple-darwin": PYTHONS[:3],
    "aarch64-apple-darwin": PYTHONS,
    "x86_64-pc-windows-msvc": PYTHONS,
}


def resolved(system: str, python: str, *flags: str) -> set[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--no-header", "--no-annotate"]
    command += ["--no-python-downloads", "--python-platform", system, "--python-version", python, *flags]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{system}, Python {python}:\n{done.stderr}")
    return set(done.stdout.split())


def main() -> None:
    faults = []
    for system, pythons in SYSTEMS.items():
        for python in pythons:
            # A plain `pip install` takes the newest release even if it has to build it.
            if built := resolved(system, python) - resolved(system, python, "--only-binary", ":all:"):
                faults.append(f"{system}, Python {python}: no wheel for {', '.join(sorted(built))}")
    if faults:
        sys.exit("\n".join(faults))
    print(f"Every dependency has a wheel on {', '.join(SYSTEMS)}.")


if __name__ == "__main__":
    main()
