"""What the policy notices about a move. It reads the mover's own hand and public facts, nothing else."""

from __future__ import annotations

from math import comb

import numpy as np

from doublesix.engine.kernel import earning, goal
from doublesix.engine.kernel.bits import DOUBLES, PIPS, SUIT, TILES, mask_of, pips_of, popcount
from doublesix.engine.kernel.jit import copy_into_callers, inner
from doublesix.engine.kernel.moves import DRAW, PASS, chips_of, end_of, facing_of, tile_of
from doublesix.engine.kernel.scoring import hand_count, pot_of
from doublesix.engine.kernel.state import NO_DRAW, Setup, State
from doublesix.engine.policy.replies import scoring_replies

_SIZES = range(len(TILES) + 1)
_CHOOSE = np.array([[comb(total, some) for some in _SIZES] for total in _SIZES], np.float32)
_BEARING = np.bitwise_or.reduce(SUIT[:10] * (np.arange(1024)[:, None] >> np.arange(10) & 1), axis=1)
"""The tiles that bear any of some numbers, given a bit for each."""
_HEAVY = mask_of(tile for tile in TILES if tile.pips > 7)
EARNED = 0
"""The place among the inputs of what the move scores."""
_NOBODY = (0.0,) * 4 + (0,) * 11


@inner
def describe(setup: Setup, state: State, move: int, after: State) -> tuple[float, ...]:
    """The network's inputs for a move, given the line `after` it."""
    copy_into_callers()
    seat, players = state.turn, setup.players
    hand = state.hands[seat]
    unseen = setup.tiles & ~state.laid & ~hand
    tile = after.laid ^ state.laid
    kept = hand ^ tile

    # The tiles that go on the end which the move makes, on the one it covers, and on the other ends.
    made = covered = rest = rest_numbers = covered_number = facing = rest_pips = 0
    end = -1
    if tile:
        end, facing = end_of(move), facing_of(move)
        made = setup.takes[facing]
        if state.ends:
            covered, covered_number = setup.takes[state.numbers[end]], 1 << state.numbers[end]
    for other in range(after.ends):
        if other != end:
            rest |= setup.takes[after.numbers[other]]
            rest_numbers |= 1 << after.numbers[other]
            rest_pips += after.numbers[other]

    following = seat + 1 if seat + 1 < players else 0
    across = following + 1 if following + 1 < players else 0
    previous = seat - 1 if seat else players - 1
    pool, size = unseen & ~state.lacks[following], popcount(state.hands[following])
    share = size / popcount(pool)
    earned = pot = pays = 0
    if setup.counts:
        earned = goal.counted(setup, state, setup.side[seat], earning.for_the_ends(setup, after))
    if not tile:
        pot, pays = pot_of(setup, state), setup.price if move == DRAW else max(0, chips_of(move))
    left, shed = pips_of(kept), PIPS[tile_of(move)] if tile else 0
    if setup.double_blank | setup.lone_blank:
        left = hand_count(setup, kept)
        shed = hand_count(setup, hand) - left

    scorers = best_reply = threat = own_scorers = best_own = prospect = 0
    if setup.counts and tile:
        scorers, best_reply, threat = scoring_replies(setup, after, setup.side[following], pool)
        own_scorers, best_own, prospect = scoring_replies(setup, after, setup.side[seat], kept)
    ends = (after.fits, made, rest, covered, 1 << facing, rest_numbers, covered_number)
    return (
        (
            earned,
            shed,
            tile & DOUBLES != 0,
            tile & setup.matadors != 0,
            popcount(kept),
            left,
            popcount(kept & _HEAVY),
            popcount(kept & DOUBLES),
            popcount(kept & DOUBLES & _HEAVY),
            popcount(kept & setup.matadors),
            popcount(kept & after.fits),
            kept & after.fits == 0,
            pips_of(kept & after.fits),
            popcount(unseen & after.fits),
            (unseen | kept) & after.fits == 0,
            pips_of(pool & after.fits) / max(1, popcount(pool & after.fits)),
            made & ~rest == 0,
            kept & made & rest != 0,
            facing,
            rest_pips,
            after.ends,
            not state.ends,
            state.knocks,
            popcount(kept & covered),
            popcount(unseen & covered),
            _doubles(kept & covered, unseen & covered),
        )
        + _end(kept, unseen, made, state.spurned[following])
        + _end(kept, unseen, rest, state.spurned[following])
        + _suits(setup, kept, unseen, pool, share, after.fits, made, rest)
        # What this seat has given away, to a rival or to a partner.
        + _shown(state, seat, ends)
        + (popcount(state.lacks[seat] & unseen & after.fits), state.spurned[seat] & tile != 0)
        + _seat(state, following, kept, unseen, pool, ends)
        + (_seat(state, previous, kept, unseen, pool, ends) if players > 2 else _NOBODY)
        + (_seat(state, across, kept, unseen, pool, ends) if players > 3 else _NOBODY)
        + (_stock(setup, after, following, unseen, end) if setup.draw != NO_DRAW else (0, 0.0, 0.0, 0.0, 0.0))
        + (after.count if setup.counts else 0, best_reply, threat * share, best_own, prospect)
        + (1 - _misses(popcount(pool), size, scorers), own_scorers)
        + (pot, pays, state.to_speak, (tile == 0) & (move != PASS), state.bidder == seat)
    )


@inner
def _misses(pool: int, size: int, some: int) -> float:
    """The chance that a hand of this size, from a pool of so many tiles, has none of some of them."""
    return float(_CHOOSE[pool - some, size] / _CHOOSE[pool, size])


@inner
def _end(kept: int, unseen: int, takes: int, spurned: int) -> tuple[float, ...]:
    mine, theirs = kept & takes, unseen & takes
    return (
        popcount(mine),
        mine == 0,
        popcount(theirs),
        (mine != 0) & (theirs == 0),
        _doubles(mine, theirs),
        theirs & DOUBLES & ~spurned != 0,
    )


@inner
def _doubles(mine: int, theirs: int) -> int:
    return popcount(mine & DOUBLES) - popcount(theirs & DOUBLES)


@inner
def _suits(
    setup: Setup, kept: int, unseen: int, pool: int, share: float, fits: int, made: int, rest: int
) -> tuple[float, ...]:
    """The shape of the hand that is kept, and where the next tile of either hand would lead."""
    copy_into_callers()
    suits = squares = lone_doubles = stranded = 0
    answered = scarce = firm = last = onward = 0
    for number in range(setup.top + 1):
        takes = setup.takes[number]
        mine, theirs = kept & takes, pool & takes
        suits += mine != 0
        squares += popcount(mine) ** 2
        lone_doubles += (mine != 0) & (mine & ~DOUBLES == 0)
        # The tiles that would leave this number showing, if it does not yet.
        leading = SUIT[number] * (takes & ~fits != 0)
        links = popcount((kept | unseen) & leading & ~DOUBLES)
        stranded += (mine & leading & DOUBLES != 0) * (links < 2) * (2 - links) * (number + 2)
        answered |= leading * (mine != 0)
        scarce |= leading * (popcount(theirs) < 3)
        firm |= leading * (theirs & ~DOUBLES == 0)
        last |= leading * (links == 1)
        onward |= takes * (kept & fits & leading != 0)
    return (
        suits,
        squares,
        lone_doubles,
        stranded,
        popcount(kept & onward & ~fits),
        popcount(kept & fits & scarce),
        popcount(kept & fits & firm),
        popcount(kept & firm),
        popcount(kept & fits & last),
        popcount(pool & fits & last) * share,
        popcount(pool & made & ~answered) * share,
        popcount(pool & rest & ~answered) * share,
    )


@inner
def _shown(state: State, seat: int, ends: tuple[int, ...]) -> tuple[float, ...]:
    """How much a seat has played of each end's number, and whether it chose to leave that showing."""
    _, made, rest, covered, made_number, rest_numbers, covered_number = ends
    played, opened = state.played[seat], state.opened[seat]
    return (
        popcount(played & made),
        popcount(played & rest),
        popcount(played & covered),
        popcount(opened & made_number),
        popcount(opened & rest_numbers),
        popcount(opened & covered_number),
    )


@inner
def _seat(
    state: State, seat: int, kept: int, unseen: int, replies: int, ends: tuple[int, ...]
) -> tuple[float, ...]:
    """How likely another seat is to lack the ends, and what it has shown of them."""
    fits, made, rest, _, made_number, rest_numbers, _ = ends
    pool, size = unseen & ~state.lacks[seat], popcount(state.hands[seat])
    among = popcount(pool)
    lacked = _BEARING[state.stuck_on[seat] & ~(made_number | rest_numbers)]
    holding = (
        _misses(among, size, popcount(pool & fits)),
        _misses(among, size, popcount(pool & made)),
        _misses(among, size, popcount(pool & rest)),
        pips_of(pool) * size / among,
        size,
        popcount(pool & made & ~state.spurned[seat]),
        popcount(pool & rest & ~state.spurned[seat]),
        popcount(kept & fits & lacked),
        popcount(replies & fits & lacked),
    )
    return holding + _shown(state, seat, ends)


@inner
def _stock(setup: Setup, after: State, seat: int, unseen: int, end: int) -> tuple[float, ...]:
    """How likely the next seat is to draw, and how much.

    Once it has been stuck on a number, only the tiles that it has drawn since can bear that number.
    """
    among, size = popcount(unseen), popcount(after.hands[seat])
    lacks_made = lacks_rest = 1.0
    seen = 0
    for other in range(after.ends):
        number = after.numbers[other]
        takes = unseen & setup.takes[number]
        open_ = min(size, after.fresh[seat, number]) if after.stuck_on[seat] >> number & 1 else size
        if other == end:
            lacks_made = _misses(among, open_, popcount(takes))
        else:
            lacks_rest *= _misses(among, open_, popcount(takes & ~seen))
            seen |= takes
    lacks_all = lacks_rest * (lacks_made if unseen & after.fits & ~seen else 1.0)
    stock = max(0, after.stock_size - setup.reserve)
    draws = min(float(stock), after.stock_size / (1 + popcount(unseen & after.fits)))
    return stock, lacks_made, lacks_rest, lacks_all, lacks_all * draws
