"""Areas of the table as the bits of one integer, so that testing for a clash is a single `&`."""

from __future__ import annotations

from doublesix.drawing.pieces import VECTORS, Piece

_SIDE = 160
_REACH = 16
"""No area stretches further than this from the centre of its piece."""
LIMIT = _SIDE // 2 - _REACH
"""The centre of a piece must be nearer than this to the lead's, along both axes."""

Stencil = tuple[int, ...]
"""An area around a piece, for each heading."""


def _stencil(back: int, front: int, left: int, right: int) -> Stencil:
    areas = []
    for dx, dy in VECTORS:
        x0, x1 = sorted((dx * back - dy * left, dx * front - dy * right))
        y0, y1 = sorted((dy * back + dx * left, dy * front + dx * right))
        row = (1 << x1 - x0) - 1 << x0 + _REACH
        areas.append(sum(row << (y + _REACH) * _SIDE for y in range(y0, y1)))
    return tuple(areas)


BODY = _stencil(-2, 2, -1, 1)
HALO = _stencil(-3, 3, -2, 2)
"""Only a piece's parent and children may come this close."""
ELBOW_ROOM = _stencil(-1, 4, -3, 3)
YARD = _stencil(2, 7, -3, 3)
"""Where the line goes on after a slot is filled."""
LANES = (_stencil(2, 16, -2, 2), _stencil(-1, 3, 2, 16), _stencil(-1, 3, -16, -2))
"""The ways out from a slot: ahead, right and left."""


def area(stencil: Stencil, piece: Piece) -> int:
    x, y, heading, kind, _, _, _ = piece
    if kind == "double" or kind == "spinner":
        heading = (heading + 1) % 4
    return stencil[heading] << (y + LIMIT) * _SIDE + x + LIMIT


def holds(piece: Piece) -> bool:
    return -LIMIT < piece.x < LIMIT and -LIMIT < piece.y < LIMIT
