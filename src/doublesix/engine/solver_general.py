"""The face-up search for two sides under any rules, on the general kernel.

It answers the same question as `two_ended_solver`: can side 0 end at least `goal` points ahead?
The table holds what is still to be won from a position, so that it serves however the position was reached.
"""

from __future__ import annotations

import numpy as np

from doublesix.engine.bits import DOUBLES, PIPS, pips_of, popcount
from doublesix.engine.jit import inner, kernel
from doublesix.engine.rules import end_look, legal_moves, play
from doublesix.engine.state import (
    ALL,
    BUY,
    DRAW,
    DRAW_ONE,
    MOST_MOVES,
    NO_DRAW,
    NOBODY,
    PASS,
    STATE,
    State,
    Terms,
)
from doublesix.engine.two_ended_solver import PAUSED, UNBOUNDED, Record, Records

# A frame is a choice. Each of 55 tiles is laid once and bought once, after at most two refusals to buy.
_MOST_FRAMES = 256
_MOVE_BITS = 17
_UNKNOWN = PAUSED + 1
_LOOKS = np.random.default_rng(0).integers(1 << 58, size=40)
"""Summed over the ends, these tell lines apart whatever the order of their ends."""

ENTRY = np.dtype(
    [
        ("key", np.int64),
        ("least", np.int32),
        ("most", np.int32),
        ("move", np.int32),
        ("points", np.int32, 2),  # each side's when it was searched
        ("gains", np.int32, 2),  # the most that each side added to them in any line searched
    ]
)
_FRAME = np.dtype(
    [
        ("state", STATE),
        ("key", np.int64),
        ("slot", np.int64),
        ("best", np.int64),  # so far, for the side to move
        ("best_move", np.int64),
        ("peaks", np.int64, 2),  # each side's highest points in any line searched from here
        ("waiting", np.int64),
        ("moves", np.int64, MOST_MOVES),  # least promising first, each below its promise
    ],
    align=True,
)
_SEARCH = np.dtype(
    [("depth", np.int64), ("work", np.int64), ("scratch", STATE), ("frames", _FRAME, _MOST_FRAMES)],
    align=True,
)


def workspace(bits: int) -> tuple[Record, Records]:
    """A search and its table of `2**bits` positions, good for one deal."""
    return np.zeros(1, _SEARCH)[0], np.zeros(1 << bits, ENTRY)


@kernel
def probe(
    terms: Terms, state: State, search: Record, table: Records, goal: int, work: int, resume: bool
) -> tuple[int, int]:
    """A bound on the value, from below if it reaches `goal` and else from above, and the work left over."""
    frames = search.frames
    if not resume:
        search.depth = 0
        frames[0].state = state
    depth, search.work = search.depth, work
    while search.work > 0:
        value = _enter(terms, search, frames[depth], table, goal)
        while value != _UNKNOWN:
            if not depth:
                return value, search.work
            depth -= 1
            value = _back_up(terms, frames[depth], frames[depth + 1], table, value, goal)
        frame = frames[depth]
        frame.waiting -= 1
        depth += 1
        frames[depth].state = frame.state
        play(terms, frames[depth].state, _move(frame.moves[frame.waiting]))
    search.depth = depth
    return PAUSED, search.work


@inner
def _enter(terms: Terms, search: Record, frame: Record, table: Records, goal: int) -> int:
    """Play on to the next choice. Returns a bound that settles the goal, or else lists the moves to try."""
    state = frame.state
    while state.turn != NOBODY:
        frame.waiting = legal_moves(terms, state, frame.moves, MOST_MOVES - 1)
        if frame.waiting > 1:
            break
        play(terms, state, frame.moves[0])
    frame.peaks[0], frame.peaks[1] = state.points[0], state.points[1]
    ahead = int(state.points[0] - state.points[1])
    if state.turn == NOBODY:
        return ahead
    if not terms.multiple and not terms.run_pass:
        seeker = 0 if goal > ahead else 1
        bound = ahead + _most_to_win(terms, state, seeker) * (1 - 2 * seeker)
        if (bound >= goal) == (seeker == 1):
            return bound

    _identify(terms, frame)
    entry, hint = table[frame.slot & (len(table) - 1)], 0
    if entry.key == frame.key:
        hint = entry.move
        if _applies(terms, state, entry) and not entry.least < goal - ahead <= entry.most:
            for side in range(2):
                frame.peaks[side] += entry.gains[side]
            return ahead + int(entry.least if entry.least >= goal - ahead else entry.most)
    search.work -= frame.waiting
    frame.best = -UNBOUNDED
    _order(terms, search, frame, hint)
    return _UNKNOWN


@inner
def _back_up(terms: Terms, frame: Record, child: Record, table: Records, value: int, goal: int) -> int:
    """Take in one move's value. Returns the frame's own, unless more moves must be tried."""
    state = frame.state
    sign = 1 - 2 * int(terms.side[state.turn])
    if value * sign > frame.best:
        frame.best, frame.best_move = value * sign, _move(frame.moves[frame.waiting])
    for side in range(2):
        frame.peaks[side] = max(frame.peaks[side], child.peaks[side])
    if (value >= goal) != (sign > 0) and frame.waiting:
        return _UNKNOWN

    value = int(frame.best * sign)
    entry = table[frame.slot & (len(table) - 1)]
    if entry.key != frame.key or not _same_points(state, entry):
        entry.key, entry.least, entry.most = frame.key, -UNBOUNDED, UNBOUNDED
        entry.gains[0] = entry.gains[1] = 0
    to_come = value - (state.points[0] - state.points[1])
    if value >= goal:
        entry.least = to_come
    else:
        entry.most = to_come
    entry.move = frame.best_move
    for side in range(2):
        entry.points[side] = state.points[side]
        entry.gains[side] = max(entry.gains[side], frame.peaks[side] - state.points[side])
    return value


@inner
def _same_points(state: State, entry: Record) -> bool:
    return bool(entry.points[0] == state.points[0] and entry.points[1] == state.points[1])


@inner
def _applies(terms: Terms, state: State, entry: Record) -> bool:
    """An entry made at other scores holds if no line behind it reaches the target, from those or these."""
    if not terms.target or _same_points(state, entry):
        return True
    for side in range(2):
        highest = terms.scores[side] + max(state.points[side], entry.points[side]) + entry.gains[side]
        if highest >= terms.target:
            return False
    return True


@inner
def _most_to_win(terms: Terms, state: State, side: int) -> int:
    """The most by which a side can yet improve its lead, where nothing is scored during play."""
    if terms.draw == BUY:
        # The opponent's spending would count twice, once paid and once won.
        pot = -(state.points[0] + state.points[1])
        return int(UNBOUNDED if state.stock_size else pot)
    at_stake = 0
    for seat in range(terms.players):
        if terms.award == ALL or terms.side[seat] != side:
            at_stake |= state.hands[seat]
    if terms.draw != NO_DRAW:
        for place in range(terms.reserve, state.stock_size):
            at_stake |= 1 << state.stock[place]
    return int(pips_of(at_stake) + terms.round_to // 2 + terms.capicua)


@inner
def _identify(terms: Terms, frame: Record) -> None:
    """Hash all that the rest of the round depends on. The slot adds bits of its own to the key's 64."""
    state = frame.state
    facts = state.turn | state.spun << 3 | state.stock_size << 4
    if terms.run_pass or terms.draw == BUY:
        facts |= state.knocks << 10
    if terms.draw in (DRAW_ONE, BUY):
        facts |= state.drew << 13
    if terms.draw == BUY:
        if state.to_speak:
            facts |= state.to_speak << 14 | (state.bidder + 1) << 18 | state.bid << 21
        # Once nothing can be bought, only the pot matters.
        facts = _mixed(facts) + state.points[0] + state.points[1]
        if state.stock_size:
            facts = _mixed(facts) + state.points[0]
    ends = 0
    for end in range(state.ends):
        ends += _LOOKS[end_look(terms, state, end)]
    key = slot = _mixed(facts + 1) + ends
    for seat in range(terms.players):
        key = _mixed(key ^ state.hands[seat])
        slot += key
    frame.key, frame.slot = key, slot


@inner
def _mixed(number: int) -> int:
    mixed = np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93)
    return int(np.int64(mixed ^ mixed >> np.uint64(32)))


@inner
def _order(terms: Terms, search: Record, frame: Record, hint: int) -> None:
    """Sort the moves: the table's first, then by points won, and by few replies left to the opponent."""
    state, moves = frame.state, frame.moves
    seat = state.turn
    side = terms.side[seat]
    following = seat + 1 if seat + 1 < terms.players else 0
    for count in range(frame.waiting):
        move = moves[count]
        if move == hint:
            promise = UNBOUNDED
        elif move >= DRAW:
            promise = PASS - move if move > PASS else int(move == PASS)
        else:
            search.scratch = state
            after = search.scratch
            play(terms, after, move)
            replies = popcount(after.hands[following] & after.fits)
            promise = 4 * (after.points[side] - after.points[1 - side]) - 20 * replies
            promise += PIPS[move & 63] + 8 * (DOUBLES >> (move & 63) & 1)
            promise += 4 * popcount(after.hands[seat] & after.fits)
        ranked, place = promise << _MOVE_BITS | move, count
        while place and moves[place - 1] > ranked:
            moves[place] = moves[place - 1]
            place -= 1
        moves[place] = ranked


@inner
def _move(ranked: int) -> int:
    return ranked & ((1 << _MOVE_BITS) - 1)
