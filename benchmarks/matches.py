"""What the expert gains by playing for the match, against itself playing for the round.

`python -m benchmarks.matches [GAME...]`. Both get the same random numbers for the same view, so the two
plays of a deal are one match until the aims first part, and everything before that cancels exactly.
"""

import argparse
from functools import lru_cache, partial

from benchmarks import printing
from benchmarks.steady import seed_of
from doublesix import Move, Rules, View, arena
from doublesix.bots.expert import best_move
from doublesix.engine.analysis import generator, swing_of

MATCHES = {"block": 4000, "dominican": 4000, "six-love": 200, "fives-and-threes": 4000}
SEED = 20_270_103
EARLY_BUDGET = 0.005
"""Far from the target the two are the same bot, whose moves only bring the scores on."""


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"by default {', '.join(MATCHES)}")
    parser.add_argument("--matches", type=int, help="for every game, instead of its own number")
    parser.add_argument("--budget", type=float, default=0.2)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--workers", type=int, help="by default every core")
    args = parser.parse_args()
    printing.print_heading(["game", "matches", "rounds a match", "won by playing for the match"])
    for game in args.games or MATCHES:
        a, b = (partial(Steady, args.budget, for_match=for_match) for for_match in (True, False))
        matches = args.matches or MATCHES.get(game, 2000)
        standing = arena.run(a, b, Rules.preset(game), matches=matches, seed=args.seed, workers=args.workers)
        cells = f"`{game}`", f"{standing.matches:,}", f"{standing.rounds / standing.matches:.1f}"
        print(printing.row([*cells, printing.interval(standing.win_rate, ".1%")]), flush=True)


if __name__ == "__main__":
    main()
