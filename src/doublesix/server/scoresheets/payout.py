"""How a round pays, as figures, so that a page with no connection can add up without knowing the rules."""

from __future__ import annotations

from dataclasses import replace

from typing_extensions import TypedDict

from doublesix.game import scoring
from doublesix.game.rules import Rules
from doublesix.game.tiles import total_pips
from doublesix.sheets.sheet import MOST_POINTS, most_pips, most_tiles

# Heavier than any winning side in the hands that are tried below, so that no award stops at 0.
_HEAVY = 100


class Payout(TypedDict):
    side_of: list[int]
    """For each seat."""
    rivals: list[list[int]]
    """Groups of seats. In a block, the group with the fewest pips wins for its side."""
    ties_void: bool
    """Whether a tied block pays nothing. If not, only the server can settle one."""
    weights: list[list[int]]
    """For each winning side, what a pip in each seat's hand is worth to it."""
    step: int
    """An award is the nearest multiple of this, and not below 0."""
    most_pips: int
    most_tiles: int
    """Those two in one hand."""
    all_pips: int
    most_points: int


def payout_of(rules: Rules) -> Payout:
    seats = list(range(rules.players))
    together = rules.sides if rules.block_winner == "side" else rules.players
    return Payout(
        side_of=[rules.side_of(seat) for seat in seats],
        rivals=[seats[first::together] for first in range(together)],
        ties_void=rules.tie == "void",
        weights=[_weights(replace(rules, round_to=1), side) for side in range(rules.sides)],
        step=rules.round_to,
        most_pips=most_pips(rules),
        most_tiles=most_tiles(rules),
        all_pips=total_pips(rules.tiles),
        most_points=MOST_POINTS,
    )


def _weights(rules: Rules, winner: int) -> list[int]:
    """Measured on the referee's own scoring, by giving each hand one pip more."""

    def award(heavier: int | None) -> int:
        seats = range(rules.players)
        pips = tuple((1 if rules.side_of(seat) == winner else _HEAVY) + (seat == heavier) for seat in seats)
        return scoring.pay(rules, pips, "blocked", winner, leader=0, pot=0).award[winner]

    return [award(seat) - award(None) for seat in range(rules.players)]
