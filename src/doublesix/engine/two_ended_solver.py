"""The face-up search, tuned for two sides on a line with two ends and no draws.

A position is then one integer: the tiles still held, the tile whose numbers the ends show, and the seat
to move. The search answers one question at a time: can side 0 end at least `goal` points ahead?
"""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

from doublesix.engine.bits import DOUBLES, HIGH, LOW, PIPS, SUIT, TILES, lowest, pips_of, popcount
from doublesix.engine.jit import inner, kernel
from doublesix.engine.settling import settle
from doublesix.engine.state import ALL, DIFFERENCE, LEAD_RANK, NET, NOBODY, STATE, State, Terms
from doublesix.engine.two_ended import has_plain_line
from doublesix.game.rules import Rules

Record: TypeAlias = Any
Records: TypeAlias = Any

PAUSED = 1 << 30
"""The answer of a search that has used up its work, and goes on when called again."""
UNBOUNDED = 1 << 29

_ENDS, _SEAT = len(TILES), 61
_HELD = (1 << _ENDS) - 1
_NO_ENDS = 63
_BEYOND = 1000
_MOST_CHILDREN = 64
_PAIR = np.array([max(a, b) * (max(a, b) + 1) // 2 + min(a, b) for a in range(16) for b in range(16)])

ENTRY = np.dtype([("position", np.int64), ("deal", np.int32), ("least", np.int16), ("most", np.int16)])
_FRAME = np.dtype(
    [
        ("position", np.int64),
        ("best", np.int64),  # so far, for the side to move
        ("waiting", np.int64),
        ("children", np.int64, _MOST_CHILDREN),
        ("promise", np.int64, _MOST_CHILDREN),  # with the child's place in its lowest bits
    ]
)
_SEARCH = np.dtype(
    [
        ("hands", np.int64, 8),  # twice round the table, so that looking ahead needs no wrapping
        ("prize", np.int64, 2),  # the tiles whose pips can count towards each side's award
        ("deal", np.int64),  # entries of other deals are ignored, so the table is never cleared
        ("position", np.int64),
        ("depth", np.int64),
        ("work", np.int64),
        ("scratch", STATE),
        ("frames", _FRAME, len(TILES)),
    ],
    align=True,
)


def suits(rules: Rules) -> bool:
    """Whether this search can solve rounds under these rules."""
    return rules.sides == 2 and rules.draw == "none" and has_plain_line(rules)


def workspace(bits: int) -> tuple[Record, Records]:
    """A search and its table of `2**bits` positions, to be used by one thread."""
    return np.zeros(1, _SEARCH)[0], np.zeros(1 << bits, ENTRY)


@inner
def face_up_value(terms: Terms, state: State, search: Record, table: Records) -> int:
    """Side 0's points less side 1's under best play. It has no work limit, so it is for small hands."""
    if state.turn == NOBODY:
        return int(state.points[0] - state.points[1])
    search.deal += 1
    least, most, goal = -_BEYOND, _BEYOND, 1
    while least < most:
        _start(terms, state, search)
        search.work = UNBOUNDED
        bound = _search(terms, search, table, goal)
        if bound >= goal:
            least, goal = bound, bound + 1
        else:
            most = goal = bound
    return least


@kernel
def probe(
    terms: Terms, state: State, search: Record, table: Records, goal: int, work: int, resume: bool
) -> tuple[int, int]:
    """A bound on the value, from below if it reaches `goal` and else from above, and the work left over."""
    if state.turn == NOBODY:
        return state.points[0] - state.points[1], work
    if not resume:
        _start(terms, state, search)
    search.work = work
    return _search(terms, search, table, goal), search.work


@inner
def _start(terms: Terms, state: State, search: Record) -> None:
    for seat in range(8):
        search.hands[seat] = state.hands[seat & (terms.players - 1)]
    sides = search.hands[0] | search.hands[2], search.hands[1] | search.hands[3]
    held = sides[0] | sides[1]
    search.prize[0], search.prize[1] = (held, held) if terms.award == ALL else (sides[1], sides[0])
    ends = _PAIR[state.numbers[0] * 16 + state.numbers[1]] if state.ends else _NO_ENDS
    search.position = held | ends << _ENDS | state.turn << _SEAT
    search.depth = -1


@inner
def _search(terms: Terms, search: Record, table: Records, goal: int) -> int:
    """Alpha-beta with a null window. Only positions with a choice get a frame or an entry."""
    position, depth = search.position, search.depth
    # One side needs an award of some size; the other only has to deny it.
    seeker, needed = (0, goal) if goal > 0 else (1, 1 - goal)
    prize, hands, last_seat = search.prize[seeker], search.hands, terms.players - 1
    if position >> _ENDS & 63 == _NO_ENDS:
        seat = position >> _SEAT & 3
        if popcount(hands[seat]) == 1:
            return _domino(terms, search, position & _HELD ^ hands[seat], seat & 1)
        depth, position = 0, _first_lead(terms, search, position)
    while True:
        held, ends, seat = position & _HELD, position >> _ENDS & 63, position >> _SEAT & 3
        a, b = HIGH[ends], LOW[ends]
        fits = (SUIT[a & 15] | SUIT[b & 15]) & held
        at_stake = _rounded(terms, pips_of(held & prize))
        if at_stake < needed:
            value = at_stake * (1 - 2 * seeker)
        elif not fits:
            value = _blocked(terms, search, held)
        else:
            able = (fits & hands[seat] != 0) | (fits & hands[seat + 1] != 0) << 1
            seat = (seat + lowest(able | (fits & hands[seat + 2] != 0) << 2 | 8)) & last_seat
            hand = hands[seat] & held
            on_a, on_b = hand & SUIT[a & 15], hand & SUIT[b & 15] if a != b else 0
            if not hand & (hand - 1):
                value = _domino(terms, search, held ^ hand, seat & 1)
            elif popcount(on_a) + popcount(on_b) == 1:
                tile, kept = on_a | on_b, b if on_a else a
                facing = PIPS[lowest(tile)] - (a + b - kept)
                position = _packed(held ^ tile, facing, kept, (seat + 1) & last_seat)
                continue
            else:
                position = held | ends << _ENDS | seat << _SEAT
                entry = _slot(table, position)
                known = (entry.position == position) & (entry.deal == search.deal)
                if known & ((entry.least >= goal) | (entry.most < goal)):
                    value = entry.least if entry.least >= goal else entry.most
                elif search.work <= 0:
                    search.position, search.depth = position, depth
                    return PAUSED
                else:
                    search.work -= 1
                    depth += 1
                    frame = _opened(search, depth, position)
                    _add_plays(search, frame, on_a, a, b, seeker, last_seat)
                    _add_plays(search, frame, on_b, b, a, seeker, last_seat)
                    position = _take_best(frame)
                    continue

        while True:
            if depth < 0:
                return int(value)
            frame = search.frames[depth]
            side = frame.position >> _SEAT & 1
            frame.best = max(frame.best, value * (1 - 2 * side))
            if ((value >= goal) == (side == 1)) & (frame.waiting > 0):
                break
            value = frame.best * (1 - 2 * side)
            _remember(table, frame.position, search.deal, value, goal)
            depth -= 1
        position = _take_best(frame)


@inner
def _packed(held: int, one: int, other: int, seat: int) -> int:
    return int(held | _PAIR[(one * 16 + other) & 255] << _ENDS | seat << _SEAT)


@inner
def _opened(search: Record, depth: int, position: int) -> Record:
    frame = search.frames[depth]
    frame.position, frame.best, frame.waiting = position, -_BEYOND, 0
    return frame


@inner
def _first_lead(terms: Terms, search: Record, position: int) -> int:
    frame, seat = _opened(search, 0, position), position >> _SEAT
    hand, highest = search.hands[seat], -1
    while hand:
        tile = lowest(hand)
        hand &= hand - 1
        if terms.forced:
            if LEAD_RANK[tile] < highest:
                continue
            highest, frame.waiting = LEAD_RANK[tile], 0
        _add(search, frame, 1 << tile, HIGH[tile], LOW[tile], 0, terms.players - 1)
    return _take_best(frame)


@inner
def _add_plays(
    search: Record, frame: Record, tiles: int, covered: int, kept: int, seeker: int, last_seat: int
) -> None:
    denying = frame.position >> _SEAT & 1 ^ seeker
    while tiles:
        pips = PIPS[lowest(tiles)]
        _add(search, frame, tiles & -tiles, pips - covered, kept, pips * denying, last_seat)
        tiles &= tiles - 1


@inner
def _add(search: Record, frame: Record, tile: int, facing: int, kept: int, shed: int, last_seat: int) -> None:
    """Moves that leave the opponents few replies come first: right or wrong, they are the quickest to judge.

    The weights were fitted to the size of the search on random deals of Partners.
    """
    held, seat, hands = frame.position & _HELD ^ tile, frame.position >> _SEAT & 3, search.hands
    fits = (SUIT[facing & 15] | SUIT[kept & 15]) & held
    promise = shed + 8 * (tile & DOUBLES != 0) + 2 * popcount(fits & (hands[seat] | hands[seat + 2]))
    promise -= 20 * max(1, popcount(fits & hands[seat + 1])) + 6 * popcount(fits & hands[seat + 3])
    place = frame.waiting & (_MOST_CHILDREN - 1)
    frame.children[place] = _packed(held, facing, kept, (seat + 1) & last_seat)
    frame.promise[place] = promise * _MOST_CHILDREN + place
    frame.waiting = place + 1


@inner
def _take_best(frame: Record) -> int:
    last = (frame.waiting - 1) & (_MOST_CHILDREN - 1)
    best = frame.promise[last]
    other = 0
    while other < last:
        best = max(best, frame.promise[other])
        other += 1
    place = best & (_MOST_CHILDREN - 1)
    child = frame.children[place]
    frame.children[place] = frame.children[last]
    frame.promise[place] = frame.promise[last] - last + place
    frame.waiting = last
    return int(child)


@inner
def _slot(table: Records, position: int) -> Record:
    return table[
        np.uint64(position) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(40) & np.uint64(len(table) - 1)
    ]


@inner
def _remember(table: Records, position: int, deal: int, value: int, goal: int) -> None:
    entry = _slot(table, position)
    known = (entry.position == position) & (entry.deal == deal)
    least, most = entry.least if known else -_BEYOND, entry.most if known else _BEYOND
    entry.position, entry.deal = position, deal
    entry.least, entry.most = value if value >= goal else least, most if value >= goal else value


@inner
def _rounded(terms: Terms, pips: int) -> int:
    return int(
        pips if terms.round_to == 1 else (pips + terms.round_to // 2) // terms.round_to * terms.round_to
    )


@inner
def _domino(terms: Terms, search: Record, held: int, side: int) -> int:
    pips = pips_of(held & search.prize[side])
    if terms.award in (DIFFERENCE, NET):
        pips = max(0, 2 * pips - pips_of(held))
    return _rounded(terms, pips) * (1 - 2 * side)


@inner
def _blocked(terms: Terms, search: Record, held: int) -> int:
    state = search.scratch
    for seat in range(terms.players):
        state.hands[seat] = search.hands[seat] & held
    state.points[0] = state.points[1] = 0
    settle(terms, state, NOBODY)
    return int(state.points[0] - state.points[1])
