"""How the policy gives each move a chance, picks one, and plays a round out."""

from __future__ import annotations

import math
from typing import Annotated, cast

import numpy as np

from doublesix.engine.kernel import goal, records
from doublesix.engine.kernel.bits import WEIGHT_RANK, popcount, scrambled
from doublesix.engine.kernel.jit import inner
from doublesix.engine.kernel.moves import MOST_PLAYS, PASS, lays_tile, tile_of
from doublesix.engine.kernel.records import Floats, Ints
from doublesix.engine.kernel.rules import lay, legal_moves, play
from doublesix.engine.kernel.state import NOBODY, SEATS, Setup, State
from doublesix.engine.policy.features import EARNED, describe
from doublesix.engine.policy.network import INPUTS, Network, logit

BIDS = 2
"""The policy raises a bid by no more than this."""
WINNING = 100.0
"""Added to the logit of a tile that wins the match, since the network knows only the round."""
STYLES = 4
CLOSE, LOOSE, HEAVY, AT_RANDOM = range(STYLES)
"""A seat follows the network closely or a quarter as sharply, sheds its heaviest tile, or does not care."""


class Policy:
    """The weights and how each seat uses them, with room for the working."""

    network: Network  # first, for `new_policy`
    styles: Annotated[Floats, float, (SEATS, STYLES)]  # the chance that a seat has each
    slips: float  # the share of a `CLOSE` or `HEAVY` seat's moves that are `LOOSE` ones
    work: int  # moves listed so far, the unit of every budget
    moves: Annotated[Ints, int, MOST_PLAYS]
    logits: Annotated[Floats, float, MOST_PLAYS]  # less the greatest
    by_style: Annotated[Floats, float, (MOST_PLAYS, STYLES)]
    chances: Annotated[Floats, float, MOST_PLAYS]
    inputs: Annotated[Floats, np.float32, (MOST_PLAYS, INPUTS)]
    scratch: State


def new_policy(network: Network | None = None) -> Policy:
    """Every seat follows the network closely. Without one, they play at random."""
    # The weights load faster when they start on a cache line.
    dtype = records.dtype_of(Policy)
    memory = np.zeros(dtype.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    if network is not None:
        weights = np.frombuffer(cast(np.void, network).tobytes(), np.uint8)
        memory[start : start + len(weights)] = weights
    policy = cast(Policy, np.frombuffer(memory, dtype, 1, start)[0])
    policy.styles[:, CLOSE] = 1
    return policy


@inner
def rate_moves(setup: Setup, state: State, policy: Policy) -> int:
    """Fill in the policy's `moves`, `logits` and `chances`, and say how many moves there are.

    Where there is a choice, the inputs and each style's chances are filled in too.
    """
    found = legal_moves(setup, state, policy.moves, BIDS)
    policy.work += found
    if found == 1:
        policy.chances[0], policy.logits[0] = 1.0, 0.0
        return found
    best, side = -np.inf, setup.side[state.turn]
    for place in range(found):
        move = policy.moves[place]
        policy.scratch = state
        if lays_tile(move):
            lay(setup, policy.scratch, move)
        inputs = describe(setup, state, move, policy.scratch)
        policy.logits[place] = logit(inputs, policy.inputs[place], policy.network)
        wins = inputs[EARNED] > 0 and goal.wins_by(setup, side, state.points[side] + inputs[EARNED])
        if wins and policy.network.steps:  # With no network, play stays random.
            policy.logits[place] += WINNING
        best = max(best, policy.logits[place])
    for place in range(found):
        policy.logits[place] -= best
    _mix_styles(policy, found, state.turn)
    return found


@inner
def _mix_styles(policy: Policy, found: int, seat: int) -> None:
    close = loose = 0.0
    for place in range(found):
        odds = math.exp(policy.logits[place] / 4)
        policy.by_style[place, LOOSE], policy.by_style[place, CLOSE] = odds, odds**4
        loose += odds
        close += odds**4
    habit = heaviest(policy, found)
    for place in range(found):
        policy.by_style[place, LOOSE] /= loose
        slip = policy.slips * policy.by_style[place, LOOSE]
        policy.by_style[place, CLOSE] = slip + (1 - policy.slips) * policy.by_style[place, CLOSE] / close
        policy.by_style[place, HEAVY] = slip + (1 - policy.slips) * (place == habit)
        policy.by_style[place, AT_RANDOM] = 1 / found
        chance = 0.0
        for style in range(STYLES):
            chance += policy.styles[seat, style] * policy.by_style[place, style]
        policy.chances[place] = chance


@inner
def heaviest(policy: Policy, found: int) -> int:
    """The place of the rated move that scores most, and of those the heaviest tile; with no tile, a pass."""
    chosen, most = 0, -1.0
    for place in range(found):
        move = policy.moves[place]
        appeal = 1.0 if move == PASS else 0.0
        if lays_tile(move):
            appeal = 2.0 + 64 * policy.inputs[place, EARNED] + WEIGHT_RANK[tile_of(move)]
        if appeal > most:
            chosen, most = place, appeal
    return chosen


@inner
def likeliest(policy: Policy, found: int) -> int:
    chosen = 0
    for place in range(1, found):
        if policy.chances[place] > policy.chances[chosen]:
            chosen = place
    return chosen


@inner
def pick(state: State, policy: Policy, found: int, seed: int) -> int:
    """The place of a move drawn by its chance.

    The draw depends only on `seed` and how far the round has come, so lines that are compared share it.
    """
    moment = popcount(state.laid) + (state.stock_size << 6) + (state.to_speak << 12) + (state.knocks << 16)
    left = scrambled(seed + moment + (state.yielded << 20)) / 4294967296.0
    for place in range(found - 1):
        left -= policy.chances[place]
        if left < 0:
            return place
    return found - 1


@inner
def play_out(setup: Setup, state: State, policy: Policy, seed: int, sure: int) -> None:
    """Finish the round in place. The `sure` seat always makes its likeliest move."""
    while state.turn != NOBODY:
        found = rate_moves(setup, state, policy)
        drawn = found > 1 and state.turn != sure
        chosen = pick(state, policy, found, seed) if drawn else likeliest(policy, found)
        play(setup, state, policy.moves[chosen])
