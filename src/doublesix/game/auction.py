"""The bidding for the reserve."""

from __future__ import annotations

from typing import NamedTuple

from doublesix.game.moves import PASS, Move, bid

CIRCUITS = 2


class Bidding(NamedTuple):
    """An auction under way."""

    first: int
    """The seat that speaks first, and plays first afterwards."""
    spoken: int = 0
    highest: int = 0
    bidder: int | None = None

    def legal_moves(self, chips: int) -> tuple[Move, ...]:
        return (PASS, *map(bid, range(self.highest + 1, chips + 1)))

    def after(self, seat: int, move: Move) -> Bidding:
        if move.kind == "bid":
            return Bidding(self.first, self.spoken + 1, move.amount, seat)
        return self._replace(spoken=self.spoken + 1)
