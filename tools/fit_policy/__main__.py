"""Fits sets of the policy's weights by self-play, until each has had its minutes of processor time.

It keeps checkpoints, so the same command carries on after Ctrl-C, and so does one with more minutes.
"""

from __future__ import annotations

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from doublesix.arena.workers import all_cores
from doublesix.engine.policy import weights
from tools.fit_policy.fit import Fit, Point, save

DEALS = 20_000
"""For each point of the learning curve."""
HEADING = "| weights | minutes | steps | over `greedy` | over half the run |\n|---|--:|--:|--:|--:|"


def written(name: str, point: Point) -> str:
    gain = f"{point.over_half:+.2f} ± {point.error:.2f}"
    return f"| `{name}` | {point.minutes:.1f} | {point.steps:,.0f} | {point.over_greedy:+.2f} | {gain} |"


def fit_until(name: str, minutes: float, file: Path, start: str | None, workers: int) -> Fit:
    """`start` names the shipped weights to begin from, if there is no checkpoint."""
    games = weights.FITTED_TO[name]
    fit = (
        Fit.load(games, file) if file.exists() else Fit.begin(games, weights.layers(start) if start else None)
    )
    for point in fit.curve:
        print(written(name, point))
    with ThreadPoolExecutor(workers) as pool:
        while fit.minutes < minutes:
            # Points are further apart as the curve flattens, but no more than five minutes' work is at risk.
            pause = min(minutes, fit.minutes + min(max(fit.minutes / 2, 1), 5))
            while fit.minutes < pause:
                fit.step(pool, workers)
            point = fit.measure(DEALS)
            fit.save(file)
            print(written(name, point), flush=True)
    return fit


def ship(name: str, fit: Fit) -> None:
    if not fit.learner.steps:
        raise SystemExit(f"{name} has not been fitted, so there is nothing to ship. Give it some --minutes.")
    file = weights.FOLDER / f"{name}.npz"
    save(file, dict(zip(weights.LAYERS, fit.learner.layers(averaged=True), strict=True)))
    print(f"Wrote {file}.", file=sys.stderr)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m tools.fit_policy", description=__doc__)
    names = ", ".join(weights.FITTED_TO)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {names}; by default all")
    parser.add_argument("--minutes", type=float, default=10, help="for each, earlier runs included")
    parser.add_argument("--folder", type=Path, default=Path(".fitting"), help="for the checkpoints")
    parser.add_argument("--workers", type=int, default=all_cores(), help="by default every core")
    origin = parser.add_mutually_exclusive_group()
    origin.add_argument(
        "--start", metavar="NAME", help="the shipped weights to begin from; by default its own"
    )
    origin.add_argument("--afresh", action="store_true", help="begin from random weights")
    parser.add_argument("--ship", action="store_true", help="write the weights into the package")
    args = parser.parse_args(arguments)
    if unknown := {*args.names, *filter(None, [args.start])} - set(weights.FITTED_TO):
        parser.error(f"there are no weights called {', '.join(sorted(unknown))}")
    if args.workers < 1:
        parser.error("there must be a worker or more")
    print(HEADING)
    for name in args.names or weights.FITTED_TO:
        start, file = None if args.afresh else args.start or name, args.folder / f"{name}.npz"
        if start != name and file.exists():
            print(f"Carrying on from {file}. To begin again, delete it.", file=sys.stderr)
        fit = fit_until(name, args.minutes, file, start, args.workers)
        if args.ship:
            ship(name, fit)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
