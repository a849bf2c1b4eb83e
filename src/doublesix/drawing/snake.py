"""A line with two ends: one arm winds upwards in rows and the other downwards.

Each arm has half the plane to itself, so no tile ever has to move, and the rows are equally full
whichever arm grows.
"""

from __future__ import annotations

from doublesix.drawing.pieces import (
    AT_END,
    AT_SIDE,
    AT_TIP,
    EAST,
    NORTH,
    SOUTH,
    STRAIGHT,
    WEST,
    Frame,
    Piece,
    joined,
)


def next_slot(pieces: list[Piece], index: int, way: int, frame: Frame, *, upwards: bool) -> Piece:
    """Where the tile after this one goes."""
    last = pieces[index]
    heading = (last.heading + way) % 4
    if heading in (EAST, WEST):
        slot = joined(last, index, way, STRAIGHT)
        if abs(slot.x) + 2 <= frame.width // 2 or (slot.x < 0) == (heading == EAST):
            return slot
        towards = NORTH if upwards else SOUTH
        joint = AT_TIP if last.crosswise else AT_SIDE
    else:
        towards = WEST if last.x > 0 else EAST
        # A tile that left a double's tip already reaches the next row.
        joint = AT_TIP if last.crosswise else AT_SIDE if pieces[last.parent].crosswise else AT_END
    return joined(last, index, way, joint if towards == (heading + 1) % 4 else joint.mirrored())
