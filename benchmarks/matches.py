"""What the expert gains by playing for the match, against itself playing for the round.

`python -m benchmarks.matches [GAME...]`. Both get the same random numbers for the same view, so the two
plays of a deal are one match until the aims first part, and everything before that cancels exactly.
A gain too small to show in the results is reckoned too, from the moves at which the aims part.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from multiprocessing import get_context

from benchmarks import printing
from benchmarks.games import rules_of
from benchmarks.steady import seed_of
from doublesix import Match, Move, Rules, View, arena
from doublesix.bots.expert import best_move
from doublesix.engine.analysis import generator, swing_of, value_moves

MATCHES = {"block": 4000, "dominican": 4000, "six-love": 200, "fives-and-threes": 4000}
SEED = 20_270_103
EARLY_BUDGET = 0.005
"""Far from the target the two are the same bot, whose moves only bring the scores on."""
RECKONED = 10
"""Only one match in so many is needed for the reckoning."""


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


def reckoned(rules: Rules, budget: float, seed: int) -> float:
    """What a side's moves in one match added to its chance, over those that it would make for the round.

    Each pair is valued on fresh samples, so the search's noise cancels. Errors in its model do not.
    """
    match, gain = Match.start(rules, seed), 0.0
    while not match.over:
        if match.round.result:
            match = match.next_round()
            continue
        view = match.round.view(match.round.turn)
        moves = [Steady(budget, for_match=for_match).choose(view) for for_match in (True, False)]
        if moves[0] != moves[1]:
            values = value_moves(view, moves, generator(seed), 1, swing=swing_of(view)).values
            gain += values[0] - values[1]
        match = match.play(moves[0])
    return gain / rules.sides


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "games", nargs="*", type=rules_of, metavar="GAME[:PLAYERS]", help=f"by default {', '.join(MATCHES)}"
    )
    parser.add_argument("--matches", type=int, help="for every game, instead of its own number")
    parser.add_argument("--budget", type=float, default=0.2)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--workers", type=int, help="by default every core")
    args = parser.parse_args()
    printing.print_heading(
        ["game", "matches", "rounds a match", "won by playing for the match", "gain, as reckoned"]
    )
    for rules in args.games or map(rules_of, MATCHES):
        a, b = (partial(Steady, args.budget, for_match=for_match) for for_match in (True, False))
        matches = args.matches or MATCHES.get(rules.game, 2000)
        seeds = range(args.seed, args.seed + max(2, matches // RECKONED))
        standing = arena.run(a, b, rules, matches=matches, seed=args.seed, workers=args.workers)
        with ProcessPoolExecutor(args.workers, get_context("spawn")) as pool:
            gains = list(pool.map(partial(reckoned, rules, args.budget), seeds))
        cells = f"`{rules.game}`", f"{standing.matches:,}", f"{standing.rounds / standing.matches:.1f}"
        results = printing.interval(standing.win_rate, ".1%"), printing.mean_and_margin(gains, "+.2%")
        print(printing.row([*cells, *results]), flush=True)


if __name__ == "__main__":
    main()
