"""What the expert and the coach ask of the engine: the worth of moves and of positions."""

from __future__ import annotations

import random
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from doublesix.engine.answers import Estimates, Hands
from doublesix.engine.kernel import chances
from doublesix.engine.kernels import kernel_for
from doublesix.game.errors import IllegalMoveError
from doublesix.game.goal import goal_of
from doublesix.game.messages import N_, Message
from doublesix.game.moves import Move
from doublesix.game.public import PublicFacts, alike, line_of, position_of
from doublesix.game.round import Round
from doublesix.game.rules import Rules
from doublesix.game.view import View

_DEALS_FOR_WORTH = 200
_LEAST_WORTH = 0.1
"""Under rules that hardly ever score, a round's worth can still be divided by."""


def generator(seed: int | None) -> np.random.Generator:
    """NumPy's generator for any seed, negative ones too."""
    return np.random.default_rng(int(random.Random(seed).random() * 2**53))


def value_moves(
    view: View,
    moves: Sequence[Move],
    generator: np.random.Generator,
    budget: float,
    *,
    swing: float = 0.0,
    best_only: bool = False,
    to_target: bool = True,
) -> Estimates:
    """Value the moves in net points or, given a `swing`, as chances of winning the match.

    With `best_only`, those that fall clearly behind are left out.
    """
    return kernel_for(view.rules).value_moves(
        view, moves, generator, budget, swing=swing, best_only=best_only, to_target=to_target
    )


class Evaluation:
    """What each legal move is expected to bring."""

    def __init__(self, estimates: Estimates, places: dict[Move, int]) -> None:
        self._estimates, self._places = estimates, places
        self.moves = estimates.moves
        """The really different ones."""
        self.values = {move: float(estimates.values[place]) for move, place in places.items()}
        """How far ahead of the mean of the others the side ends the whole round. Higher is always better."""
        self.exact = estimates.exact
        """Every deal and every reply was followed, so there is no sampling error."""

    def error(self, move: Move, other: Move) -> float:
        """The standard error of the difference between two moves' values."""
        return float(self._estimates.errors_from(self._places[move])[self._places[other]])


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
            places[move] = next(places[other] for other in distinct if alike(view, other, move))
    return Evaluation(value_moves(view, distinct, generator(seed), budget, to_target=to_target), places)


def estimate(round_: Round, seed: int | None = 0, playouts: int = 200) -> tuple[float, ...]:
    """Each side's expected `points`, as scored, with these hands, a shuffled stock and the policy playing."""
    return _mean_points(round_, seed, playouts, at_random=False)


def _mean_points(round_: Round, seed: int | None, playouts: int, *, at_random: bool) -> tuple[float, ...]:
    if round_.result:
        return tuple(map(float, round_.points))
    points = kernel_for(round_.rules).mean_points(round_, generator(seed), playouts, at_random=at_random)
    return tuple(points.tolist())


def sample_hands(view: View, count: int, seed: int | None = 0) -> Hands:
    """About `count` deals that agree with all that a view has seen."""
    return kernel_for(view.rules).sample_hands(view, count, generator(seed))


def swing_of(view: View, *, at_random: bool = False) -> float:
    """How far a round moves the scores, once the end of the match is near enough to matter; else 0.

    With `at_random` it is `sampler`'s rougher measure, from random play, which no refit changes.
    """
    usual, apart = _usual_swing(view.rules, at_random)
    return chances.swing_near_the_end(view, usual, usual if at_random else apart)


@lru_cache(maxsize=256)
def _usual_swing(rules: Rules, at_random: bool) -> tuple[float, float]:
    """The size of the gain in which a typical point is won, and the variance that it adds to a lead.

    They are the same where only a round's winner scores. Where all score, leads change far more slowly.
    """
    played = [
        _mean_points(Round.deal(rules, seed, leader=0), seed, 1, at_random=at_random) for seed in range(40)
    ]
    gains = np.maximum(played, 0)
    squares = (gains**2).sum(), gains.var(1, ddof=1).sum() * rules.sides
    usual, apart = (max(1.0, float(each / max(1.0, gains.sum()))) for each in squares)
    return usual, apart


def usual_worth(rules: Rules) -> float:
    """What a plain round is worth: the standard deviation of a side's net points when the policy plays."""
    return _spread(rules, None, False, 0)


def round_worth(facts: PublicFacts) -> float:
    """The same for this round, with its stakes and any run that it may break."""
    at_stake = position_of(facts).opening.scores if goal_of(facts.rules).kind == "love" else None
    return _spread(facts.rules, at_stake, facts.doubled, facts.held)


@lru_cache(maxsize=256)
def _spread(rules: Rules, scores: tuple[int, ...] | None, doubled: bool, held: int) -> float:
    rounds = (
        Round.deal(rules, seed, leader=seed % rules.players, scores=scores, doubled=doubled, held=held)
        for seed in range(_DEALS_FOR_WORTH)
    )
    points = np.array([estimate(round_, seed, 1) for seed, round_ in enumerate(rounds)])
    net = (points * rules.sides - points.sum(1, keepdims=True)) / (rules.sides - 1)
    return max(_LEAST_WORTH, float(np.sqrt(net.var(0).mean())))
