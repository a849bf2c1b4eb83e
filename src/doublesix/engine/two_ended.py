"""Random rounds, tuned for a line with two ends where nothing is scored during play.

The line is then just two numbers. They stay in registers, as does `luck`, the state of a linear
congruential generator of which only the high bits are used.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from doublesix.engine.bits import HIGH, LOW, PIPS, SUIT, TILES, lowest, popcount
from doublesix.engine.jit import Ints, inner, kernel
from doublesix.engine.rules import encode
from doublesix.engine.settling import settle
from doublesix.engine.state import NO_DRAW, NOBODY, UNTIL_FITS, State, Terms
from doublesix.game.round import Round
from doublesix.game.rules import Rules
from doublesix.game.tiles import Tile


class RandomRounds(NamedTuple):
    points: tuple[int, ...]
    """Each side's total."""
    last_deck: tuple[Tile, ...]
    """The last round's tiles, in the order dealt and drawn."""
    last_line: tuple[tuple[Tile, int], ...]
    """The tiles that it laid, each with the number left facing out."""


def has_plain_line(rules: Rules) -> bool:
    """Whether the line has two ends, joins equal halves and scores nothing until the round is over."""
    scores_in_play = rules.multiple or rules.capicua or rules.run_pass
    return (rules.join, rules.spinners) == ("equal", "none") and rules.draw != "buy" and not scores_in_play


def random_rounds(rules: Rules, count: int, seed: int) -> RandomRounds:
    """Deal, play and score rounds. Seat 0 leads any tile, and all moves that differ are equally likely."""
    if not has_plain_line(rules):
        raise ValueError(f"{rules} needs the general kernel")
    terms, state = encode(Round.deal(rules, 0, leader=0))
    points, deck, trail = (
        np.zeros(rules.sides, np.int64),
        np.arange(len(rules.tiles)),
        np.full(len(TILES) + 1, -1),
    )
    luck = int(np.random.default_rng(seed).integers(1 << 63))
    _random_rounds(terms, state, rules.hand_size, count, luck, points, deck, trail)
    laid = trail[: trail.argmin()].tolist()
    return RandomRounds(
        tuple(points.tolist()),
        tuple(TILES[tile] for tile in deck[::-1]),
        tuple((TILES[code & 63], code >> 6) for code in laid),
    )


@kernel
def _random_rounds(
    terms: Terms, state: State, hand_size: int, count: int, luck: int, points: Ints, deck: Ints, trail: Ints
) -> None:
    for _ in range(count):
        undealt, held = len(deck), 0
        for seat in range(terms.players):
            hand = 0
            for _ in range(hand_size):
                luck = _next(luck)
                hand |= _take(deck, undealt, luck)
                undealt -= 1
            state.hands[seat], state.points[seat] = hand, 0
            held |= hand
        side_out, held, luck = _play_out(terms, state, held, deck, undealt, luck, trail)
        for seat in range(terms.players):
            state.hands[seat] &= held
        settle(terms, state, side_out)
        for side in range(terms.sides):
            points[side] += state.points[side]


@inner
def _play_out(
    terms: Terms, state: State, held: int, deck: Ints, undealt: int, luck: int, trail: Ints
) -> tuple[int, int, int]:
    """Returns the side that went out (NOBODY after a block), the tiles still held, and the luck."""
    hands, players = state.hands, terms.players
    reserve = undealt if terms.draw == NO_DRAW else terms.reserve
    seat, hand, luck, laid = 0, hands[0], _next(luck), 0
    tile = _nth(hand, _below(luck, popcount(hand)))
    a, b = HIGH[lowest(tile)], LOW[lowest(tile)]
    while True:
        trail[laid], trail[laid + 1] = lowest(tile) | a << 6, -1
        laid += 1
        held ^= tile
        if hand == tile:
            return terms.side[seat], held, luck
        suit_a, suit_b = SUIT[a & 15], SUIT[b & 15]
        fits, hand = suit_a | suit_b, 0
        while not hand & fits:
            if not held & fits and undealt <= reserve:
                return NOBODY, held, luck
            seat = seat + 1 if seat + 1 < players else 0
            hand = hands[seat] & held
            while undealt > reserve and not hand & fits:
                luck = _next(luck)
                hand |= _take(deck, undealt, luck)
                undealt -= 1
                hands[seat], held = hand, held | hand
                if terms.draw != UNTIL_FITS:
                    break

        on_a, on_b = hand & suit_a, hand & suit_b if a != b else 0
        luck = _next(luck)
        pick = _below(luck, popcount(on_a) + popcount(on_b))
        at_a = pick < popcount(on_a)
        tile = _nth(on_a if at_a else on_b, pick if at_a else pick - popcount(on_a))
        a, b = PIPS[lowest(tile)] - (a if at_a else b), b if at_a else a


@inner
def _next(luck: int) -> int:
    # Knuth's constants. Unsigned, because the compiler may assume that signed numbers never overflow.
    return int(np.int64(np.uint64(luck) * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)))


@inner
def _below(luck: int, limit: int) -> int:
    return (luck >> 32 & 0xFFFFFFFF) * limit >> 32


@inner
def _take(deck: Ints, undealt: int, luck: int) -> int:
    """One step of a shuffle: a random undealt tile goes to the dealt end of the deck."""
    pick, last = np.uint64(_below(luck, undealt)), np.uint64(undealt - 1)
    tile = deck[pick]
    deck[pick], deck[last] = deck[last], tile
    return int(1 << tile)


@inner
def _nth(tiles: int, n: int) -> int:
    """The `n`th of the tiles. The first steps avoid a branch, which a random `n` would mispredict."""
    for step in range(3):
        tiles &= tiles - (n > step)
    for _ in range(3, n):
        tiles &= tiles - 1
    return tiles & -tiles
