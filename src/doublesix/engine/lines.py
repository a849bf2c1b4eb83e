"""The line games' answers to what `kernels.Kernel` asks."""

from __future__ import annotations

import numpy as np

from doublesix.engine.answers import Hands
from doublesix.engine.beliefs.sampling import expected_policy, sample_states
from doublesix.engine.kernel import records
from doublesix.engine.kernel.bits import index_of, playout_seed
from doublesix.engine.kernel.encoding import encode
from doublesix.engine.kernel.jit import compiled
from doublesix.engine.kernel.records import Floats, Ints, Records
from doublesix.engine.kernel.state import NOBODY, Setup, State
from doublesix.engine.policy.player import Policy, new_policy, play_out
from doublesix.engine.policy.weights import weights_for
from doublesix.engine.search.baseline import try_moves
from doublesix.engine.search.budget import value_moves
from doublesix.engine.search.expectimax import shuffle_stock
from doublesix.game.round import Round
from doublesix.game.view import View

__all__ = ["mean_points", "sample_hands", "try_moves", "value_moves"]


def sample_hands(view: View, count: int, generator: np.random.Generator) -> Hands:
    samples = sample_states(view, count, generator, expected_policy(view))
    hands = records.columns(samples.states).hands
    bits = np.array([1 << index_of(tile) for tile in view.unseen], np.int64)
    holders = np.full((len(hands), len(bits)), NOBODY, np.int8)
    for seat in range(view.rules.players):
        holders[hands[:, seat, None] & bits != 0] = seat
    return Hands(holders, samples.weights)


def mean_points(
    round_: Round, generator: np.random.Generator, playouts: int, *, at_random: bool = False
) -> Floats:
    setup, state = encode(round_)
    totals = np.zeros(round_.rules.sides)
    policy = new_policy(None if at_random else weights_for(round_.rules))
    rng = generator.integers(2**62, size=1)
    _play_out_often(setup, state, policy, rng, playouts, records.empty(State, 1), totals)
    return totals / playouts


@compiled
def _play_out_often(
    setup: Setup,
    start: State,
    policy: Policy,
    rng: Ints,
    playouts: int,
    states: Records[State],
    totals: Floats,
) -> None:
    for _ in range(playouts):
        states[0] = start
        shuffle_stock(setup, states[0], rng)
        play_out(setup, states[0], policy, playout_seed(rng), NOBODY)
        for side in range(setup.sides):
            totals[side] += states[0].points[side]
