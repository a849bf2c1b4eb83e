"""Where each tile of a line lies on the table. The unit is half a tile, and y grows downwards."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from math import sqrt
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from doublesix.drawing import branches, snake
from doublesix.drawing.pieces import (
    ACROSS,
    BACK,
    EAST,
    LEFT_TIP,
    ONWARD,
    RIGHT_TIP,
    STEPS,
    VECTORS,
    Frame,
    Kind,
    Piece,
    extent,
    joined,
)
from doublesix.drawing.spread import spread
from doublesix.drawing.untangle import Effort, untangled
from doublesix.game.line import End, Laid, Line, needed
from doublesix.game.rules import Rules

Shape = Literal["portrait", "landscape"]

_ASPECTS = {"portrait": 340 / 380, "landscape": 1000 / 520}
_LEAST_BOUNDS = {"portrait": (8, 8), "landscape": (13, 7)}
_MARGIN = 0.5
_AREA_A_TILE = 19
"""In square steps, with its share of the gaps between rows."""
_AREA_A_BRANCHING_TILE = 17
"""Less, because a branching line may outgrow its frame sideways too."""


@dataclass(frozen=True)
class Placed:
    """A tile, drawn lying down with `first` on the left, then turned clockwise about its centre."""

    x: float
    y: float
    angle: int
    first: int
    """The half that touches the earlier tile; for the lead, the half at end `a`."""
    second: int
    spinner: bool

    @property
    def corners(self) -> list[tuple[float, float]]:
        """The top left and the bottom right."""
        across, down = (0.5, 1) if self.angle % 180 else (1, 0.5)
        return [(self.x - across, self.y - down), (self.x + across, self.y + down)]


@dataclass(frozen=True)
class Slot:
    """The free place at an open end where the next tile will lie, unless it is a double."""

    letter: str
    x: float
    y: float
    angle: int
    number: int
    needs: int | None
    """None where only a matador fits."""

    @property
    def mouth(self) -> tuple[float, float]:
        """The centre of the half that touches the line."""
        dx, dy = VECTORS[self.angle // 90]
        return self.x - dx / 2, self.y - dy / 2


@dataclass(frozen=True)
class Bounds:
    x: float
    y: float
    width: float
    height: float


class LayoutJson(TypedDict):
    shape: Shape
    tiles: list[Placed]
    ends: list[Slot]
    bounds: Bounds


class Layout(NamedTuple):
    rules: Rules
    line: Line
    shape: Shape
    frame: Frame
    pieces: tuple[Piece, ...]
    exits: tuple[int, ...]
    """For the nth tile played, item 4n + way is the index of the piece on that way out of it."""
    tiles: list[Placed]
    """In the order of play."""
    work: int
    """What making room has cost so far."""

    @property
    def ends(self) -> list[Slot]:
        slots = []
        for end in self.line.ends:
            x, y, heading, *_ = self.pieces[self.exits[_exit(end)]]
            needs = needed(self.rules, end)
            possible = needs if needs <= self.rules.top else None
            slots.append(Slot(end.letter, x / STEPS, y / STEPS, heading * 90, end.number, possible))
        return slots

    @property
    def bounds(self) -> Bounds:
        """Around every tile and slot, and never so small that the first tiles look huge."""
        left, top, right, bottom = extent(self.pieces)
        least_width, least_height = _LEAST_BOUNDS[self.shape]
        x, width = _padded(left, right, least_width)
        y, height = _padded(top, bottom, least_height)
        return Bounds(x, y, width, height)

    def to_json(self) -> LayoutJson:
        return {"shape": self.shape, "tiles": self.tiles, "ends": self.ends, "bounds": self.bounds}


def lay_out(
    rules: Rules, line: Line, shape: Shape, previous: Layout | None = None, *, frame: Frame | None = None
) -> Layout:
    """Lay the line out tile by tile, in a frame that suits the shape unless one is given.

    `previous` may be any earlier layout. It never changes the result, but if this line grew from that one,
    only the new tiles cost time.
    """
    frame = frame or _frame(rules, shape)
    pieces: list[Piece] = []
    exits: list[int] = []
    tiles: list[Placed] = []
    effort = Effort()
    if previous and (previous.rules, previous.frame) == (rules, frame):
        known = previous.line.laid
        if line.laid[: len(known)] == known:
            pieces, exits, tiles = list(previous.pieces), list(previous.exits), list(previous.tiles)
            effort.spent = previous.work
    for laid in line.laid[len(tiles) :]:
        if not _add_tile(rules, frame, pieces, exits, laid):
            pieces, tiles = untangled(pieces, frame, effort) or spread(pieces), []
    tiles += [_placed(pieces, exits, laid) for laid in line.laid[len(tiles) :]]
    return Layout(rules, line, shape, frame, tuple(pieces), tuple(exits), tiles, effort.spent)


def _add_tile(rules: Rules, frame: Frame, pieces: list[Piece], exits: list[int], laid: Laid) -> bool:
    """Lay one tile and keep room for the next. False if that leaves a clash."""
    crosswise = laid.tile.is_double and rules.join == "equal"
    kind: Kind = "spinner" if laid.spinner else "double" if crosswise else "plain"
    if laid.covers is None:
        index = 0
        pieces.append(Piece(0, 0, EAST, kind))
    else:
        index = exits[_exit(laid.covers)]
        _, _, _, _, parent, way, joint = pieces[index]
        pieces[index] = joined(pieces[parent], parent, way, ACROSS if crosswise else joint, kind)

    # A spinner's tips have their room from the start, so that nothing is laid in their way.
    ways = ((ONWARD,) if index else (BACK, ONWARD)) + ((LEFT_TIP, RIGHT_TIP) if laid.spinner else ())
    exits += [len(pieces) + ways.index(way) if way in ways else -1 for way in range(4)]
    if rules.spinners == "none":
        for way in ways:
            upwards = laid.covers.letter == "a" if laid.covers else way == BACK
            pieces.append(snake.next_slot(pieces, index, way, frame, upwards=upwards))
        return True
    return branches.add_slots(pieces, index, ways, frame)


def _placed(pieces: list[Piece], exits: list[int], laid: Laid) -> Placed:
    tile, facing, covers, spinner = laid
    piece = pieces[exits[_exit(covers)] if covers else 0]
    back = tile.pips - facing
    first, second = (back, facing) if covers else (facing, back)
    angle = (piece.heading + piece.crosswise) % 4 * 90
    return Placed(piece.x / STEPS, piece.y / STEPS, angle, first, second, spinner)


def _exit(end: End) -> int:
    if end.tip:
        return 4 * end.on + (LEFT_TIP if ord(end.letter) % 2 else RIGHT_TIP)
    return 4 * end.on + (BACK if (end.on, end.letter) == (0, "a") else ONWARD)


@lru_cache(maxsize=256)
def _frame(rules: Rules, shape: Shape) -> Frame:
    """A frame of this shape, with the area that a long round under these rules needs."""
    tiles = rules.players * rules.hand_size if rules.draw == "none" else len(rules.tiles)
    area = (tiles + 4) * (_AREA_A_TILE if rules.spinners == "none" else _AREA_A_BRANCHING_TILE)
    aspect = _ASPECTS[shape]
    return Frame(max(16, round(sqrt(area * aspect))), round(sqrt(area / aspect)))


def _padded(low: int, high: int, least: int) -> tuple[float, float]:
    spare = max(round(_MARGIN * STEPS), (least * STEPS - (high - low) + 1) // 2)
    return (low - spare) / STEPS, (high - low + 2 * spare) / STEPS
