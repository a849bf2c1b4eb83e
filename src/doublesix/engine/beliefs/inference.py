"""How well each deal explains the tiles that the other seats chose, under each style of play.

A choice depends on the chooser's hand and on public facts alone. So the round is replayed on one deal only,
the guide, and at each choice the policy is asked once about each hand that the chooser may have had.
"""

from __future__ import annotations

import numpy as np

from doublesix.engine.beliefs.evidence import put
from doublesix.engine.kernel import records
from doublesix.engine.kernel.bits import scrambled, uniform
from doublesix.engine.kernel.jit import compiled, inner
from doublesix.engine.kernel.moves import YIELD, end_of, facing_of, lays_tile, tile_of
from doublesix.engine.kernel.records import Floats, Ints, Records
from doublesix.engine.kernel.rules import end_look, play
from doublesix.engine.kernel.state import NOBODY, Setup, State
from doublesix.engine.policy.player import STYLES, Policy, rate_moves

FAINT = 0.7
"""A deal that weighs less than this share of the mean is either dropped or raised to it, by a fair draw."""


def weigh(
    setup: Setup,
    start: State,
    places: Ints,
    rows: Ints,
    moves: Ints,
    judge: int,
    policy: Policy,
    rng: Ints | None,
) -> tuple[Floats, Floats]:
    """Each deal's weight, and for each deal and seat the chance of each style. The `judge` is not judged.

    With `rng`, most faint deals are dropped on the way, which saves their work and favours none.
    """
    weights = np.ones(len(rows))
    styles = np.tile(policy.styles[: setup.players], (len(rows), 1, 1))
    slots = 2 << len(rows).bit_length()
    faint, rng = (0.0, np.zeros(1, np.int64)) if rng is None else (FAINT, rng)
    room = records.empty(State, 2), np.empty(slots, np.int64), np.empty((slots, STYLES))
    _weigh(setup, start, places, rows, moves, judge, policy, faint, rng, *room, weights, styles)
    return weights, styles


@inner
def deal(state: State, places: Ints, row: Ints) -> None:
    for column in range(len(places)):
        put(state, places[column], row[column])


@inner
def replay(setup: Setup, state: State, moves: Ints) -> bool:
    """Make the moves, and say whether the round lasted for them all."""
    for move in moves:
        if state.turn == NOBODY:
            return False
        play(setup, state, move)
    return True


@compiled
def _weigh(
    setup: Setup,
    start: State,
    places: Ints,
    rows: Ints,
    moves: Ints,
    judge: int,
    policy: Policy,
    faint: float,
    rng: Ints,
    scratch: Records[State],
    hands: Ints,
    chances: Floats,
    weights: Floats,
    styles: Floats,
) -> None:
    state, guide = scratch[0], 0
    for guide in range(len(rows)):
        scratch[0] = start
        deal(state, places, rows[guide])
        scratch[1] = state
        if replay(setup, scratch[1], moves):
            break
    columns, alive = np.empty(len(places), np.int64), np.empty(len(rows), np.int64)
    for row in range(len(rows)):
        alive[row] = row
    living = len(rows)
    for move in moves[: len(moves) if living else 0]:
        seat = state.turn
        if seat == NOBODY:
            return
        if (lays_tile(move) or move == YIELD) and seat != judge:
            # The columns whose tiles have reached this seat by now, and the tiles that it has in every deal.
            certain, reached = state.hands[seat] | state.played[seat], 0
            for column in range(len(places)):
                if certain >> rows[guide, column] & 1:
                    certain ^= 1 << rows[guide, column]
                    columns[reached] = column
                    reached += 1
            for slot in range(len(hands)):
                hands[slot] = 0
            scratch[1] = state
            total = 0.0
            for row in alive[:living]:
                hand = certain
                for column in range(reached):
                    hand |= 1 << rows[row, columns[column]]
                slot = _rated(setup, scratch[1], policy, move, hand & ~state.played[seat], hands, chances)
                weights[row] *= _learn(styles[row, seat], chances[slot])
                total += weights[row]
            policy.work += living // 8
            living = _thin(alive, living, weights, faint * total / living, rng)
        play(setup, state, move)


@inner
def _rated(
    setup: Setup, state: State, policy: Policy, move: int, hand: int, hands: Ints, chances: Floats
) -> int:
    """The slot of a hash table that has the move's chance from this hand, under each style."""
    slot = scrambled(hand) & (len(hands) - 1)
    while hands[slot] and hands[slot] != hand:
        slot = (slot + 1) & (len(hands) - 1)
    if not hands[slot]:
        hands[slot] = state.hands[state.turn] = hand
        found, look = rate_moves(setup, state, policy), end_look(setup, state, end_of(move))
        for style in range(STYLES):
            chances[slot, style] = found == 1
        for place in range(found if found > 1 else 0):
            other = policy.moves[place]
            same_way = tile_of(other) == tile_of(move) and facing_of(other) == facing_of(move)
            if same_way and end_look(setup, state, end_of(other)) == look:
                for style in range(STYLES):
                    chances[slot, style] = policy.by_style[place, style]
    return slot


@inner
def _learn(styles: Floats, chances: Floats) -> float:
    """Update the chances of the styles by Bayes's rule, and give the move's chance over them all."""
    chance = 0.0
    for style in range(STYLES):
        chance += styles[style] * chances[style]
    for style in range(STYLES if chance else 0):
        styles[style] *= chances[style] / chance
    return chance


@inner
def _thin(alive: Ints, living: int, weights: Floats, least: float, rng: Ints) -> int:
    """One draw serves them all, which spreads the survivors evenly."""
    kept, credit = 0, uniform(rng) * least
    for place in range(living):
        row = alive[place]
        if weights[row] < least:
            credit += weights[row]
            weights[row] = least if credit >= least else 0.0
            credit -= weights[row]
        alive[kept] = row
        kept += weights[row] > 0
    return kept
