"""Rules, rounds and moves in the form that the kernel reads, and the way there and back.

Rules and states are NumPy records, which compiled code reads by field name and passes by address.
"""

from __future__ import annotations

from string import ascii_lowercase
from typing import Any, TypeAlias

import numpy as np

from doublesix.engine.bits import SUIT, TILES, index_of, mask_of
from doublesix.game import moves
from doublesix.game.line import is_matador
from doublesix.game.moves import Move
from doublesix.game.position import Opening
from doublesix.game.tiles import lead_rank, weight

Terms: TypeAlias = Any
"""A record of type TERMS."""
State: TypeAlias = Any
"""A record of type STATE."""
States: TypeAlias = Any
"""An array of them. `states[i] = state` copies one."""

SEATS = 5
MOST_ENDS = 22
MOST_PLAYS = 330
"""Either half of 55 tiles, on a plain end, a double's side or a tip."""
MOST_MOVES = 1001
"""A pass and bids of up to 1,000 chips."""
NOBODY = -1

NO_DRAW, UNTIL_FITS, DRAW_ONE, BUY = range(4)
NO_SPINNERS, FIRST_SPINS, ALL_SPIN = range(3)
VOID, LIGHTEST_TILE, LEADER = range(3)
DIFFERENCE, NET, OTHERS, ALL, POT = range(5)
_CODES = {
    "draw": ("none", "until-fits", "one", "buy"),
    "spinners": ("none", "first", "all"),
    "tie": ("void", "lightest-tile", "leader"),
    "award": ("difference", "net", "others", "all", "pot"),
}
_NUMBERS = ("players", "sides", "top", "reserve", "multiple", "round_to", "capicua", "run_pass", "price")

PLAIN, TIP, DOUBLE, SPINNER = range(4)
"""The kinds of end. SPINNER is the side of a double whose tips have yet to open."""
HALVES = np.array([1, 0, 2, 2])
"""How many times each kind counts its number."""

DRAW = 1 << 15
PASS = 1 << 16
"""A bid is PASS plus its chips. Anything below DRAW lays a tile: see `rules.laying`."""

LEAD_RANK = np.array([sorted(TILES, key=lead_rank).index(tile) for tile in TILES])
WEIGHT_RANK = np.array([sorted(TILES, key=weight).index(tile) for tile in TILES])

TERMS = np.dtype(
    [
        *((name, np.int64) for name in (*_NUMBERS, *_CODES)),
        ("by_player", np.int64),  # the lightest hand, not the lightest side, wins a block
        ("target", np.int64),  # 0 for none
        ("leader", np.int64),
        ("forced", np.int64),
        ("tiles", np.int64),
        ("matadors", np.int64),
        ("takes", np.int64, 10),  # the tiles, matadors aside, that go on an end showing each number
        ("side", np.int64, SEATS),
        ("scores", np.int64, SEATS),  # before the round
    ],
    align=True,
)
"""What stays fixed through a round: the rules, the leader and the match scores."""

STATE = np.dtype(
    [
        ("hands", np.int64, SEATS),
        ("lacks", np.int64, SEATS),  # tiles that a seat's knocks and draws show it cannot hold
        ("played", np.int64, SEATS),
        ("laid", np.int64),
        ("fits", np.int64),  # the tiles that go on some end
        ("points", np.int32, SEATS),  # by side
        ("opened", np.int16, SEATS),  # a bit for each number that a seat has left showing
        ("count", np.int16),
        ("bid", np.int16),
        ("bidder", np.int8),
        ("to_speak", np.int8),  # turns left in the auction; 0 outside one
        ("turn", np.int8),  # NOBODY once the round is over
        ("winner", np.int8),
        ("knocks", np.int8),
        ("drew", np.int8),  # the last move was a draw
        ("spun", np.int8),
        ("ends", np.int8),
        ("numbers", np.int8, MOST_ENDS),
        ("kinds", np.int8, MOST_ENDS),
        ("stock_size", np.int8),
        ("stock", np.int8, len(TILES)),  # from the bottom, so the next tile is at `stock_size - 1`
    ],
    align=True,
)
"""A round at one moment, with every tile known."""


def terms_of(opening: Opening) -> Terms:
    rules = opening.rules
    terms = np.zeros(1, TERMS)[0]
    for name in _NUMBERS:
        terms[name] = getattr(rules, name)
    for name, values in _CODES.items():
        terms[name] = values.index(getattr(rules, name))
    terms["by_player"] = rules.block_winner == "player"
    terms["target"] = rules.target or 0
    terms["leader"], terms["forced"] = opening.leader, opening.forced
    terms["tiles"] = tiles = (1 << len(rules.tiles)) - 1
    terms["matadors"] = matadors = mask_of(tile for tile in rules.tiles if is_matador(rules, tile))
    numbers = np.arange(rules.top + 1)
    terms["takes"][numbers] = SUIT[rules.top + 1 - numbers if matadors else numbers] & tiles & ~matadors
    terms["side"] = [rules.side_of(seat) for seat in range(SEATS)]
    terms["scores"][: rules.sides] = opening.scores
    return terms


def undealt(opening: Opening) -> State:
    """The state before the first move, with the hands and the stock's tiles yet to be filled in."""
    state = np.zeros(1, STATE)[0]
    state["turn"], state["winner"], state["bidder"] = opening.leader, NOBODY, NOBODY
    state["stock_size"] = opening.stock_size
    state["points"][: opening.rules.sides] = opening.position().points
    return state


def code_of(move: Move) -> int:
    if move.tile is None:
        return DRAW if move.kind == "draw" else PASS + move.amount
    facing = move.tile.high if move.facing is None else move.facing
    return index_of(move.tile) | ascii_lowercase.index(move.end or "a") << 6 | facing << 11


def move_of(code: int, *, leading: bool) -> Move:
    if code > PASS:
        return moves.bid(int(code) - PASS)
    if code >= DRAW:
        return moves.DRAW if code == DRAW else moves.PASS
    tile = TILES[code & 63]
    return moves.lead(tile) if leading else moves.play(tile, ascii_lowercase[code >> 6 & 31], int(code >> 11))
