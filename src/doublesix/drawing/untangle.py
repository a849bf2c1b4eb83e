"""Making room in a branching line by swinging arms aside, as players do at a real table."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from operator import or_
from random import Random

from doublesix.drawing import floor
from doublesix.drawing.branches import joints_after, size
from doublesix.drawing.floor import BODY, HALO, area
from doublesix.drawing.pieces import Frame, Joint, Piece, box_around, box_of, joined

_SWINGS = 120
U = {"clash": 3, "rise": 1.5, "moved": 1, "first": 6, "growth": 60, "turn": 1, "tried": 10, "slot": 0.4}

Arm = dict[int, Piece]
"""A piece and all that hangs from it, by index."""


def untangled(start: list[Piece], frame: Frame) -> list[Piece] | None:
    """The same line with no clash and few tiles moved, or None if the search gives up.

    Each step takes one clash and tries every other way to lay each joint between the two pieces.
    Clashes cost more as the search goes on, so gentle cures come first.
    """
    if not all(map(floor.holds, start)):
        return None
    pieces = list(start)
    chance = Random(len(pieces))
    tried: dict[tuple[int, Joint], int] = {}
    for step in range(_SWINGS):
        bodies = [area(BODY, piece) for piece in pieces]
        clashes = _clashes(pieces, bodies)
        if not clashes:
            return pieces
        urgency = U["clash"] * U["rise"] ** min(step, 5)
        best: tuple[float, int, Arm] | None = None
        for root in _between(pieces, *clashes[int(chance.random() * len(clashes))]):
            for change, arm in _swings(pieces, bodies, start, root, frame, urgency):
                cost = change + urgency * (U["tried"] * tried.get((root, arm[root].joint), 0)) / 3
                cost += chance.random() * step
                if best is None or cost < best[0]:
                    best = cost, root, arm
        if best:
            _, root, arm = best
            for joint in {pieces[root].joint, arm[root].joint}:
                tried[root, joint] = tried.get((root, joint), 0) + 1
            for index, piece in arm.items():
                pieces[index] = piece
    return None


def _clashes(pieces: list[Piece], bodies: list[int]) -> list[tuple[int, int]]:
    found = []
    earlier = 0
    for index, piece in enumerate(pieces):
        halo = area(HALO, piece)
        # A piece within its parent's outline clashes with that parent, so it is found there.
        if index and halo & earlier & ~bodies[piece.parent]:
            found += [
                (other, index) for other in range(index) if other != piece.parent and halo & bodies[other]
            ]
        earlier |= bodies[index]
    return found


def _between(pieces: list[Piece], one: int, other: int) -> Iterator[int]:
    """The pieces whose joints lie on the path from one piece to another."""
    while one != other:
        one, other = min(one, other), max(one, other)
        if not pieces[other].crosswise:
            yield other
        other = pieces[other].parent


def _swings(
    pieces: list[Piece], bodies: list[int], start: list[Piece], root: int, frame: Frame, urgency: float
) -> Iterator[tuple[float, Arm]]:
    """Each other way to lay the arm from `root` on, and how much worse it is than the present one."""
    present = {root: pieces[root]}
    for index in range(root + 1, len(pieces)):
        if pieces[index].parent in present:
            present[index] = pieces[index]
    parent, way = pieces[root].parent, pieces[root].way
    rest = [index for index in range(len(pieces)) if index not in present]
    others = reduce(or_, [bodies[index] for index in rest if index != parent], 0)
    everything = others | bodies[parent]
    box = box_around([box_of(pieces[index]) for index in rest])

    def cost(arm: Arm) -> float:
        clash = 0.0
        moved = 0
        for index, piece in arm.items():
            if area(HALO, piece) & (others if index == root else everything):
                clash += U["slot"] if piece.kind == "slot" and index != root else 1
            moved += piece.kind != "slot" and piece[:3] != start[index][:3]
        return (
            urgency * 3 * clash
            + U["moved"] * moved
            + U["first"] * bool(moved)
            + U["growth"] * size(box_around([box, *map(box_of, arm.values())]), frame)
            + U["turn"] * abs(arm[root].joint.turn)
        )

    now = cost(present)
    bent = any(piece.joint.turn for index, piece in present.items() if index != root)
    for joint in joints_after(pieces[parent], way):
        for mirror in (False, True) if bent else (False,):
            if mirror or joint != pieces[root].joint:
                arm = _swung(
                    present, root, joined(pieces[parent], parent, way, joint, pieces[root].kind), mirror
                )
                if all(map(floor.holds, arm.values())):
                    yield cost(arm) - now, arm


def _swung(present: Arm, root: int, first: Piece, mirror: bool) -> Arm:
    arm = {root: first}
    for index, (_, _, _, kind, parent, way, joint) in present.items():
        if index != root:
            if mirror:
                way, joint = -way % 4, joint.mirrored()
            arm[index] = joined(arm[parent], parent, way, joint, kind)
    return arm
