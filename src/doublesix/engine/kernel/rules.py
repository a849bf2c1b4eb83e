"""The rules of every game, on integers. Differential tests tie them to `doublesix.game`."""

from __future__ import annotations

from doublesix.engine.kernel import earning, goal
from doublesix.engine.kernel.bits import DOUBLES, HIGH, LEAD_RANK, LOW, PIPS, lowest, popcount
from doublesix.engine.kernel.jit import inner
from doublesix.engine.kernel.moves import (
    DRAW,
    PASS,
    YIELD,
    bidding,
    chips_of,
    end_of,
    facing_of,
    laying,
    tile_of,
)
from doublesix.engine.kernel.records import Ints
from doublesix.engine.kernel.scoring import settle
from doublesix.engine.kernel.state import (
    ALL_SPIN,
    BUY,
    DOUBLE,
    DRAW_ONE,
    FIRST_SPINS,
    HALVES,
    NO_DRAW,
    NOBODY,
    PLAIN,
    SEATS,
    SPINNER,
    TIP,
    Setup,
    State,
)
from doublesix.game.auction import CIRCUITS


@inner
def legal_moves(setup: Setup, state: State, moves: Ints, bids: int) -> int:
    """List the legal moves and say how many. Of ends that are alike, only the first is used.

    Only the lowest `bids` bids are listed.
    """
    seat = state.turn
    if state.to_speak:
        found = 1 + max(0, min(bids, goal.score(setup, state, seat) - state.bid))
        for more in range(found):
            moves[more] = bidding(state.bid + more) if more else PASS
        return found
    hand = state.hands[seat]
    if not state.ends:
        found = _leads(setup, hand, moves)
        if setup.may_yield and not state.yielded:
            moves[found] = YIELD
            found += 1
        return found
    if hand & state.fits:
        return _plays(setup, state, hand, moves)

    found = 0
    if setup.draw != NO_DRAW and state.stock_size > setup.reserve:
        refused = (setup.draw == DRAW_ONE and state.drew) or (
            setup.draw == BUY and goal.score(setup, state, seat) < setup.price
        )
        if not refused:
            moves[0] = DRAW
            if setup.draw != BUY:
                return 1
            found = 1
    moves[found] = PASS
    return found + 1


@inner
def _leads(setup: Setup, hand: int, moves: Ints) -> int:
    found = 0
    while hand:
        tile = lowest(hand)
        hand &= hand - 1
        if setup.forced and found:
            if LEAD_RANK[setup.lowest_leads, tile] < LEAD_RANK[setup.lowest_leads, tile_of(moves[0])]:
                continue
            found = 0
        moves[found] = laying(tile, 0, HIGH[tile])
        found += 1
    return found


@inner
def _plays(setup: Setup, state: State, hand: int, moves: Ints) -> int:
    found = seen = 0
    for end in range(state.ends):
        number = state.numbers[end]
        look = 1 << end_look(setup, state, end)
        if seen & look:
            continue
        seen |= look
        touching = setup.top + 1 - number if setup.matadors else number
        tiles = hand & (setup.takes[number] | setup.matadors)
        while tiles:
            tile = lowest(tiles)
            tiles &= tiles - 1
            facing = PIPS[tile] - touching
            if setup.matadors >> tile & 1:
                facing = HIGH[tile]
                if LOW[tile] != facing:
                    moves[found] = laying(tile, end, LOW[tile])
                    found += 1
            moves[found] = laying(tile, end, facing)
            found += 1
    return found


@inner
def end_look(setup: Setup, state: State, end: int) -> int:
    """A number below 40 that two ends share when it makes no difference which is played on."""
    kind = state.kinds[end]
    return int(4 * state.numbers[end] + (kind if setup.counts or kind == SPINNER else PLAIN))


@inner
def lay(setup: Setup, state: State, move: int) -> None:
    """Add a tile to the line, and change nothing else."""
    tile, end, facing = tile_of(move), end_of(move), facing_of(move)
    kind = PLAIN
    if HIGH[tile] == LOW[tile]:
        kind = DOUBLE
        if setup.spinners == ALL_SPIN or (setup.spinners == FIRST_SPINS and not state.spun):
            kind = SPINNER
            state.spun = 1
    covered, opens_tips = state.numbers[end], state.kinds[end] == SPINNER
    state.numbers[end], state.kinds[end] = facing, kind
    leading = not state.ends
    if leading:
        state.numbers[1], state.kinds[1] = LOW[tile], kind
        state.ends = 2

    fits, count = setup.matadors, 0
    for other in range(state.ends):
        number = state.numbers[other]
        fits |= setup.takes[number]
        count += number * HALVES[state.kinds[other]]
        if number == covered and state.kinds[other] == SPINNER:
            opens_tips = False
    if opens_tips:
        for tip in range(state.ends, state.ends + 2):
            state.numbers[tip], state.kinds[tip] = covered, TIP
        state.ends += 2
        fits |= setup.takes[covered]
    state.fits = fits
    state.count = PIPS[tile] if leading else count
    state.laid |= 1 << tile


@inner
def play(setup: Setup, state: State, move: int) -> None:
    """Make a legal move in place, and end the round if that does."""
    seat = state.turn
    following = seat + 1 if seat + 1 < setup.players else 0
    if move == DRAW:
        _draw(setup, state, seat)
    elif move == YIELD:
        state.turn, state.yielded = seat ^ 2, 1
        return
    elif state.to_speak:
        state.turn = following
        _speak(setup, state, seat, chips_of(move))
    else:
        state.turn = following
        if move == PASS:
            _knock(setup, state, seat)
            side = setup.side[state.closer]
            earned = goal.counted_on_a_knock(setup, state, side, int(state.bonus)) if state.bonus else 0
        else:
            side, going_out = setup.side[seat], state.hands[seat] == 1 << tile_of(move)
            bonus = (
                earning.for_going_out(setup, state, tile_of(move)) if going_out and setup.most_bonus else 0
            )
            _play_tile(setup, state, seat, move)
            count = earning.for_the_ends(setup, state) if setup.counts else 0
            if going_out:
                settle(setup, state, side, count, bonus)
                return
            earned = goal.counted(setup, state, side, count) if count else 0
        if earned:
            state.points[side] += earned
            if goal.has_won(setup, state, side):
                state.turn, state.winner = NOBODY, side
                return
        if setup.draw == BUY:
            _open_auction_if_due(setup, state)
        state.drew = 0

    held = 0
    for other in range(SEATS):
        held |= state.hands[other]
    if not held & state.fits and not _stock_in_play(setup, state):
        settle(setup, state, NOBODY, 0, 0)


@inner
def _stock_in_play(setup: Setup, state: State) -> bool:
    return bool(setup.draw != NO_DRAW and state.stock_size > (0 if setup.draw == BUY else setup.reserve))


@inner
def _play_tile(setup: Setup, state: State, seat: int, move: int) -> None:
    tile = 1 << tile_of(move)
    state.hands[seat] ^= tile
    if not state.drew:
        state.spurned[seat] |= state.fits & (DOUBLES | ~setup.takes[state.numbers[end_of(move)]])
    lay(setup, state, move)
    state.played[seat] |= tile
    state.opened[seat] |= 1 << facing_of(move)
    state.closer, state.knocks = seat, 0


@inner
def _show_stuck(state: State, seat: int) -> None:
    # Of a tile that was drawn and kept, all that is known is that it does not fit now.
    state.lacks[seat] = state.fits if state.drew else state.lacks[seat] | state.fits
    for number in range(10 if state.drew else 0):
        state.fresh[seat, number] += 1
    for end in range(state.ends):
        state.stuck_on[seat] |= 1 << state.numbers[end]
        state.fresh[seat, state.numbers[end]] = 0


@inner
def _knock(setup: Setup, state: State, seat: int) -> None:
    _show_stuck(state, seat)
    state.bonus = setup.lead_pass if not state.knocks and popcount(state.laid) == 1 else 0
    state.knocks = min(state.knocks + 1, setup.players)
    if state.knocks == setup.players - 1 and state.hands[state.turn] & state.fits:
        state.bonus += setup.run_pass


@inner
def _draw(setup: Setup, state: State, seat: int) -> None:
    _show_stuck(state, seat)
    state.stock_size -= 1
    state.hands[seat] |= 1 << state.stock[state.stock_size]
    state.drew = 1
    if setup.draw == BUY:
        state.points[seat] -= setup.price
        state.knocks = 0


@inner
def _open_auction_if_due(setup: Setup, state: State) -> None:
    if (state.drew and state.stock_size <= setup.reserve) or state.knocks >= setup.players:
        state.stock_size = min(state.stock_size, setup.reserve)
        if state.stock_size:
            state.to_speak = CIRCUITS * setup.players


@inner
def _speak(setup: Setup, state: State, seat: int, chips: int) -> None:
    if chips:
        state.bid, state.bidder = chips, seat
    state.to_speak -= 1
    if state.to_speak:
        return
    if state.bid:
        state.points[state.bidder] -= state.bid
        state.lacks[state.bidder] = state.stuck_on[state.bidder] = 0
        for place in range(state.stock_size):
            state.hands[state.bidder] |= 1 << state.stock[place]
    state.stock_size = 0
