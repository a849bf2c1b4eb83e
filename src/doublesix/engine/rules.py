"""The rules of every game, on integers. Differential tests tie them to `doublesix.game`."""

from __future__ import annotations

import numpy as np

from doublesix.engine.bits import HIGH, LOW, PIPS, index_of, lowest, mask_of
from doublesix.engine.jit import Ints, inner, kernel
from doublesix.engine.settling import settle
from doublesix.engine.state import (
    ALL_SPIN,
    BUY,
    DOUBLE,
    DRAW,
    DRAW_ONE,
    FIRST_SPINS,
    HALVES,
    LEAD_RANK,
    NO_DRAW,
    NOBODY,
    PASS,
    PLAIN,
    SEATS,
    SPINNER,
    TIP,
    State,
    Terms,
    code_of,
    terms_of,
    undealt,
)
from doublesix.game.auction import CIRCUITS
from doublesix.game.public import position_of
from doublesix.game.round import Round


def encode(round_: Round) -> tuple[Terms, State]:
    """The round as the kernel holds it."""
    opening = position_of(round_).opening
    terms, state = terms_of(opening), undealt(opening)
    state["hands"][: round_.rules.players] = [mask_of(hand) for hand in round_.dealt.hands]
    state["stock"][: opening.stock_size] = [index_of(tile) for tile in reversed(round_.dealt.stock)]
    _replay(terms, state, np.array([code_of(move) for move in round_.moves], np.int64))
    return terms, state


@kernel
def _replay(terms: Terms, state: State, moves: Ints) -> None:
    for move in moves:
        play(terms, state, move)


@inner
def laying(tile: int, end: int, facing: int) -> int:
    """The move that lays a tile. A lead is on end 0, facing its higher number."""
    return tile | end << 6 | facing << 11


@inner
def legal_moves(terms: Terms, state: State, moves: Ints, bids: int) -> int:
    """List the legal moves and say how many. Of ends that are alike, only the first is used.

    Only the lowest `bids` bids are listed.
    """
    seat = state.turn
    if state.to_speak:
        found = 1 + max(0, min(bids, _score(terms, state, seat) - state.bid))
        for more in range(found):
            moves[more] = PASS + state.bid + more if more else PASS
        return found
    hand = state.hands[seat]
    if not state.ends:
        return _leads(terms, hand, moves)
    if hand & state.fits:
        return _plays(terms, state, hand, moves)

    found = 0
    if terms.draw != NO_DRAW and state.stock_size > terms.reserve:
        refused = (terms.draw == DRAW_ONE and state.drew) or (
            terms.draw == BUY and _score(terms, state, seat) < terms.price
        )
        if not refused:
            moves[0] = DRAW
            if terms.draw != BUY:
                return 1
            found = 1
    moves[found] = PASS
    return found + 1


@inner
def _leads(terms: Terms, hand: int, moves: Ints) -> int:
    found = 0
    while hand:
        tile = lowest(hand)
        hand &= hand - 1
        if terms.forced and found:
            if LEAD_RANK[tile] < LEAD_RANK[moves[0] & 63]:
                continue
            found = 0
        moves[found] = laying(tile, 0, HIGH[tile])
        found += 1
    return found


@inner
def _plays(terms: Terms, state: State, hand: int, moves: Ints) -> int:
    found = seen = 0
    for end in range(state.ends):
        number = state.numbers[end]
        look = 1 << end_look(terms, state, end)
        if seen & look:
            continue
        seen |= look
        touching = terms.top + 1 - number if terms.matadors else number
        tiles = hand & (terms.takes[number] | terms.matadors)
        while tiles:
            tile = lowest(tiles)
            tiles &= tiles - 1
            facing = PIPS[tile] - touching
            if terms.matadors >> tile & 1:
                facing = HIGH[tile]
                if LOW[tile] != facing:
                    moves[found] = laying(tile, end, LOW[tile])
                    found += 1
            moves[found] = laying(tile, end, facing)
            found += 1
    return found


@inner
def end_look(terms: Terms, state: State, end: int) -> int:
    """A number below 40 that two ends share when it makes no difference which is played on."""
    kind = state.kinds[end]
    return int(4 * state.numbers[end] + (kind if terms.multiple or kind == SPINNER else PLAIN))


@inner
def lay(terms: Terms, state: State, move: int) -> None:
    """Add a tile to the line, and change nothing else."""
    tile, end, facing = move & 63, move >> 6 & 31, move >> 11
    kind = PLAIN
    if HIGH[tile] == LOW[tile]:
        kind = DOUBLE
        if terms.spinners == ALL_SPIN or (terms.spinners == FIRST_SPINS and not state.spun):
            kind = SPINNER
            state.spun = 1
    covered, opens_tips = state.numbers[end], state.kinds[end] == SPINNER
    state.numbers[end], state.kinds[end] = facing, kind
    leading = not state.ends
    if leading:
        state.numbers[1], state.kinds[1] = LOW[tile], kind
        state.ends = 2

    fits, count = terms.matadors, 0
    for other in range(state.ends):
        number = state.numbers[other]
        fits |= terms.takes[number]
        count += number * HALVES[state.kinds[other]]
        if number == covered and state.kinds[other] == SPINNER:
            opens_tips = False
    if opens_tips:
        for tip in range(state.ends, state.ends + 2):
            state.numbers[tip], state.kinds[tip] = covered, TIP
        state.ends += 2
        fits |= terms.takes[covered]
    state.fits = fits
    state.count = PIPS[tile] if leading else count
    state.laid |= 1 << tile


@inner
def play(terms: Terms, state: State, move: int) -> None:
    """Make a legal move in place, and end the round if that does."""
    seat = state.turn
    following = seat + 1 if seat + 1 < terms.players else 0
    if move == DRAW:
        _draw(terms, state, seat)
    elif state.to_speak:
        state.turn = following
        _speak(terms, state, seat, move - PASS)
    else:
        state.turn = following
        if move == PASS:
            earner, earned = following, _knock(terms, state, seat)
        else:
            earner, earned = seat, _play_tile(terms, state, seat, move)
        side = terms.side[earner]
        state.points[side] += earned
        if not state.hands[seat]:
            settle(terms, state, side)
            return
        if earned and terms.target and _score(terms, state, side) >= terms.target:
            state.turn, state.winner = NOBODY, side
            return
        if terms.draw == BUY:
            _open_auction_if_due(terms, state)
        state.drew = 0

    held = 0
    for other in range(SEATS):
        held |= state.hands[other]
    if not held & state.fits and not stock_in_play(terms, state):
        settle(terms, state, NOBODY)


@inner
def stock_in_play(terms: Terms, state: State) -> bool:
    return bool(terms.draw != NO_DRAW and state.stock_size > (0 if terms.draw == BUY else terms.reserve))


@inner
def _score(terms: Terms, state: State, side: int) -> int:
    return int(terms.scores[side] + state.points[side])


@inner
def _play_tile(terms: Terms, state: State, seat: int, move: int) -> int:
    """Returns the points that the tile earns."""
    tile = move & 63
    earned = 0
    state.hands[seat] ^= 1 << tile
    if terms.capicua and not state.hands[seat] and HIGH[tile] != LOW[tile]:
        showing = 0
        for end in range(state.ends):
            showing |= 1 << state.numbers[end]
        earned = terms.capicua * (showing >> HIGH[tile] & showing >> LOW[tile] & 1)
    lay(terms, state, move)
    state.played[seat] |= 1 << tile
    state.opened[seat] |= 1 << (move >> 11)
    state.knocks = 0
    if terms.multiple and state.count % terms.multiple == 0:
        earned += state.count
    return earned


@inner
def _show_stuck(state: State, seat: int) -> None:
    # Of a tile that was drawn and kept, all that is known is that it does not fit now.
    state.lacks[seat] = state.fits if state.drew else state.lacks[seat] | state.fits


@inner
def _knock(terms: Terms, state: State, seat: int) -> int:
    """Returns the bonus that the next seat earns."""
    _show_stuck(state, seat)
    state.knocks = min(state.knocks + 1, terms.players)
    all_knocked = state.knocks == terms.players - 1
    return int(terms.run_pass) if all_knocked and state.hands[state.turn] & state.fits else 0


@inner
def _draw(terms: Terms, state: State, seat: int) -> None:
    _show_stuck(state, seat)
    state.stock_size -= 1
    state.hands[seat] |= 1 << state.stock[state.stock_size]
    state.drew = 1
    if terms.draw == BUY:
        state.points[seat] -= terms.price
        state.knocks = 0


@inner
def _open_auction_if_due(terms: Terms, state: State) -> None:
    if (state.drew and state.stock_size <= terms.reserve) or state.knocks >= terms.players:
        state.stock_size = min(state.stock_size, terms.reserve)
        if state.stock_size:
            state.to_speak = CIRCUITS * terms.players


@inner
def _speak(terms: Terms, state: State, seat: int, chips: int) -> None:
    if chips:
        state.bid, state.bidder = chips, seat
    state.to_speak -= 1
    if state.to_speak:
        return
    if state.bid:
        state.points[state.bidder] -= state.bid
        state.lacks[state.bidder] = 0
        for place in range(state.stock_size):
            state.hands[state.bidder] |= 1 << state.stock[place]
    state.stock_size = 0
