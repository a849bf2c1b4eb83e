"""What the next tile could score by the ends."""

from __future__ import annotations

from doublesix.engine.kernel import earning, goal
from doublesix.engine.kernel.bits import DOUBLES, SUIT, popcount
from doublesix.engine.kernel.jit import inner, keep_small
from doublesix.engine.kernel.state import DOUBLE, HALVES, Setup, State


@inner
def scoring_replies(setup: Setup, after: State, side: int, among: int) -> tuple[int, int, int]:
    """Of a side's replies from among some tiles: how many tiles score, the best score, and the total."""
    return _to_a_multiple(setup, after, among) if setup.multiple else _on_two_ends(setup, after, side, among)


@inner
def _to_a_multiple(setup: Setup, after: State, among: int) -> tuple[int, int, int]:
    count = scorers = best = total = 0
    for end in range(after.ends):
        count += after.numbers[end] * HALVES[after.kinds[end]]
    for end in range(after.ends):
        number = after.numbers[end]
        others = count - number * HALVES[after.kinds[end]]
        facing = -others % setup.multiple
        while facing <= max(setup.top, 2 * number):
            tiles = SUIT[number] & SUIT[facing] if facing <= setup.top and facing != number else 0
            if facing == 2 * number:
                tiles |= SUIT[number] & DOUBLES
            tiles &= among
            scorers |= tiles
            best = max(best, (others + facing) * (tiles != 0))
            total += popcount(tiles) * (others + facing)
            facing += setup.multiple
    return popcount(scorers), best, total


@inner
def _on_two_ends(setup: Setup, after: State, side: int, among: int) -> tuple[int, int, int]:
    keep_small()
    scorers = best = total = 0
    for end in range(2):
        number, other, kind = after.numbers[end], after.numbers[1 - end], after.kinds[1 - end]
        for facing in range(setup.top + 1):
            double = facing == number
            tile = SUIT[number] & (DOUBLES if double else SUIT[facing])
            if tile & among:
                count = other * HALVES[kind] + (facing << double)
                points = earning.for_two_ends(setup, count, facing == other, double or kind == DOUBLE)
                points = goal.counted(setup, after, side, points)
                scorers |= tile * (points > 0)
                best = max(best, points)
                total += points
    return popcount(scorers), best, total
