"""What the expert and the coach ask of the engine: the worth of moves and of positions."""

from __future__ import annotations

import math
import random
from functools import lru_cache
from typing import Any

import numpy as np

from doublesix.engine.bits import random_bits
from doublesix.engine.expectimax import shuffle_stock
from doublesix.engine.jit import Ints, kernel
from doublesix.engine.network import weights_for
from doublesix.engine.policy import Mind, new_mind, play_out
from doublesix.engine.rules import encode
from doublesix.engine.state import NOBODY, STATE, State, Terms
from doublesix.engine.thinking import Verdict, think
from doublesix.game.errors import IllegalMoveError
from doublesix.game.messages import N_, Message
from doublesix.game.moves import Move
from doublesix.game.public import line_of
from doublesix.game.round import Round
from doublesix.game.rules import Rules
from doublesix.game.view import View


def generator(seed: int | None) -> np.random.Generator:
    """NumPy's generator for any seed, negative ones too."""
    return np.random.default_rng(int(random.Random(seed).random() * 2**53))


class Evaluation:
    """What each legal move is expected to bring."""

    def __init__(self, verdict: Verdict, places: dict[Move, int]) -> None:
        self._verdict, self._places = verdict, places
        ranked = sorted(places, key=lambda move: -verdict.values[places[move]])
        self.values = {move: float(verdict.values[places[move]]) for move in ranked}
        """The side's points for the whole round less the mean of the others', best move first."""
        self.best = ranked[0]
        self.exact = verdict.exact
        """Every deal and every reply was followed, so there is no sampling error."""

    def error(self, move: Move, other: Move | None = None) -> float:
        """The standard error of a move's value, or of its difference from another's."""
        place = self._places[move]
        if other is None:
            return float(np.sqrt(self._verdict.covariance[place, place]))
        return float(self._verdict.errors_from(place)[self._places[other]])


def evaluate(view: View, seed: int | None = 0, budget: float = 1.0, *, to_target: bool = True) -> Evaluation:
    """Value every legal move of the seat to move, from its view alone.

    Without `to_target`, the round is played to its end even if the match is won on the way.
    """
    legal, line = view.legal_moves(), line_of(view)
    if not legal:
        raise IllegalMoveError(Message("out_of_turn", N_("It is not your turn.")))
    distinct = line.distinct(view.rules, legal)
    places = {move: place for place, move in enumerate(distinct)}
    for move in legal:
        if move not in places:
            alike = (other for other in distinct if len(line.distinct(view.rules, [other, move])) == 1)
            places[move] = places[next(alike)]
    return Evaluation(think(view, distinct, generator(seed), budget, to_target=to_target), places)


def estimate(
    round_: Round, seed: int | None = 0, playouts: int = 200, *, to_target: bool = True
) -> tuple[float, ...]:
    """Each side's expected round points with these hands, a shuffled stock and the policy playing."""
    if round_.result:
        return tuple(map(float, round_.points))
    terms, state = encode(round_)
    if not to_target:
        terms["target"] = 0
    totals = np.zeros(round_.rules.sides)
    mind, rng = new_mind(weights_for(round_.rules)), generator(seed).integers(2**62, size=1)
    _play_out_often(terms, state, mind, rng, playouts, np.empty(1, STATE), totals)
    return tuple((totals / playouts).tolist())


@kernel
def _play_out_often(
    terms: Terms, start: State, mind: Mind, rng: Ints, playouts: int, states: Any, totals: Any
) -> None:
    for _ in range(playouts):
        states[0] = start
        shuffle_stock(terms, states[0], rng)
        play_out(terms, states[0], mind, random_bits(rng) << 24, NOBODY)
        for side in range(terms.sides):
            totals[side] += states[0].points[side]


def swing_of(view: View) -> float:
    """How far a round moves the scores, once the end of the match is near enough to matter; else 0."""
    rules = view.rules
    usual = _usual_swing(rules)
    if rules.target is not None:
        return usual if rules.target - max(view.scores) <= 2 * usual else 0.0
    to_come = max(rules.rounds - view.number, 0)
    # Some doubt is kept even in the last round, so that a chip is never worth nothing.
    return usual * math.sqrt(2 * to_come) + 0.5 if to_come <= 1 else 0.0


@lru_cache(maxsize=256)
def _usual_swing(rules: Rules) -> float:
    """The size of the gain in which a typical point is won."""
    rounds = (Round.deal(rules, seed, leader=0) for seed in range(40))
    gains = [max(points, 0) for seed, round_ in enumerate(rounds) for points in estimate(round_, seed, 1)]
    return max(1.0, sum(gain**2 for gain in gains) / max(1.0, sum(gains)))
