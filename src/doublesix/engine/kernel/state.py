"""A round as the kernel holds it. Sets of tiles are masks: see `bits`."""

from __future__ import annotations

from typing import Annotated, TypeAlias

import numpy as np

from doublesix.engine.kernel.bits import TILES
from doublesix.engine.kernel.records import Ints

SEATS = 8
MOST_ENDS = 22
NOBODY = -1

NO_DRAW, UNTIL_FITS, DRAW_ONE, BUY = range(4)
NO_SPINNERS, FIRST_SPINS, ALL_SPIN = range(3)
NO_ENDS_SCORE, FIVES_AND_THREES, HEADERS = range(3)
BY_SIDE, BY_PLAYER, BY_CLOSER = range(3)
VOID, LIGHTEST_TILE, LEADER, CLOSER, AGAINST_CLOSER, DOUBLES_NEXT, CARRY = range(7)
DIFFERENCE, NET, OTHERS, ALL, POT, WIN, LOSERS, OWN, NO_AWARD = range(9)
REACH, EXACT, LOVE, ROUNDS = range(4)
CODES = {
    "draw": ("none", "until-fits", "one", "buy"),
    "spinners": ("none", "first", "all"),
    "ends_score": ("none", "fives-and-threes", "headers"),
    "block_winner": ("side", "player", "closer"),
    "tie": ("void", "lightest-tile", "leader", "closer", "against-closer", "double", "carry"),
    "award": ("difference", "net", "others", "all", "pot", "win", "losers", "own", "none"),
    "goal": ("reach", "exact", "love", "rounds"),
}
"""The options' values, in the order of the constants above."""

PLAIN, TIP, DOUBLE, SPINNER = range(4)
"""The kinds of end. SPINNER is the side of a double whose tips have yet to open."""
HALVES = np.array([1, 0, 2, 2])
"""How many times each kind counts its number."""

Int8: TypeAlias = Annotated[int, np.int8]
Int16: TypeAlias = Annotated[int, np.int16]
Int32: TypeAlias = Annotated[int, np.int32]


class Setup:
    """What stays fixed through a round: the rules, the leader, the match scores and the stakes."""

    players: int
    sides: int
    top: int
    reserve: int
    price: int
    draw: int
    spinners: int
    lowest_leads: int  # the row of `LEAD_RANK` for a forced lead
    multiple: int
    ends_score: int
    counts: int  # a tile can score by the ends
    block_winner: int
    tie: int
    award: int
    block_award: int  # a value of `award`
    round_to: int
    in_units: int
    double_blank: int
    lone_blank: int
    double_out: int
    blank_out: int
    capicua: int
    cruzada: int
    key: int
    early_bonus: int  # what it pays in this round
    most_bonus: int  # for going out in this round
    run_pass: int
    lead_pass: int
    pass_can_win: int
    goal: int
    direction: int  # -1 where the lowest score is best
    target: int  # the score that ends the match, or 0
    stops_at: int  # the score that ends it in the middle of a round, or 0
    entry: int
    last_round: int
    doubled: int
    held: int
    leader: int  # the seat that is first asked to lead
    forced: int
    may_yield: int
    tiles: int
    matadors: int
    takes: Annotated[Ints, int, 10]  # the tiles, matadors aside, that go on an end showing each number
    side: Annotated[Ints, int, SEATS]
    scores: Annotated[Ints, int, SEATS]  # before the round


class State:
    """A round at one moment, with every tile known."""

    hands: Annotated[Ints, int, SEATS]
    lacks: Annotated[Ints, int, SEATS]  # tiles that a seat's knocks and draws show it cannot hold
    played: Annotated[Ints, int, SEATS]
    spurned: Annotated[Ints, int, SEATS]  # doubles, and tiles for another end, that a seat could have laid
    laid: int
    fits: int  # the tiles that go on some end
    points: Annotated[Ints, np.int32, SEATS]  # by side
    bonus: Int32  # what the last knock earned, paid or not
    opened: Annotated[Ints, np.int16, SEATS]  # a bit for each number that a seat has left showing
    stuck_on: Annotated[Ints, np.int16, SEATS]  # and for each that was showing when it knocked or drew
    fresh: Annotated[Ints, np.int8, (SEATS, 10)]  # the tiles that it has drawn and kept since, by number
    count: Int16
    bid: Int16
    bidder: Int8
    to_speak: Int8  # turns left in the auction; 0 outside one
    turn: Int8  # NOBODY once the round is over
    winner: Int8
    closer: Int8  # who laid the last tile
    yielded: Int8
    knocks: Int8
    drew: Int8  # the last move was a draw
    spun: Int8
    ends: Int8
    numbers: Annotated[Ints, np.int8, MOST_ENDS]
    kinds: Annotated[Ints, np.int8, MOST_ENDS]
    stock_size: Int8
    stock: Annotated[Ints, np.int8, len(TILES)]  # from the bottom, so the next tile is at `stock_size - 1`
