"""The geometry of tiles that touch. Lengths are whole steps: a tile is 4 by 2, and y grows downwards."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

STEPS = 2
"""Steps in the side of half a tile."""

EAST, SOUTH, WEST, NORTH = range(4)
VECTORS = ((1, 0), (0, 1), (-1, 0), (0, -1))

# The ways out of a piece, as quarter turns from its heading. Only the lead has a way back.
ONWARD, RIGHT_TIP, BACK, LEFT_TIP = range(4)

Kind = Literal["slot", "plain", "double", "spinner"]
"""A slot is the room kept for the next tile. A double that lies in line is plain."""

CROSSWISE = ("double", "spinner")

Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""


class Joint(NamedTuple):
    """Where a piece's centre lies, seen from the middle of the edge by which the line leaves its parent."""

    ahead: int
    aside: int
    turn: int
    """1 to the right, -1 to the left."""

    def mirrored(self) -> Joint:
        return Joint(self.ahead, -self.aside, -self.turn)


STRAIGHT = Joint(2, 0, 0)
ACROSS = Joint(1, 0, 0)
# Three ways to turn right: against the parent's end, against its last half's side, and off a double's tip.
AT_END = Joint(1, 1, 1)
AT_SIDE = Joint(-1, 3, 1)
AT_TIP = Joint(-1, 4, 1)


class Piece(NamedTuple):
    """A tile or a slot. In a list of pieces the lead is first, and a parent comes before its children."""

    x: int
    y: int
    heading: int
    """The direction in which the line runs through it."""
    kind: Kind
    parent: int = -1
    way: int = ONWARD
    """The way out of its parent."""
    joint: Joint = STRAIGHT

    @property
    def crosswise(self) -> bool:
        return self.kind in CROSSWISE


class Frame(NamedTuple):
    """The room that a line tries to keep within, in steps. It may outgrow it."""

    width: int
    height: int


def joined(on: Piece, parent: int, way: int, joint: Joint, kind: Kind = "slot") -> Piece:
    """The piece that lies against `on`, whose index is `parent`."""
    heading = (on.heading + way) % 4
    dx, dy = VECTORS[heading]
    ahead, aside, turn = joint
    ahead += 1 if way % 2 == 0 and on.crosswise else 2
    x, y = on.x + dx * ahead - dy * aside, on.y + dy * ahead + dx * aside
    return Piece(x, y, (heading + turn) % 4, kind, parent, way, joint)


def box_of(piece: Piece) -> Box:
    x, y, heading, kind, _, _, _ = piece
    upright = heading % 2 != (kind in CROSSWISE)
    return (x - 1, y - 2, x + 1, y + 2) if upright else (x - 2, y - 1, x + 2, y + 1)


def extent(pieces: Iterable[Piece], start: Box = (0, 0, 0, 0)) -> Box:
    """The smallest box that holds these pieces and `start`. It runs for every move, hence its plain form."""
    left, top, right, bottom = start
    for x, y, heading, kind, _, _, _ in pieces:
        across = 1 if heading % 2 != (kind in CROSSWISE) else 2
        down = 3 - across
        if x - across < left:
            left = x - across
        if x + across > right:
            right = x + across
        if y - down < top:
            top = y - down
        if y + down > bottom:
            bottom = y + down
    return left, top, right, bottom
