"""What a table does next if nobody acts."""

from __future__ import annotations

from typing import Literal, NamedTuple

from doublesix.bots.levels import NEED_THE_ENGINE, USUAL_LEVEL
from doublesix.server.tables.table import Table

# A shorter pause would let the time taken show whether the bot had a choice.
_LONGEST_THOUGHT = 0.6


class AutoStep(NamedTuple):
    seq: int
    cause: Literal["bot", "clock"]
    seconds: float
    bot: str | None
    """Who chooses the move; None to deal the next round."""


def auto_step_of(table: Table) -> AutoStep | None:
    pace, clock, _ = table.settings
    if not any(seat.attended for seat in table.seats):
        return None
    if table.turn is None:
        # Someone must have asked for the next round, so that a deserted table comes to rest.
        waiting = clock and table.status == "round-over" and any(seat.ready for seat in table.seats)
        return AutoStep(table.seq, "clock", clock, None) if waiting else None
    seat = table.seats[table.turn]
    if bot := seat.bot or seat.stand_in:
        thinks = pace and bot in NEED_THE_ENGINE
        return AutoStep(table.seq, "bot", max(pace, _LONGEST_THOUGHT) if thinks else pace, bot)
    return AutoStep(table.seq, "clock", clock, USUAL_LEVEL) if clock else None
