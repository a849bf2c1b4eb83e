"""Each bot against weaker ones, on duplicate deals: `python -m benchmarks.strength [ROW...]`.

Each row is printed as it finishes, or as it stands at Ctrl-C.
Times are processor time for a decision with more than one move.
"""

import argparse
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from benchmarks import printing
from doublesix import Rules, arena
from doublesix.game.presets import PRESETS

SEED = 20_260_101
"""Kept for this table alone: tune on any other."""
BASELINE_ROUNDS = 4000
CLUB_ROUNDS = {
    "block": 900,
    "draw": 240,
    "auction": 480,
    "matador": 240,
    "muggins": 240,
    "all-fives": 240,
    "five-up": 240,
    "partners": 240,
    "dominican": 240,
    "cuban": 240,
}
"""For `expert` against `club`. Smaller leads take more rounds to show."""
LADDER_ROUNDS = {
    "international": 320,
    "puerto-rican": 400,
    "six-love": 320,
    "cut-throat": 1000,
    "brazilian": 1600,
    "kozyol": 320,
    "gaple": 800,
    "bones": 300,
    "fives-and-threes": 600,
    "bergen": 800,
}
"""The same for the games in which `club` is measured against `greedy` too."""
GREEDY_ROUNDS = 2000


class Row(NamedTuple):
    game: str
    players: int
    opponent: str
    rounds: int
    bot: str = "expert"

    @property
    def name(self) -> str:
        bots = self.opponent if self.bot == "expert" else f"{self.bot}-{self.opponent}"
        return f"{self.game}-{self.players}-{bots}"


ROWS = (
    Row("block", 2, "greedy", BASELINE_ROUNDS),
    Row("block", 2, "sampler", BASELINE_ROUNDS),
    Row("draw", 2, "greedy", BASELINE_ROUNDS),
    Row("partners", 4, "greedy", BASELINE_ROUNDS),
    *(Row(game, PRESETS[game].players, "club", rounds) for game, rounds in CLUB_ROUNDS.items()),
    Row("block", 3, "club", CLUB_ROUNDS["block"]),
    *(Row(game, PRESETS[game].players, "club", rounds) for game, rounds in LADDER_ROUNDS.items()),
    *(Row(game, PRESETS[game].players, "greedy", GREEDY_ROUNDS, "club") for game in LADDER_ROUNDS),
)


def written(row: Row, standing: arena.Standing) -> str:
    cells = (
        f"`{row.game}`, {row.players}",
        f"`{row.bot}`",
        f"`{row.opponent}`",
        f"{standing.rounds:,}",
        printing.interval(standing.points),
        printing.interval(standing.win_rate, ".1%"),
        f"{standing.move_ms[0].mean:.1f}, {standing.slowest_ms[0]:.0f}",
    )
    return f"| {' | '.join(cells)} |"


def measure(table: Sequence[Row], description: str | None) -> None:
    rows = {row.name: row for row in table}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(rows)}; by default all")
    parser.add_argument("--rounds", type=int, help="for every row, instead of its own number")
    parser.add_argument("--budget", type=float, default=1.0)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--workers", type=int, help="by default every core")
    args = parser.parse_args()
    if unknown := set(args.rows) - set(rows):
        parser.error(f"there is no row {', '.join(sorted(unknown))}")
    print("| game, players | bot | against | rounds | net points a round | rounds won | ms a move, slowest |")
    print("|---|---|---|---|---|---|---|", flush=True)
    for row in map(rows.__getitem__, args.rows or rows):
        latest = deque(maxlen=1)
        try:
            arena.run(
                f"expert@{args.budget}" if row.bot == "expert" else row.bot,
                row.opponent,
                Rules.preset(row.game, players=row.players),
                rounds=args.rounds or row.rounds,
                seed=args.seed,
                workers=args.workers,
                progress=latest.append,
            )
        except KeyboardInterrupt:
            raise SystemExit(130) from None
        finally:
            if latest and latest[0].deals > 1:
                print(written(row, latest[0]), flush=True)


if __name__ == "__main__":
    measure(ROWS, __doc__)
