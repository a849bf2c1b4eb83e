"""What a finished round is worth to a side: its net points, or its chance of going on to win the match."""

from __future__ import annotations

import math

from doublesix.engine.kernel import goal
from doublesix.engine.kernel.jit import inner, keep_small
from doublesix.engine.kernel.scoring import hand_count
from doublesix.engine.kernel.state import CARRY, DOUBLES_NEXT, LOVE, NOBODY, WIN, Setup, State
from doublesix.game.goal import goal_of
from doublesix.game.view import View

A_POINT = 1e-9
"""Points break ties between chances, so that a match already won or lost is played out sensibly."""
_STEEPNESS = 2.4
"""The logistic curve that follows the normal one, 1.7, times the square root of 2."""


def swing_near_the_end(view: View, usual: float, apart: float) -> float:
    """The `swing` for `worth`: 0 while points are a fair guide to the match.

    A round takes a side the `usual` way towards the target, and two sides so far `apart`.
    """
    aim = goal_of(view.rules)
    if aim.kind == "love":
        return usual
    if (points := aim.points_to_go(view.scores)) is not None:
        return apart if points <= (2 + view.doubled) * usual + view.held else 0.0
    rounds = aim.rounds_to_go(view.number)
    # Some doubt is kept even in the last round, so that a chip is never worth nothing.
    return usual * math.sqrt(2 * rounds) + 0.5 if rounds is not None and rounds <= 1 else 0.0


@inner
def worth(setup: Setup, state: State, side: int, swing: float) -> float:
    """A finished round's net points or, given a `swing`, the chance of going on to win the match."""
    points = goal.net_points(setup, state, side)
    return _match_chance(setup, state, side, swing) + points * A_POINT if swing else points


@inner
def _match_chance(setup: Setup, state: State, side: int, swing: float) -> float:
    keep_small()
    # A tie that raises the stakes suits whoever is behind, so the next round is given to each side in turn.
    stake = _raised_stake(setup, state, swing) if state.winner == NOBODY and not setup.last_round else 0.0
    chance, outcomes = 0.0, setup.sides if stake else 1
    for winner in range(outcomes):
        if setup.goal == LOVE:
            chance += _love_chance(setup, state, side, swing, winner, stake)
        else:
            chance += _race_chance(setup, state, side, swing, winner, stake)
    return chance / outcomes


@inner
def _raised_stake(setup: Setup, state: State, swing: float) -> float:
    """About what the round after this tie will pay; 0 if no more than usual."""
    keep_small()
    usual = 1.0 if setup.award == WIN else swing
    if setup.tie == CARRY:
        held = setup.held
        for seat in range(setup.players):
            held += hand_count(setup, state.hands[seat])
        return usual + held
    return 2 * usual if setup.tie == DOUBLES_NEXT or setup.doubled else 0.0


@inner
def _score(setup: Setup, state: State, side: int, winner: int, stake: float) -> float:
    """A side's score if `winner` wins a further round that pays `stake`."""
    return goal.score(setup, state, side) + stake * ((side == winner) == (setup.direction > 0))


@inner
def _race_chance(setup: Setup, state: State, side: int, swing: float, winner: int, stake: float) -> float:
    """Scores move like a random walk whose steps are about `swing`.

    So a side's strength goes with the square root of what it still needs. Where points are bad, the two
    highest scores say how long the walk has left. With no target, `swing` is how far the rounds to come
    may move the scores.
    """
    keep_small()
    highest = second = 0.0
    for other in range(setup.sides):
        theirs = _score(setup, state, other, winner, stake)
        highest, second = max(highest, theirs), max(second, min(highest, theirs))
    mine, rivals = _score(setup, state, side, winner, stake), 0.0
    for other in range(setup.sides):
        theirs = _score(setup, state, other, winner, stake)
        ahead = (theirs - mine) * setup.direction
        if not setup.target:
            lead = ahead / swing
        elif highest >= setup.target:
            if ahead > 0:
                return 0.0
            rivals += ahead == 0
            continue
        elif setup.direction > 0:
            lead = _distance(setup, mine, swing) - _distance(setup, theirs, swing)
        else:
            lead = ahead / swing / (_distance(setup, highest, swing) + _distance(setup, second, swing))
        rivals += math.exp(min(_STEEPNESS * lead, 500.0))
    return 1 / rivals


@inner
def _distance(setup: Setup, score: float, swing: float) -> float:
    return math.sqrt(1 + (setup.target - score) / swing)


@inner
def _love_chance(setup: Setup, state: State, side: int, swing: float, winner: int, stake: float) -> float:
    """Each round goes to any side alike. Either some run gets home, or all start again as equals.

    It is exact for two sides that score 1 a round.
    """
    keep_small()
    on_love = 0
    for other in range(setup.sides):
        on_love += _score(setup, state, other, winner, stake) == 0
    mine = total = 0.0
    for other in range(setup.sides if on_love else 0):
        theirs = _score(setup, state, other, winner, stake)
        if theirs >= setup.target:
            return 1.0 if other == side else 0.0
        home = _gets_home(1 + max(setup.target - theirs - 1, 0.0) / swing, on_love - (theirs == 0))
        odds = home / (1 - home)
        mine += odds * (other == side)
        total += odds
    return (mine + 1 / setup.sides) / (total + 1)


@inner
def _gets_home(rounds: float, on_love: int) -> float:
    """The chance of winning so many rounds before each of so many other sides has won one."""
    keep_small()
    chance, ways = 0.0, -1.0
    for some in range(1, on_love + 1):  # By inclusion and exclusion.
        ways *= -(on_love - some + 1) / some
        chance += ways * math.exp(-rounds * math.log(1 + some))
    return chance
