"""The kernel's scoring of a finished round."""

from __future__ import annotations

from doublesix.engine.kernel.bits import WEIGHT_RANK, lowest, pips_of, popcount
from doublesix.engine.kernel.jit import inner
from doublesix.engine.kernel.state import ALL, LEADER, LIGHTEST_TILE, NET, NOBODY, OTHERS, POT, Setup, State


@inner
def settle(setup: Setup, state: State, side_out: int) -> None:
    """End a round in which this side went out or, with NOBODY, that is blocked."""
    best = _lightest_sides(setup, state) if side_out == NOBODY else 1 << side_out
    if best & (best - 1):
        best = _break_tie(setup, state, best)
    winner = NOBODY if best & (best - 1) else lowest(best)
    state.turn, state.winner = NOBODY, winner
    if setup.award == POT:
        _share_pot(setup, state, best)
    elif winner != NOBODY:
        state.points[winner] += _award(setup, state, winner)


@inner
def pot_of(setup: Setup, state: State) -> int:
    pot = 0
    for seat in range(setup.players):
        pot -= state.points[seat]
    return pot


@inner
def _lightest_sides(setup: Setup, state: State) -> int:
    """A bit for each side that has the lowest count."""
    least, sides = 1 << 30, 0
    for side in range(setup.sides):
        count = pips_of(state.hands[side])
        if setup.sides < setup.players:
            partner = pips_of(state.hands[side + 2])
            count = min(count, partner) if setup.by_player else count + partner
        if count < least:
            least, sides = count, 0
        if count == least:
            sides |= 1 << side
    return sides


@inner
def _break_tie(setup: Setup, state: State, tied: int) -> int:
    leading = 1 << int(setup.side[setup.leader])
    if setup.tie == LEADER and tied & leading:
        return leading
    if setup.tie != LIGHTEST_TILE:
        return tied
    least, holder = len(WEIGHT_RANK), 0
    for seat in range(setup.players):
        hand = state.hands[seat] if tied >> setup.side[seat] & 1 else 0
        while hand:
            if WEIGHT_RANK[lowest(hand)] < least:
                least, holder = WEIGHT_RANK[lowest(hand)], setup.side[seat]
            hand &= hand - 1
    return 1 << holder


@inner
def _share_pot(setup: Setup, state: State, takers: int) -> None:
    pot, waiting = pot_of(setup, state), popcount(takers)
    for step in range(setup.players):
        seat = (setup.leader + step) % setup.players
        if takers >> seat & 1:
            share = (pot + waiting - 1) // waiting
            state.points[seat] += share
            pot -= share
            waiting -= 1


@inner
def _award(setup: Setup, state: State, winner: int) -> int:
    own = others = 0
    for seat in range(setup.players):
        if setup.side[seat] == winner:
            own |= state.hands[seat]
        else:
            others |= state.hands[seat]
    if setup.award == ALL:
        times_own = 1
    elif setup.award == OTHERS:
        times_own = 0
    else:
        times_own = -1 if setup.award == NET else 1 - setup.sides
    return rounded(setup, max(0, pips_of(others) + times_own * pips_of(own)))


@inner
def rounded(setup: Setup, pips: int) -> int:
    return pips if setup.round_to == 1 else (pips + setup.round_to // 2) // setup.round_to * setup.round_to
