"""The last resort for a line too knotted to lie touching: straight arms, drawn apart where they must be."""

from __future__ import annotations

from doublesix.drawing.pieces import ACROSS, STRAIGHT, VECTORS, Box, Piece, box_of, joined


def spread(pieces: list[Piece]) -> list[Piece]:
    """The same line, with each arm slid outwards until it is clear of those before it. It cannot fail."""
    straight = pieces[:1]
    for piece in pieces[1:]:
        joint = ACROSS if piece.crosswise else STRAIGHT
        straight.append(joined(straight[piece.parent], piece.parent, piece.way, joint, piece.kind))

    arms = [[index] for index in range(len(straight))]
    for index in reversed(range(1, len(straight))):
        parent = straight[index].parent
        dx, dy = VECTORS[straight[index].heading]
        while any(
            _near(box_of(straight[one]), box_of(straight[other]))
            for one in arms[index]
            for other in arms[parent]
            if (one, other) != (index, parent)
        ):
            for one in arms[index]:
                straight[one] = straight[one]._replace(x=straight[one].x + dx, y=straight[one].y + dy)
        arms[parent] += arms[index]
    return straight


def _near(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]
