"""A line with spinners: each end makes for open felt, and turns before it would enlarge the picture."""

from __future__ import annotations

from doublesix.drawing import floor
from doublesix.drawing.floor import BODY, ELBOW_ROOM, HALO, LANES, YARD, area
from doublesix.drawing.pieces import (
    AT_END,
    AT_SIDE,
    AT_TIP,
    STRAIGHT,
    Box,
    Frame,
    Joint,
    Piece,
    box_around,
    box_of,
    joined,
)

# What a slot's faults cost. They were tuned on random rounds, for large tiles that seldom move.
W = {
    "clash": 1000,
    "turn": 3,
    "left": 0.3,
    "growth": 60,
    "close": 6,
    "yard": 6,
    "other": 5,
    "lane": 2,
    "shut": 10,
    "again": 2,
    "spread": 5,
}

_AFTER_PLAIN = (STRAIGHT, AT_SIDE, AT_SIDE.mirrored(), AT_END, AT_END.mirrored())
_AFTER_DOUBLE = (STRAIGHT, AT_TIP, AT_TIP.mirrored())
_AFTER_TIP = (STRAIGHT, AT_END, AT_END.mirrored())


def joints_after(parent: Piece, way: int) -> tuple[Joint, ...]:
    """How a tile that is not a double may lie against this one."""
    if parent.kind == "spinner":
        return _AFTER_TIP if way % 2 else (STRAIGHT,)
    return _AFTER_DOUBLE if parent.kind == "double" else _AFTER_PLAIN


def size(box: Box, frame: Frame) -> float:
    """How many times too large for the frame a picture is; 1 if it fits."""
    left, top, right, bottom = box
    return max(1, (right - left) / frame.width, (bottom - top) / frame.height)


def add_slots(pieces: list[Piece], index: int, ways: tuple[int, ...], frame: Frame) -> bool:
    """Give a tile just laid the best slot on each way out. False if it or they clash with something."""
    tile = pieces[index]
    taken = yards = 0
    for other, piece in enumerate(pieces):
        if other != index and other != tile.parent:
            taken |= area(BODY, piece)
            if piece.kind == "slot":
                yards |= area(YARD, piece)
    clear = not area(HALO, tile) & taken
    if index:
        taken |= area(BODY, pieces[tile.parent])
    box = box_around(map(box_of, pieces))

    def cost(slot: Piece) -> float:
        if not floor.holds(slot):
            return 1e9
        halo = area(HALO, slot)
        turn = slot.joint.turn
        shut = sum([bool(area(lane, slot) & taken) for lane in LANES])
        grown = box_around((box, box_of(slot)))
        return (
            W["clash"] * (halo & taken).bit_count()
            + W["growth"] * size(grown, frame)
            + W["spread"] * ((grown[2] - grown[0]) / frame.width + (grown[3] - grown[1]) / frame.height)
            + (W["turn"] + W["left"] * (turn < 0) + W["again"] * abs(tile.joint.turn)) * abs(turn)
            + W["close"] * bool(area(ELBOW_ROOM, slot) & taken)
            + W["yard"] * bool(area(YARD, slot) & taken)
            + W["other"] * bool(halo & yards)
            + W["lane"] * shut
            + W["shut"] * (shut == len(LANES))
        )

    for way in ways:
        slot = min((joined(tile, index, way, joint) for joint in joints_after(tile, way)), key=cost)
        pieces.append(slot)
        if floor.holds(slot):
            clear = clear and not area(HALO, slot) & taken
            taken |= area(BODY, slot)
        else:
            clear = False
    return clear
