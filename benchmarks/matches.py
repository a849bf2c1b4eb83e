"""What the expert gains by playing for the match, against itself playing for the round.

`python -m benchmarks.matches [GAME...]`. Both get the same random numbers for the same view, so the two
plays of a deal are one match until the aims first part, and everything before that cancels exactly.
A gain too small to show in the results is reckoned too, from the moves at which the aims part.
"""

import argparse
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from multiprocessing import get_context

from benchmarks import printing
from benchmarks.games import rules_of
from benchmarks.steady import seed_of
from doublesix import Match, Move, Round, Rules, View, arena
from doublesix.bots.expert import best_move
from doublesix.engine.analysis import generator, swing_of, value_moves

MATCHES = {"block": 4000, "dominican": 4000, "six-love": 60, "fives-and-threes": 4000}
SEED = 20_270_103
EARLY_BUDGET = 0.005
"""Far from the target the two are the same bot, whose moves only bring the scores on."""
RECKONED = 400
"""The reckoning needs no more matches than this."""


class Steady:
    def __init__(self, budget: float, *, for_match: bool) -> None:
        self._budget, self._for_match = budget, for_match

    def choose(self, view: View) -> Move:
        if len(legal := view.legal_moves()) == 1:
            return legal[0]
        if not swing_of(view):
            return _move(view, EARLY_BUDGET, False)
        return _move(view, self._budget, self._for_match)


@lru_cache(maxsize=4096)
def _move(view: View, budget: float, for_match: bool) -> Move:
    return best_move(view, generator(seed_of(view)), budget, for_match=for_match)


def move_and_gain(view: View, budget: float, seed: int) -> tuple[Move, float]:
    """The move for the match, and what it adds to the mover's chance over the move for the round.

    The pair is valued on fresh samples, so the search's noise cancels. Errors in its model do not.
    """
    moves = [Steady(budget, for_match=for_match).choose(view) for for_match in (True, False)]
    if moves[0] == moves[1]:
        return moves[0], 0.0
    values = value_moves(view, moves, generator(seed), 1, swing=swing_of(view)).values
    return moves[0], values[0] - values[1]


def reckoned(rules: Rules, budget: float, seed: int) -> float:
    """What a side gained in one match."""
    match, total = Match.start(rules, seed), 0.0
    while not match.over:
        if match.round.result:
            match = match.next_round()
            continue
        move, gain = move_and_gain(match.round.view(match.round.turn), budget, seed)
        match, total = match.play(move), total + gain
    return total / rules.sides


def reckoned_at(rules: Rules, scores: tuple[int, ...], budget: float, seed: int) -> float:
    """What a side gained in one round from these scores, which seat 0 leads."""
    round_, total = Round.deal(rules, seed, leader=0, scores=scores), 0.0
    while round_.turn is not None:
        move, gain = move_and_gain(round_.view(round_.turn), budget, seed)
        round_, total = round_.play(move), total + gain
    return total / rules.sides


def gains_of(reckon: Callable[[int], float], count: int, args: argparse.Namespace) -> list[float]:
    with ProcessPoolExecutor(args.workers, get_context("spawn")) as pool:
        return list(pool.map(reckon, range(args.seed, args.seed + count)))


def single_rounds(rules: Rules, args: argparse.Namespace) -> list[str]:
    """Whole matches seldom come to the scores at which most is at stake."""
    gains = gains_of(partial(reckoned_at, rules, tuple(args.scores), args.budget), args.rounds, args)
    parted = sum(map(bool, gains)) / len(gains)
    return [f"{len(gains):,}", f"{parted:.1%}", printing.mean_and_margin(gains, "+.3%")]


def whole_matches(rules: Rules, args: argparse.Namespace) -> list[str]:
    a, b = (partial(Steady, args.budget, for_match=for_match) for for_match in (True, False))
    matches = args.matches or MATCHES.get(rules.game, 2000)
    standing = arena.run(a, b, rules, matches=matches, seed=args.seed, workers=args.workers)
    gains = gains_of(partial(reckoned, rules, args.budget), min(max(2, matches), RECKONED), args)
    played = f"{standing.matches:,}", f"{standing.rounds / standing.matches:.1f}"
    return [*played, printing.interval(standing.win_rate, ".1%"), printing.mean_and_margin(gains, "+.2%")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "games", nargs="*", type=rules_of, metavar="GAME[:PLAYERS]", help=f"by default {', '.join(MATCHES)}"
    )
    parser.add_argument("--matches", type=int, help="for every game, instead of its own number")
    parser.add_argument(
        "--scores", type=int, nargs="+", help="reckon single rounds from these scores instead"
    )
    parser.add_argument("--rounds", type=int, default=4000, help="with --scores")
    parser.add_argument("--budget", type=float, default=0.2)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--workers", type=int, help="by default every core")
    args = parser.parse_args()
    if args.scores:
        measure, columns = single_rounds, ["rounds", "in which the aims part"]
    else:
        measure, columns = whole_matches, ["matches", "rounds a match", "won by playing for the match"]
    printing.print_heading(["game", *columns, "gain, as reckoned"])
    for rules in args.games or map(rules_of, MATCHES):
        print(printing.row([f"`{rules.game}`", *measure(rules, args)]), flush=True)


if __name__ == "__main__":
    main()
