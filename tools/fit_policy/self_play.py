"""Rounds that the policy plays against itself to learn from, or against other weights to be measured."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from doublesix.engine.kernel import goal, records
from doublesix.engine.kernel.bits import below, playout_seed
from doublesix.engine.kernel.encoding import encode
from doublesix.engine.kernel.jit import compiled
from doublesix.engine.kernel.moves import MOST_PLAYS, move_of
from doublesix.engine.kernel.records import Floats, Ints, Records
from doublesix.engine.kernel.rules import play
from doublesix.engine.kernel.state import NOBODY, Setup, State
from doublesix.engine.policy.network import INPUTS, Network
from doublesix.engine.policy.player import Policy, heaviest, likeliest, new_policy, pick, play_out, rate_moves
from doublesix.engine.policy.rounds import before_the_deal, deal
from doublesix.game.moves import Move
from doublesix.game.round import Round
from doublesix.game.rules import Rules

MOVES_A_BATCH = 4096
_WORTH_TRYING = 0.01
"""Moves less likely than this would hardly move the gradient, so they are not played out."""
_ASTRAY = 16
"""One move in so many is made at random, to show the network the positions that other players get into."""


class Choices(NamedTuple):
    """A row for each move of some choices."""

    inputs: Floats
    results: Floats
    """The mover's net points after a playout. A choice's playouts share the deal and the random numbers."""
    chances: Floats
    starts: Ints
    """The row at which each choice begins."""


class Table:
    def __init__(self, rules: Rules) -> None:
        self._round = before_the_deal(rules)

    def choices(self, network: Network | None, generator: np.random.Generator) -> Choices:
        room = MOVES_A_BATCH + MOST_PLAYS
        inputs = np.empty((room, INPUTS), np.float32)
        results, chances = np.empty((2, room), np.float32)
        first, rng = np.zeros(room, np.bool_), generator.integers(2**62, size=1)
        states = records.empty(State, 2)
        rows = _self_play(*self._round, new_policy(network), rng, states, inputs, results, chances, first)
        return Choices(inputs[:rows], results[:rows], chances[:rows], np.flatnonzero(first))

    def duel(self, network: Network, rival: Network | None, deals: int) -> Floats:
        """The net points a round on each of some fixed deals, played from every side by the likeliest moves.

        With no `rival`, the other sides play as `greedy` does.
        """
        leads, states, rng = np.zeros(deals), records.empty(State, 2), np.zeros(1, np.int64)
        _duel(*self._round, new_policy(network), new_policy(rival), rival is None, rng, states, leads)
        return leads


def rated(round_: Round, policy: Policy) -> list[Move]:
    """The moves that the policy lists, with its working filled in for each."""
    found = _rate(*encode(round_), policy)
    return [move_of(int(code), leading=not round_.ends) for code in policy.moves[:found]]


@compiled
def _rate(setup: Setup, state: State, policy: Policy) -> int:
    return rate_moves(setup, state, policy)


@compiled
def _self_play(
    setup: Setup,
    start: State,
    hand_size: int,
    policy: Policy,
    rng: Ints,
    states: Records[State],
    inputs: Floats,
    results: Floats,
    chances: Floats,
    first: NDArray[np.bool_],
) -> int:
    rows = 0
    moves = np.empty(MOST_PLAYS, np.int64)
    state = states[0]
    state.turn = NOBODY
    while rows < MOVES_A_BATCH:
        if state.turn == NOBODY:
            states[0] = start
            deal(setup, state, hand_size, rng)
        found = rate_moves(setup, state, policy)
        seed = playout_seed(rng)
        chosen = policy.moves[pick(state, policy, found, seed) if below(rng, _ASTRAY) else below(rng, found)]
        tried = 0
        for place in range(found if found > 1 else 0):
            if policy.chances[place] >= _WORTH_TRYING:
                moves[tried], chances[rows + tried] = policy.moves[place], policy.chances[place]
                for column in range(INPUTS):
                    inputs[rows + tried, column] = policy.inputs[place, column]
                tried += 1
        if tried > 1:
            first[rows] = True
            for place in range(tried):
                states[1] = state
                play(setup, states[1], moves[place])
                play_out(setup, states[1], policy, seed, NOBODY)
                results[rows + place] = goal.net_points(setup, states[1], setup.side[state.turn])
            rows += tried
        play(setup, state, chosen)
    return rows


@compiled
def _duel(
    setup: Setup,
    start: State,
    hand_size: int,
    ours: Policy,
    theirs: Policy,
    greedily: bool,
    rng: Ints,
    states: Records[State],
    leads: Floats,
) -> None:
    state = states[1]
    for number in range(len(leads)):
        states[0] = start
        deal(setup, states[0], hand_size, rng)
        for side in range(setup.sides):
            states[1] = states[0]
            while state.turn != NOBODY:
                mine = setup.side[state.turn] == side
                policy = ours if mine else theirs
                found = rate_moves(setup, state, policy)
                chosen = heaviest(policy, found) if greedily and not mine else likeliest(policy, found)
                play(setup, state, policy.moves[chosen])
            leads[number] += goal.net_points(setup, state, side) / setup.sides
