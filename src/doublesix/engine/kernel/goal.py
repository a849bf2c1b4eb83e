"""What a side plays for: when the match is won, which way is up, and what a result is worth.

It mirrors `doublesix.game.goal`. The rest of the engine asks here, and always seeks the greater answer.
"""

from __future__ import annotations

import math

from doublesix.engine.kernel.bits import pips_of
from doublesix.engine.kernel.jit import inner
from doublesix.engine.kernel.state import ALL, NO_DRAW, POT, Setup, State
from doublesix.game.goal import goal_of
from doublesix.game.rules import Rules
from doublesix.game.view import View

UNBOUNDED = 1 << 29
"""More than any margin."""
_NO_TARGET = 0
_STEEPNESS = 2.4
"""The logistic curve that follows the normal one, 1.7, times the square root of 2."""


def encode(setup: Setup, rules: Rules) -> None:
    setup.target = goal_of(rules).stops_at or _NO_TARGET


def ignore_the_match(setup: Setup) -> None:
    """Have the round played to its end, even if the match is won on the way."""
    setup.target = _NO_TARGET


@inner
def score(setup: Setup, state: State, side: int) -> int:
    return int(setup.scores[side] + state.points[side])


@inner
def wins_by(setup: Setup, side: int, points: int) -> bool:
    """Whether the match may be won by the time that a side has this many points in the round."""
    return bool(setup.target != _NO_TARGET and setup.scores[side] + points >= setup.target)


@inner
def has_won(setup: Setup, state: State, side: int) -> bool:
    return wins_by(setup, side, state.points[side])


@inner
def margin(setup: Setup, state: State, side: int) -> int:
    """How far one of two sides is ahead in the round."""
    return int(state.points[side] - state.points[1 - side])


@inner
def net_points(setup: Setup, state: State, side: int) -> float:
    """How far a side is ahead of the mean of the others in the round."""
    total = 0
    for other in range(setup.sides):
        total += state.points[other]
    return float(state.points[side] * setup.sides - total) / (setup.sides - 1)


@inner
def most_to_gain(setup: Setup, state: State, side: int) -> int:
    """The most by which one of two sides can yet improve its margin."""
    if setup.multiple or setup.run_pass:
        return UNBOUNDED
    if setup.award == POT:
        # The opponent's spending would count twice, once paid and once won.
        return UNBOUNDED if state.stock_size else int(-(state.points[0] + state.points[1]))
    at_stake = 0
    for seat in range(setup.players):
        if setup.award == ALL or setup.side[seat] != side:
            at_stake |= state.hands[seat]
    if setup.draw != NO_DRAW:
        for place in range(setup.reserve, state.stock_size):
            at_stake |= 1 << state.stock[place]
    return pips_of(at_stake) + setup.round_to // 2 + setup.capicua


def swing_near_the_end(view: View, usual: float) -> float:
    """The `swing` for `worth`, given a round's usual one: 0 until the end of the match is near."""
    goal = goal_of(view.rules)
    if (points := goal.points_to_go(view.scores)) is not None:
        return usual if points <= 2 * usual else 0.0
    rounds = goal.rounds_to_go(view.number)
    # Some doubt is kept even in the last round, so that a chip is never worth nothing.
    return usual * math.sqrt(2 * rounds) + 0.5 if rounds is not None and rounds <= 1 else 0.0


@inner
def worth(setup: Setup, state: State, side: int, swing: float) -> float:
    """A finished round's net points or, given a `swing`, the chance of going on to win the match."""
    points = net_points(setup, state, side)
    # Points still break ties, so that a match already won or lost is played out sensibly.
    return _match_chance(setup, state, side, swing) + points * 1e-9 if swing else points


@inner
def _match_chance(setup: Setup, state: State, side: int, swing: float) -> float:
    """Scores move like a random walk whose steps are about `swing`.

    So a side's strength goes with the square root of what it still needs. With chips, `swing` is how
    far the rounds to come may move them.
    """
    if has_won(setup, state, side):
        return 1.0
    mine, rivals = score(setup, state, side), 0.0
    for other in range(setup.sides):
        theirs = score(setup, state, other)
        if setup.target == _NO_TARGET:
            lead = (theirs - mine) / swing
        elif has_won(setup, state, other):
            return 0.0
        else:
            my_need, their_need = setup.target - mine, setup.target - theirs
            lead = math.sqrt(1 + my_need / swing) - math.sqrt(1 + their_need / swing)
        rivals += math.exp(min(_STEEPNESS * lead, 500.0))
    return 1 / rivals
