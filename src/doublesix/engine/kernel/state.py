"""A round as the kernel holds it. Sets of tiles are masks: see `bits`."""

from __future__ import annotations

from typing import Annotated, TypeAlias

import numpy as np

from doublesix.engine.kernel.bits import TILES
from doublesix.engine.kernel.records import Ints

SEATS = 5
MOST_ENDS = 22
NOBODY = -1

NO_DRAW, UNTIL_FITS, DRAW_ONE, BUY = range(4)
NO_SPINNERS, FIRST_SPINS, ALL_SPIN = range(3)
VOID, LIGHTEST_TILE, LEADER = range(3)
DIFFERENCE, NET, OTHERS, ALL, POT = range(5)
CODES = {
    "draw": ("none", "until-fits", "one", "buy"),
    "spinners": ("none", "first", "all"),
    "tie": ("void", "lightest-tile", "leader"),
    "award": ("difference", "net", "others", "all", "pot"),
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
    """What stays fixed through a round: the rules, the leader and the match scores."""

    players: int
    sides: int
    top: int
    reserve: int
    multiple: int
    round_to: int
    capicua: int
    run_pass: int
    price: int
    draw: int
    spinners: int
    tie: int
    award: int
    by_player: int  # the lightest hand, not the lightest side, wins a block
    target: int  # for `goal` alone
    leader: int
    forced: int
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
    laid: int
    fits: int  # the tiles that go on some end
    points: Annotated[Ints, np.int32, SEATS]  # by side
    opened: Annotated[Ints, np.int16, SEATS]  # a bit for each number that a seat has left showing
    count: Int16
    bid: Int16
    bidder: Int8
    to_speak: Int8  # turns left in the auction; 0 outside one
    turn: Int8  # NOBODY once the round is over
    winner: Int8
    knocks: Int8
    drew: Int8  # the last move was a draw
    spun: Int8
    ends: Int8
    numbers: Annotated[Ints, np.int8, MOST_ENDS]
    kinds: Annotated[Ints, np.int8, MOST_ENDS]
    stock_size: Int8
    stock: Annotated[Ints, np.int8, len(TILES)]  # from the bottom, so the next tile is at `stock_size - 1`
