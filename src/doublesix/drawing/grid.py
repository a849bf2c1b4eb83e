"""Areas of the table as the bits of one integer, so that testing for a clash is a single `&`."""

from __future__ import annotations

from typing import NamedTuple

from doublesix.drawing.pieces import CROSSWISE, VECTORS, Box, Piece

_ROW = 128
"""A line wider than this wraps round, which can only make it see a clash where there is none."""
_REACH = 8
"""No area stretches further than this from the centre of its piece."""

Stencil = tuple[int, ...]
"""An area around a piece, for each heading."""


def _stencil(back: int, front: int, left: int, right: int) -> Stencil:
    areas = []
    for dx, dy in VECTORS:
        x0, x1 = sorted((dx * back - dy * left, dx * front - dy * right))
        y0, y1 = sorted((dy * back + dx * left, dy * front + dx * right))
        row = ((1 << (x1 - x0)) - 1) << (x0 + _REACH)
        areas.append(sum(row << ((y + _REACH) * _ROW) for y in range(y0, y1)))
    return tuple(areas)


BODY = _stencil(-2, 2, -1, 1)
CLEARANCE = _stencil(-3, 3, -2, 2)
"""Only a piece's parent and children may come this close."""
ELBOW_ROOM = _stencil(-1, 4, -3, 3)
"""A wider berth, which looks better where there is room for it."""
WAY_AHEAD = _stencil(2, 7, -3, 3)
"""Where the line goes on after a slot is filled."""


class Grid(NamedTuple):
    origin: int

    @classmethod
    def around(cls, box: Box, rows_above: int) -> Grid:
        """A grid that starts this far above the box. The fewer rows, the shorter its integers."""
        return cls((box[1] - rows_above) * _ROW + box[0])

    def area(self, stencil: Stencil, piece: Piece) -> int:
        x, y, heading, kind, _, _, _ = piece
        return stencil[(heading + (kind in CROSSWISE)) % 4] << (y * _ROW + x - self.origin)

    def holds(self, piece: Piece) -> bool:
        return piece.y * _ROW + piece.x >= self.origin
