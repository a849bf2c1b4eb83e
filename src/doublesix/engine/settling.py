"""The kernel's scoring of a finished round."""

from __future__ import annotations

from doublesix.engine.bits import lowest, pips_of, popcount
from doublesix.engine.jit import inner
from doublesix.engine.state import (
    ALL,
    LEADER,
    LIGHTEST_TILE,
    NET,
    NOBODY,
    OTHERS,
    POT,
    WEIGHT_RANK,
    State,
    Terms,
)


@inner
def settle(terms: Terms, state: State, side_out: int) -> None:
    """End a round in which this side went out or, with NOBODY, that is blocked."""
    best = _lightest_sides(terms, state) if side_out == NOBODY else 1 << side_out
    if best & (best - 1):
        best = _break_tie(terms, state, best)
    winner = NOBODY if best & (best - 1) else lowest(best)
    state.turn, state.winner = NOBODY, winner
    if terms.award == POT:
        _share_pot(terms, state, best)
    elif winner != NOBODY:
        state.points[winner] += _award(terms, state, winner)


@inner
def pot_of(terms: Terms, state: State) -> int:
    pot = 0
    for seat in range(terms.players):
        pot -= state.points[seat]
    return pot


@inner
def _lightest_sides(terms: Terms, state: State) -> int:
    """A bit for each side that has the lowest count."""
    least, sides = 1 << 30, 0
    for side in range(terms.sides):
        count = pips_of(state.hands[side])
        if terms.sides < terms.players:
            partner = pips_of(state.hands[side + 2])
            count = min(count, partner) if terms.by_player else count + partner
        if count < least:
            least, sides = count, 0
        if count == least:
            sides |= 1 << side
    return sides


@inner
def _break_tie(terms: Terms, state: State, tied: int) -> int:
    leading = 1 << int(terms.side[terms.leader])
    if terms.tie == LEADER and tied & leading:
        return leading
    if terms.tie != LIGHTEST_TILE:
        return tied
    least, holder = len(WEIGHT_RANK), 0
    for seat in range(terms.players):
        hand = state.hands[seat] if tied >> terms.side[seat] & 1 else 0
        while hand:
            if WEIGHT_RANK[lowest(hand)] < least:
                least, holder = WEIGHT_RANK[lowest(hand)], terms.side[seat]
            hand &= hand - 1
    return 1 << holder


@inner
def _share_pot(terms: Terms, state: State, takers: int) -> None:
    pot, waiting = pot_of(terms, state), popcount(takers)
    for step in range(terms.players):
        seat = (terms.leader + step) % terms.players
        if takers >> seat & 1:
            share = (pot + waiting - 1) // waiting
            state.points[seat] += share
            pot -= share
            waiting -= 1


@inner
def _award(terms: Terms, state: State, winner: int) -> int:
    own = others = 0
    for seat in range(terms.players):
        if terms.side[seat] == winner:
            own |= state.hands[seat]
        else:
            others |= state.hands[seat]
    if terms.award == ALL:
        times_own = 1
    elif terms.award == OTHERS:
        times_own = 0
    else:
        times_own = -1 if terms.award == NET else 1 - terms.sides
    total = max(0, pips_of(others) + times_own * pips_of(own))
    return int((total + terms.round_to // 2) // terms.round_to * terms.round_to)
