"""What the policy notices about a move. It reads the mover's own hand and public facts, nothing else."""

from __future__ import annotations

from math import comb
from typing import Any

import numpy as np

from doublesix.engine.bits import DOUBLES, SUIT, TILES, pips_of, popcount
from doublesix.engine.jit import inner
from doublesix.engine.settling import pot_of
from doublesix.engine.state import DRAW, HALVES, NO_DRAW, PASS, State, Terms

_SIZES = range(len(TILES) + 1)
_CHOOSE = np.array([[comb(total, some) for some in _SIZES] for total in _SIZES], np.float32)


@inner
def describe(terms: Terms, state: State, move: int, after: State) -> Any:
    """The network's inputs for a move, given the line `after` it."""
    seat, players = state.turn, terms.players
    hand = state.hands[seat]
    unseen = terms.tiles & ~state.laid & ~hand
    tile = after.laid ^ state.laid
    kept = hand ^ tile

    # The tiles that go on the end which the move makes, on the one it covers, and on the other ends.
    made = covered = rest = rest_numbers = facing = 0
    end = -1
    if tile:
        end, facing = move >> 6 & 31, move >> 11
        made = terms.takes[facing]
        covered = terms.takes[state.numbers[end]] if state.ends else 0
    for other in range(after.ends):
        if other != end:
            rest |= terms.takes[after.numbers[other]]
            rest_numbers |= 1 << after.numbers[other]

    answered = lone_doubles = longest = suits = 0
    touching = terms.top + 1 - facing if terms.matadors else facing
    for number in range(terms.top + 1):
        held = kept & terms.takes[number]
        suits += held != 0
        longest = max(longest, popcount(held))
        lone_doubles += (held != 0) & (held & ~DOUBLES == 0)
        answered |= SUIT[number] * ((held != 0) & (number != touching))

    following = seat + 1 if seat + 1 < players else 0
    across = following + 1 if following + 1 < players else 0
    previous = seat - 1 if seat else players - 1
    rival_pool, rival_size = unseen & ~state.lacks[following], popcount(state.hands[following])
    rival_share = rival_size / popcount(rival_pool)
    earned = threat = promise = 0
    if terms.multiple:
        earned = after.count if after.count % terms.multiple == 0 else 0
        threat, promise = _scoring_replies(terms, after, rival_pool, kept)
    pot = pays = 0
    if not tile:
        pot, pays = pot_of(terms, state), terms.price if move == DRAW else move - PASS

    ends = (after.fits, made, rest, covered, 1 << facing, rest_numbers)
    nobody = (0.0, 0.0, 0.0, 0, 0, 0, 0, 0, 0)
    return (
        (
            pips_of(tile),
            tile & DOUBLES != 0,
            (tile & terms.matadors != 0) + earned,
            popcount(kept),
            pips_of(kept),
            pips_of(kept) - pips_of(rival_pool) * rival_share,
            popcount(kept & DOUBLES),
            popcount(kept & terms.matadors),
            suits,
            longest,
            lone_doubles,
            max(0, state.stock_size - terms.reserve) if terms.draw != NO_DRAW else 0,
            popcount(kept & after.fits),
            kept & after.fits == 0,
            popcount(unseen & after.fits),
            (unseen | kept) & after.fits == 0,
            popcount(rival_pool & made & ~answered) * rival_share,
            popcount(rival_pool & rest & ~answered) * rival_share,
            made & ~rest == 0,
            facing,
            threat * rival_share + pot,
            promise + pays,
            state.to_speak + (after.count if terms.multiple else 0),
            (move == DRAW) | (move > PASS),
            popcount(kept & covered),
            popcount(unseen & covered),
            kept & covered & DOUBLES != 0,
        )
        + _end(kept, unseen, made)
        + _end(kept, unseen, rest)
        + _seat(state, following, unseen, ends)
        + (_seat(state, previous, unseen, ends) if players > 2 else nobody)
        + (_seat(state, across, unseen, ends) if players > 3 else nobody)
        + (state.bidder == seat, after.ends)
    )


@inner
def _end(kept: int, unseen: int, takes: int) -> Any:
    mine, theirs = kept & takes, unseen & takes
    return popcount(mine), mine == 0, popcount(theirs), (mine != 0) & (theirs == 0), _doubles(mine, theirs)


@inner
def _doubles(mine: int, theirs: int) -> int:
    return popcount(mine & DOUBLES) - popcount(theirs & DOUBLES)


@inner
def _seat(state: State, seat: int, unseen: int, ends: Any) -> Any:
    """How likely a seat is to lack the ends, and what it has shown of them."""
    fits, made, rest, covered, made_number, rest_numbers = ends
    pool, size, played = unseen & ~state.lacks[seat], popcount(state.hands[seat]), state.played[seat]
    one_hand = 1.0 / _CHOOSE[popcount(pool), size]
    return (
        _CHOOSE[popcount(pool & ~fits), size] * one_hand,
        _CHOOSE[popcount(pool & ~made), size] * one_hand,
        _CHOOSE[popcount(pool & ~rest), size] * one_hand,
        size,
        popcount(played & made),
        popcount(played & rest),
        popcount(played & covered),
        popcount(state.opened[seat] & made_number),
        popcount(state.opened[seat] & rest_numbers),
    )


@inner
def _scoring_replies(terms: Terms, after: State, theirs: int, mine: int) -> tuple[int, int]:
    """The points of all the replies that would score: those among their tiles, and those among mine."""
    total = threat = promise = 0
    for end in range(after.ends):
        total += after.numbers[end] * HALVES[after.kinds[end]]
    for end in range(after.ends):
        number = after.numbers[end]
        others = total - number * HALVES[after.kinds[end]]
        facing = -others % terms.multiple
        while facing <= max(terms.top, 2 * number):
            tiles = SUIT[number] & SUIT[facing] if facing <= terms.top and facing != number else 0
            if facing == 2 * number:
                tiles |= SUIT[number] & DOUBLES
            threat += popcount(theirs & tiles) * (others + facing)
            promise += popcount(mine & tiles) * (others + facing)
            facing += terms.multiple
    return threat, promise
