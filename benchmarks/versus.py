"""This checkout's expert against an earlier commit's, on duplicate deals: `python -m benchmarks.versus`.

By default it plays a fixed number of rounds against the first release. With --sequential it plays each game
only until it can tell whether this expert is the stronger, and fails if one is not.
"""

import argparse
import math
import secrets
import time
from functools import partial
from pathlib import Path

from benchmarks import earlier, printing
from benchmarks.games import rules_of
from doublesix import Round, Rules, arena, bots
from doublesix.arena.statistics import student_t
from doublesix.engine.analysis import usual_worth
from doublesix.game.public import line_of

GAMES = ("block", "draw", "partners", "all-fives")
SEED = 20_270_101
"""Kept for the table against the first release: tune on any other."""
TIMED_DECISIONS = 150
GAIN = 0.03
"""A sequential test tells no gain from one of this share of a round's standard deviation."""
SURE = math.log(19)
"""The log-likelihood ratio at which it stops, for which either verdict is wrong about 1 time in 20."""
FEWEST_DEALS = 40
"""With fewer, the spread of the results is too roughly known."""


class Decided(Exception):
    """Stops the arena."""


def log_likelihood_ratio(standing: arena.Standing, worse: float, better: float) -> float:
    """For a true lead of `better` over one of `worse`, taking the mean to be normal."""
    mean, _, high = standing.points
    if standing.deals < FEWEST_DEALS or high == mean:
        return 0.0
    error = (high - mean) / student_t(standing.deals - 1)
    return (better - worse) * (mean - (better + worse) / 2) / error**2


def timed(python: Path, rules: Rules, budget: float) -> tuple[float, float]:
    """Each expert's mean processor time on the same decisions, asked by turns, in milliseconds."""
    ours, theirs = bots.make("expert", 0, budget=budget), earlier.Earlier(python, 0, budget)
    round_, spent, asked = Round.deal(rules, 0, leader=0), [], 0
    while len(spent) < TIMED_DECISIONS:
        if round_.turn is None:
            round_ = Round.deal(rules, asked, leader=0)
        view, started, before = round_.view(round_.turn), time.thread_time(), theirs.seconds
        move = ours.choose(view)
        if len(line_of(view).distinct(rules, view.legal_moves())) > 1:
            mine, asked = time.thread_time() - started, asked + 1
            theirs.choose(view)
            # The first few load the engine.
            spent += [(mine, theirs.seconds - before)] * (asked > 10)
        round_ = round_.play(move)
    mine, others = (1000 * sum(times) / len(times) for times in zip(*spent, strict=True))
    return mine, others


def contest(python: Path, rules: Rules, args: argparse.Namespace) -> tuple[arena.Standing, str]:
    gain = GAIN * usual_worth(rules)
    bounds = (-gain, 0) if args.no_worse else (0, gain)

    def stop_when_sure(standing: arena.Standing) -> None:
        if abs(ratio := log_likelihood_ratio(standing, *bounds)) >= SURE:
            raise Decided(standing, "passed" if ratio > 0 else "failed")

    try:
        return arena.run(
            f"expert@{args.budget}",
            partial(earlier.Earlier, python, budget=args.budget),
            rules,
            rounds=args.rounds,
            seed=args.seed,
            workers=args.workers,
            progress=stop_when_sure if args.sequential else None,
        ), "undecided"
    except Decided as decided:
        return decided.args


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "games", nargs="*", type=rules_of, metavar="GAME[:PLAYERS]", help=f"by default {', '.join(GAMES)}"
    )
    parser.add_argument("--commit", default=earlier.FIRST_RELEASE, help="by default the first release")
    parser.add_argument("--sequential", action="store_true", help="test that this expert is the stronger")
    parser.add_argument("--no-worse", action="store_true", help="test only that it is not the weaker")
    parser.add_argument("--rounds", type=int, default=4000, help="the most, in a sequential test")
    parser.add_argument("--budget", type=float, default=1.0, help="for both")
    parser.add_argument("--seed", type=int, help="a sequential test takes a new one")
    parser.add_argument("--workers", type=int, help="by default every core")
    args = parser.parse_args()
    args.sequential |= args.no_worse
    if args.seed is None:
        args.seed = secrets.randbits(24) if args.sequential else SEED
    games, python = args.games or map(rules_of, GAMES), earlier.installed(args.commit)

    print(f"Against {args.commit}, at a budget of {args.budget}, with seed {args.seed}.")
    last = "test" if args.sequential else "ms a move, ours and theirs"
    printing.print_heading(["game, players", "rounds", "net points a round", "rounds won", last])
    verdicts = []
    for rules in games:
        standing, verdict = contest(python, rules, args)
        verdicts.append(verdict)
        if not args.sequential:
            ours, theirs = timed(python, rules, args.budget)
            verdict = f"{ours:.0f}, {theirs:.0f}: {ours / theirs:.2f} times"
        points = printing.interval(standing.points)
        cells = f"`{rules.game}`, {rules.players}", f"{standing.rounds:,}", points
        print(printing.row([*cells, f"{standing.win_rate.mean:.1%}", verdict]), flush=True)
    if args.sequential and set(verdicts) != {"passed"}:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
