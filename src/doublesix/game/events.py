"""What happened in a round, one event at a time."""

from __future__ import annotations

from typing import Literal, NamedTuple

from doublesix.game.messages import Message
from doublesix.game.moves import Move
from doublesix.game.rules import Rules
from doublesix.game.tiles import Tile, write_tiles


class Score(NamedTuple):
    """Points earned during play: the count of the ends, or a bonus."""

    points: int
    explanation: Message
    """Its code is `count`, or the name of a bonus."""


class Event(NamedTuple):
    """One move, or the sale of the reserve.

    `pass` is a knock, which shows that nothing fitted; a pass in the bidding is `no-bid`.
    """

    seat: int
    kind: Literal["lead", "play", "draw", "pass", "bid", "no-bid", "lot"]
    move: Move | None
    """None for `lot`, where the highest bidder takes the reserve."""
    showing: tuple[int, ...] = ()
    """The numbers at the ends just before it."""
    tiles: tuple[Tile, ...] = ()
    """What a draw or the lot brought, for those who may know."""
    forced: bool = False
    """The lead had to be the highest double or heaviest tile dealt."""
    scored: tuple[Score, ...] = ()
    """`earner` says whose points they are."""

    def __repr__(self) -> str:
        brought = f" {write_tiles(self.tiles)}" if self.tiles else ""
        return f"<Event seat {self.seat}: {self.move or self.kind}{brought}>"


def earner(rules: Rules, event: Event) -> int:
    """The seat that an event's points go to: the mover, but for a knock's bonus the next to play."""
    return (event.seat + (event.kind == "pass")) % rules.players
