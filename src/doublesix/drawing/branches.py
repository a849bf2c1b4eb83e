"""A line with spinners: each end makes for open felt, and turns before it would enlarge the picture."""

from __future__ import annotations

from math import inf

from doublesix.drawing.grid import BODY, CLEARANCE, ELBOW_ROOM, WAY_AHEAD, Grid
from doublesix.drawing.pieces import (
    AT_END,
    AT_SIDE,
    AT_TIP,
    STRAIGHT,
    Box,
    Frame,
    Joint,
    Piece,
    box_of,
    extent,
    joined,
)

# What a slot's faults cost. They were tuned on random rounds, for large tiles that seldom move.
_TURN = 2.5
_TURN_AGAIN = 0.7
_TURN_AT_TIP = 4
_TURN_LEFT = 0.1  # Arms that all turn one way keep out of each other's path.
_OUTGROWING = 120
_SPREADING = 11
_NO_ELBOW_ROOM = 4
_NO_WAY_AHEAD = 13
_IN_ANOTHERS_WAY = 20
_CLASH = 1_000_000

_AFTER_PLAIN = (STRAIGHT, AT_SIDE, AT_SIDE.mirrored(), AT_END, AT_END.mirrored())
_AFTER_DOUBLE = (STRAIGHT, AT_TIP, AT_TIP.mirrored())
_AFTER_TIP = (STRAIGHT, AT_END, AT_END.mirrored())


def joints_after(parent: Piece, way: int) -> tuple[Joint, ...]:
    """How a tile that is not a double may lie against this one."""
    if parent.kind == "spinner":
        return _AFTER_TIP if way % 2 else (STRAIGHT,)
    return _AFTER_DOUBLE if parent.kind == "double" else _AFTER_PLAIN


def add_slots(pieces: list[Piece], index: int, ways: tuple[int, ...], frame: Frame) -> bool:
    """Give a tile just laid the best slot on each way out. False if it or they clash with something."""
    tile = pieces[index]
    box = extent(pieces)
    grid = Grid.around(box, 4)
    area = grid.area
    taken = ways_ahead = 0
    for other, piece in enumerate(pieces):
        if other != index and other != tile.parent:
            taken |= area(BODY, piece)
            if piece.kind == "slot":
                ways_ahead |= area(WAY_AHEAD, piece)
    clear = not area(CLEARANCE, tile) & taken
    if index:
        taken |= area(BODY, pieces[tile.parent])
    for way in ways:
        slots = [joined(tile, index, way, joint) for joint in joints_after(tile, way)]
        least, best = inf, slots[0]
        for cost, slot in sorted([(_size_cost(slot, tile, box, frame), slot) for slot in slots]):
            # Crowding is the slow part, and seldom has to be worked out for more than one slot.
            if cost < least and (cost := cost + _crowding_cost(slot, grid, taken, ways_ahead)) < least:
                least, best = cost, slot
        pieces.append(best)
        clear = clear and least < _CLASH
        taken |= area(BODY, best)
    return clear


def _size_cost(slot: Piece, tile: Piece, box: Box, frame: Frame) -> float:
    """The cost of a slot for bending the line and for enlarging the picture."""
    left, top, right, bottom = box_of(slot)
    width = (max(right, box[2]) - min(left, box[0])) / frame.width
    height = (max(bottom, box[3]) - min(top, box[1])) / frame.height
    cost = _OUTGROWING * (max(1, width, height) - 1) + _SPREADING * (width * width + height * height)
    if turn := slot.joint.turn:
        cost += _TURN + _TURN_AGAIN * abs(tile.joint.turn) + _TURN_AT_TIP * (slot.way % 2)
        cost += _TURN_LEFT * (turn < 0)
    return cost


def _crowding_cost(slot: Piece, grid: Grid, taken: int, ways_ahead: int) -> float:
    """The cost of a slot for having little room, and for taking that of other ends."""
    area = grid.area
    clearance = area(CLEARANCE, slot)
    if clearance & taken:
        return _CLASH
    return (
        _NO_ELBOW_ROOM * bool(area(ELBOW_ROOM, slot) & taken)
        + _NO_WAY_AHEAD * bool(area(WAY_AHEAD, slot) & taken)
        + _IN_ANOTHERS_WAY * bool(clearance & ways_ahead)
    )
