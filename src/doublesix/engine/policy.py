"""The policy: a quick player fitted by self-play. It plays rounds out, and stands in for the others."""

from __future__ import annotations

import math
from typing import Any, TypeAlias

import numpy as np

from doublesix.engine.bits import popcount, scrambled
from doublesix.engine.features import describe
from doublesix.engine.jit import Floats, inner
from doublesix.engine.network import INPUTS, SHAPE, appeal
from doublesix.engine.rules import lay, legal_moves, play
from doublesix.engine.state import DRAW, MOST_PLAYS, NOBODY, SEATS, STATE, State, Terms

BIDS = 2
"""The policy raises a bid by no more than this."""

Mind: TypeAlias = Any
"""A record of type MIND."""

MIND = np.dtype(
    [
        ("weights", np.float32, SHAPE),
        ("sharpness", np.float64, SEATS),  # multiplies each appeal: 0 plays at random
        ("work", np.int64),  # moves listed so far, the unit of every budget
        ("moves", np.int64, MOST_PLAYS),
        ("odds", np.float64, MOST_PLAYS),
        ("inputs", np.float32, (MOST_PLAYS, INPUTS)),
        ("trial", STATE, 1),
    ],
    align=True,
)
"""The policy's weights, with room for its working."""


def new_mind(weights: Floats | None = None) -> Mind:
    # The weights load faster when they start on a cache line.
    memory = np.zeros(MIND.itemsize + 64, np.uint8)
    mind = np.frombuffer(memory, MIND, 1, -memory.ctypes.data % 64)[0]
    mind["weights"], mind["sharpness"] = 0 if weights is None else weights, 1
    return mind


@inner
def consider(terms: Terms, state: State, mind: Mind) -> int:
    """Put the moves in `mind.moves` and the chance of each in `mind.odds`, and say how many there are."""
    found = legal_moves(terms, state, mind.moves, BIDS)
    mind.work += found
    if found == 1:
        mind.odds[0] = 1.0
        return found
    best = -np.inf
    for place in range(found):
        move = mind.moves[place]
        mind.trial[0] = state
        if move < DRAW:
            lay(terms, mind.trial[0], move)
        inputs = describe(terms, state, move, mind.trial[0])
        mind.odds[place] = appeal(inputs, mind.inputs[place], mind.weights)
        best = max(best, mind.odds[place])
    total = 0.0
    for place in range(found):
        mind.odds[place] = math.exp(mind.sharpness[state.turn] * (mind.odds[place] - best))
        total += mind.odds[place]
    for place in range(found):
        mind.odds[place] /= total
    return found


@inner
def pick(state: State, mind: Mind, found: int, luck: int) -> int:
    """The place of a move drawn by its chance.

    The draw depends only on `luck` and how far the round has come, so lines that are compared share it.
    """
    moment = popcount(state.laid) + (state.stock_size << 6) + (state.to_speak << 12) + (state.knocks << 16)
    left = scrambled(luck + moment) / 4294967296.0
    for place in range(found - 1):
        left -= mind.odds[place]
        if left < 0:
            return place
    return found - 1


@inner
def play_out(terms: Terms, state: State, mind: Mind, luck: int, careful: int) -> None:
    """Finish the round in place. The `careful` seat always makes its likeliest move."""
    while state.turn != NOBODY:
        found = consider(terms, state, mind)
        chosen = 0
        if state.turn == careful:
            for place in range(1, found):
                if mind.odds[place] > mind.odds[chosen]:
                    chosen = place
        elif found > 1:
            chosen = pick(state, mind, found, luck)
        play(terms, state, mind.moves[chosen])


@inner
def net_points(terms: Terms, state: State, side: int) -> float:
    """A side's points in the round, less the mean of the other sides'."""
    total = 0
    for other in range(terms.sides):
        total += state.points[other]
    return float(state.points[side] * terms.sides - total) / int(terms.sides - 1)
