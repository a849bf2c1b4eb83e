"""Making room in a branching line by swinging arms aside, as players do at a real table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from math import inf
from operator import or_
from random import Random

from doublesix.drawing.branches import joints_after
from doublesix.drawing.grid import BODY, CLEARANCE, Grid
from doublesix.drawing.pieces import ACROSS, STRAIGHT, Box, Frame, Joint, Piece, extent, joined

MOST_WORK = 24_000
"""For all the searches of one line, in pieces laid on trial. A server's other tables wait meanwhile."""

_SWINGS_A_TRY = 30
_PIECES_SCANNED_A_UNIT = 8

Shifts = tuple[tuple[int, int], ...]
"""How far ahead and aside a tile may be slid from lying straight."""

# Spinners packed one tile apart may have no way to lie squarely. So later tries let a tile sit off centre,
# still touching, and the last ones let it stand a little off.
_OFF_CENTRE: Shifts = ((0, 1), (0, -1))
_APART: Shifts = (*_OFF_CENTRE, (1, 0), (2, 0), (4, 0))
_TRIES: tuple[Shifts, ...] = ((), (), _OFF_CENTRE, _OFF_CENTRE, _OFF_CENTRE, _APART, _APART)

# What a swing's faults cost, tuned like those of a slot.
_CLASH = 13
_SLOT_CLASH = 0.1  # As a share of a tile's, since a slot is easy to move next.
_MOVING_ANY = 9
_MOVING_EACH = 1
_OUTGROWING = 45
_TURN = 2
_SHIFT = 8
_TRIED_BEFORE = 2  # In clashes. It keeps the search from going round in circles.
_NOISE = 0.2

Arm = dict[int, Piece]
"""A piece and all that hangs from it, by index."""


@dataclass
class Effort:
    """The work that a line has taken so far. It is counted, not timed, so that a layout never varies."""

    spent: int = 0


def untangled(pieces: list[Piece], frame: Frame, effort: Effort) -> list[Piece] | None:
    """The same line with no clash and few tiles moved, or None if the search gives up.

    Each step takes one clash and changes the best joint on the path between its two pieces.
    Clashes cost more as the search goes on, so gentle cures come first.
    """
    for attempt, shifts in enumerate(_TRIES):
        search = _Search(pieces, frame, attempt, shifts, effort)
        first_step = 3 * _TRIES[:attempt].count(shifts)  # A repeated try is bolder.
        for step in range(first_step, first_step + _SWINGS_A_TRY):
            clashes = search.clashes()
            if not clashes:
                return search.tidied() if shifts else search.pieces
            if effort.spent >= MOST_WORK:
                return None
            search.swing(step, *clashes[int(search.random() * len(clashes))])
    return None


class _Search:
    def __init__(self, start: list[Piece], frame: Frame, seed: int, shifts: Shifts, effort: Effort) -> None:
        self.start = start
        self.frame = frame
        self.pieces = list(start)
        self.grid = Grid.around(extent(start), 24)
        self.bodies = [self.grid.area(BODY, piece) for piece in start]
        self.random = Random(seed).random  # Seeded, since a layout depends on the line alone.
        self.tried: Counter[tuple[int, Joint]] = Counter()
        self.clash_cost = 0.0
        self.shifts = shifts
        self.effort = effort

    def clashes(self) -> list[tuple[int, int]]:
        found = []
        earlier = 0
        for index, piece in enumerate(self.pieces):
            # What lies under a piece's parent clashes with that parent, and is found there.
            clearance = self.grid.area(CLEARANCE, piece) & ~self.bodies[piece.parent]
            if clearance & earlier:
                found += [(other, index) for other in range(index) if clearance & self.bodies[other]]
            earlier |= self.bodies[index]
        return found

    def swing(self, step: int, one: int, other: int) -> None:
        self.clash_cost = _CLASH * 1.5 ** min(step, 6)
        least, best = inf, {}
        # Short arms go first: they are quick to try, and a good cure among them rules out the long ones.
        for present in sorted(map(self._arm, self._between(one, other)), key=len):
            self.effort.spent += len(self.pieces) // _PIECES_SCANNED_A_UNIT
            root = min(present)
            parent = self.pieces[root].parent
            rest = [index for index in range(len(self.pieces)) if index not in present]
            others = reduce(or_, [self.bodies[index] for index in rest if index != parent], 0)
            box = extent([self.pieces[index] for index in rest])
            now = self._cost(present, root, others, box)
            if self._moving_cost(present, everything=True) + self._size_cost(box) - now >= least:
                continue
            for arm in self._swings(present, root):
                change = self._cost(arm, root, others, box) - now
                change += (
                    self.clash_cost * _TRIED_BEFORE * self.tried[root, arm[root].joint]
                    + self.random() * step * _NOISE
                )
                if change < least:
                    least, best = change, arm
        if best:
            root = min(best)
            self.tried.update({(root, self.pieces[root].joint), (root, best[root].joint)})
        self._lay(best)

    def tidied(self) -> list[Piece]:
        """The pieces, without the shifts that turned out not to be needed."""
        for root in reversed(range(1, len(self.pieces))):
            if self.pieces[root].joint.turn == 0 and _joint_cost(self.pieces[root]):
                present = self._arm(root)
                for arm in sorted(
                    [present, *self._swings(present, root)], key=lambda arm: _joint_cost(arm[root])
                ):
                    self._lay(arm)
                    if not self.clashes():
                        break
        return self.pieces

    def _lay(self, arm: Arm) -> None:
        for index, piece in arm.items():
            self.pieces[index], self.bodies[index] = piece, self.grid.area(BODY, piece)

    def _between(self, one: int, other: int) -> Iterator[int]:
        """The pieces on the path from one to another whose joints can change."""
        while one != other:
            one, other = min(one, other), max(one, other)
            if self.shifts or not self.pieces[other].crosswise:
                yield other
            other = self.pieces[other].parent

    def _arm(self, root: int) -> Arm:
        arm = {root: self.pieces[root]}
        for index in range(root + 1, len(self.pieces)):
            if self.pieces[index].parent in arm:
                arm[index] = self.pieces[index]
        return arm

    def _swings(self, present: Arm, root: int) -> Iterator[Arm]:
        """The arm on each other joint, and its mirror image on every joint."""
        _, _, _, kind, parent, way, now = present[root]
        bent = any(piece.joint.turn for index, piece in present.items() if index != root)
        joints = (ACROSS,) if present[root].crosswise else joints_after(self.pieces[parent], way)
        joints += tuple(Joint(joints[0].ahead + ahead, aside, 0) for ahead, aside in self.shifts)
        for joint in joints:
            first = joined(self.pieces[parent], parent, way, joint, kind)
            for mirror in (False, True) if bent else (False,):
                if mirror or joint != now:
                    arm = _swung(present, root, first, mirror=mirror)
                    self.effort.spent += len(arm)
                    if all(map(self.grid.holds, arm.values())):
                        yield arm

    def _cost(self, arm: Arm, root: int, others: int, box: Box) -> float:
        """`others` is all that lies outside the arm but its parent, and `box` is around all of it."""
        area = self.grid.area
        everything = others | self.bodies[arm[root].parent]
        clashes = float(bool(area(CLEARANCE, arm[root]) & others))
        for index, piece in arm.items():
            if index != root and area(CLEARANCE, piece) & everything:
                clashes += _SLOT_CLASH if piece.kind == "slot" else 1
        return (
            self.clash_cost * clashes
            + self._moving_cost(arm)
            + self._size_cost(extent(arm.values(), box))
            + _joint_cost(arm[root])
        )

    def _size_cost(self, box: Box) -> float:
        left, top, right, bottom = box
        return _OUTGROWING * max(1, (right - left) / self.frame.width, (bottom - top) / self.frame.height)

    def _moving_cost(self, arm: Arm, *, everything: bool = False) -> float:
        """The cost of the arm's tiles that have moved, or that of moving them all."""
        moved = sum(
            [
                piece.kind != "slot" and (everything or piece[:3] != self.start[index][:3])
                for index, piece in arm.items()
            ]
        )
        return _MOVING_ANY + _MOVING_EACH * moved if moved else 0


def _joint_cost(piece: Piece) -> float:
    ahead, aside, turn = piece.joint
    square = ACROSS if piece.crosswise else STRAIGHT
    return _TURN if turn else _SHIFT * (ahead - square.ahead + abs(aside))


def _swung(present: Arm, root: int, first: Piece, *, mirror: bool) -> Arm:
    arm = {root: first}
    for index, (_, _, _, kind, parent, way, joint) in present.items():
        if index != root:
            if mirror:
                way, joint = -way % 4, joint.mirrored()
            arm[index] = joined(arm[parent], parent, way, joint, kind)
    return arm
