"""What a side plays for: which amounts count, when the match is won, and which way is up.

It mirrors `doublesix.game.goal`. The rest of the engine asks here, and always seeks the greater answer.
"""

from __future__ import annotations

from doublesix.engine.kernel.bits import pips_of, popcount
from doublesix.engine.kernel.jit import inner, keep_small
from doublesix.engine.kernel.state import ALL, EXACT, LOVE, NO_DRAW, POT, WIN, Setup, State

UNBOUNDED = 1 << 29
"""More than any margin."""


def ignore_the_match(setup: Setup) -> None:
    """Have the round played to its end, even if the match is won on the way.

    An exact target still stops it: nothing could be scored beyond it, so stopping gives nothing up.
    """
    if setup.goal != EXACT:
        setup.stops_at = 0


def far_from_both_ends(setup: Setup) -> None:
    """Have every amount count, as in the middle of a long match: past any entry, and short of the target."""
    setup.scores[:], setup.target, setup.stops_at = 1, UNBOUNDED, 0


@inner
def score(setup: Setup, state: State, side: int) -> int:
    return int(setup.scores[side] + state.points[side])


@inner
def to_go(setup: Setup, state: State, side: int) -> int:
    return setup.target - score(setup, state, side)


@inner
def counted(setup: Setup, state: State, side: int, amount: int) -> int:
    """What a side gains by winning this amount: nothing for a bust, or for less than the entry."""
    before = score(setup, state, side)
    bust = setup.goal == EXACT and before + amount > setup.target
    return 0 if bust or (before == 0 and amount < setup.entry) else amount


@inner
def counted_on_a_knock(setup: Setup, state: State, side: int, amount: int) -> int:
    too_many = not setup.pass_can_win and 0 < setup.target <= score(setup, state, side) + amount
    return 0 if too_many else counted(setup, state, side, amount)


@inner
def standing(setup: Setup, state: State) -> int:
    """A number that two positions between two sides share if the same amounts count from both."""
    if setup.goal == EXACT or not setup.pass_can_win:
        return int(state.points[0]) << 32 | int(state.points[1])
    return (score(setup, state, 0) == 0) + 2 * (score(setup, state, 1) == 0) if setup.entry else 0


@inner
def break_the_run(setup: Setup, state: State) -> None:
    """After a round with a winner, send every side back to 0 if all have scored."""
    keep_small()
    for side in range(setup.sides):
        if not score(setup, state, side):
            return
    for side in range(setup.sides):
        state.points[side] = -setup.scores[side]


@inner
def wins_by(setup: Setup, side: int, points: int) -> bool:
    """Whether the match may be won by the time that a side has this many points in the round."""
    return bool(setup.stops_at and setup.scores[side] + points >= setup.stops_at)


@inner
def has_won(setup: Setup, state: State, side: int) -> bool:
    return wins_by(setup, side, state.points[side])


@inner
def margin(setup: Setup, state: State, side: int) -> int:
    """How far one of two sides is ahead in the round."""
    return int(state.points[side] - state.points[1 - side]) * setup.direction


@inner
def net_points(setup: Setup, state: State, side: int) -> float:
    """How far a side is ahead of the mean of the others in the round."""
    total = 0
    for other in range(setup.sides):
        total += state.points[other]
    return float((state.points[side] * setup.sides - total) * setup.direction) / (setup.sides - 1)


@inner
def most_to_gain(setup: Setup, state: State, side: int) -> int:
    """The most by which one of two sides can yet improve its margin."""
    if setup.counts or setup.run_pass or (setup.lead_pass and popcount(state.laid) < 2):
        return UNBOUNDED
    if setup.award == POT:
        # The opponent's spending would count twice, once paid and once won.
        return UNBOUNDED if state.stock_size else int(-(state.points[0] + state.points[1]))
    at_stake = 0
    for seat in range(setup.players):
        if setup.award == ALL or setup.block_award == ALL or setup.side[seat] != side:
            at_stake |= state.hands[seat]
    if setup.draw != NO_DRAW:
        for place in range(setup.reserve, state.stock_size):
            at_stake |= 1 << state.stock[place]
    pips = pips_of(at_stake) + max(setup.double_blank, setup.lone_blank) + setup.round_to // 2
    most = (((1 if setup.award == WIN else pips) + setup.most_bonus) << setup.doubled) + setup.held
    return max(most, int(setup.scores[1 - side])) if setup.goal == LOVE else most
