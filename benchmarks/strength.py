"""The expert against the other bots, on duplicate deals: `python -m benchmarks.strength [ROW...]`.

Each row is printed as it finishes, or as it stands at Ctrl-C.
Times are processor time for a decision with more than one move.
"""

import argparse
from collections import deque
from typing import NamedTuple

from doublesix import Rules, arena
from doublesix.game.presets import PRESETS

SEED = 20_260_101
"""Kept for this table alone: tune on any other."""
BASELINE_ROUNDS = 4000
CLUB_ROUNDS = dict.fromkeys(PRESETS, 240) | {"block": 900, "auction": 480}
"""Smaller leads take more rounds to show."""


class Row(NamedTuple):
    game: str
    players: int
    opponent: str
    rounds: int

    @property
    def name(self) -> str:
        return f"{self.game}-{self.players}-{self.opponent}"


ROWS = (
    Row("block", 2, "greedy", BASELINE_ROUNDS),
    Row("block", 2, "sampler", BASELINE_ROUNDS),
    Row("draw", 2, "greedy", BASELINE_ROUNDS),
    Row("partners", 4, "greedy", BASELINE_ROUNDS),
    *(Row(game, preset.players, "club", CLUB_ROUNDS[game]) for game, preset in PRESETS.items()),
    Row("block", 3, "club", CLUB_ROUNDS["block"]),
)


def written(row: Row, standing: arena.Standing) -> str:
    points, wins = standing.points, standing.win_rate
    cells = (
        f"`{row.game}`, {row.players}",
        f"`{row.opponent}`",
        f"{standing.rounds:,}",
        f"{points.mean:+.2f} ({points.low:+.2f} to {points.high:+.2f})",
        f"{wins.mean:.1%} ({wins.low:.1%} to {wins.high:.1%})",
        f"{standing.move_ms[0].mean:.0f}, {standing.slowest_ms[0]:.0f}",
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    rows = {row.name: row for row in ROWS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(rows)}; by default all")
    parser.add_argument("--rounds", type=int, help="for every row, instead of its own number")
    parser.add_argument("--budget", type=float, default=1.0)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--workers", type=int, help="by default every core")
    args = parser.parse_args()
    if unknown := set(args.rows) - set(rows):
        parser.error(f"there is no row {', '.join(sorted(unknown))}")
    print("| game, players | against | rounds | net points a round | rounds won | ms a move, slowest |")
    print("|---|---|---|---|---|---|", flush=True)
    for row in map(rows.__getitem__, args.rows or rows):
        latest = deque(maxlen=1)
        try:
            arena.run(
                f"expert@{args.budget}",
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
    main()
