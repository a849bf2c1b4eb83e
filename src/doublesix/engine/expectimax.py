"""Expectimax over a whole set of worlds at once.

The searching seat makes one choice for all the worlds that look alike to it, and the other seats answer by
the policy, each from its own hand. So nobody in the tree acts on a tile that they could not see.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from doublesix.engine.bits import below, random_bits
from doublesix.engine.jit import Ints, inner, kernel
from doublesix.engine.policy import Mind, consider, net_points, pick, play_out
from doublesix.engine.rules import play
from doublesix.engine.state import BUY, MOST_PLAYS, NOBODY, STATE, State, States, Terms

PLAN = np.dtype(
    [
        ("seat", np.int64),
        ("exact", np.int64),  # follow every reply with its chance, rather than one drawn by chance
        ("fewest", np.int64),  # a smaller set is played out, as choosing for it would be reading its tiles
        ("unlikely", np.float64),  # own moves to which the policy gives less chance are not tried
        ("swing", np.float64),  # see `worth`
        ("limit", np.int64),  # of `mind.work`
        ("cut_short", np.int64),
        ("used", np.int64),  # of the pool
    ],
    align=True,
)
NODE = np.dtype(
    [
        ("state", STATE),
        ("weight", np.float64),
        ("value", np.float64),
        ("luck", np.int64),
        ("move", np.int64),
        ("parent", np.int64),
    ],
    align=True,
)
"""One world at one point of the tree."""
_ANY_MOVE = -1
_STEEPNESS = 2.4
"""The logistic curve that follows the normal one, 1.7, times the square root of 2."""


@kernel
def search(
    terms: Terms,
    mind: Mind,
    plan: Any,
    states: States,
    picked: Ints,
    weights: Any,
    moves: Ints,
    rng: Ints,
    pool: Any,
    order: Ints,
    values: Any,
) -> None:
    """Set `values[move, n]` to what each move comes to in the nth world picked."""
    count = len(picked)
    for place in range(count):
        node = pool[place]
        node.state, node.weight, node.luck = states[picked[place]], weights[place], random_bits(rng) << 24
        order[place] = place
        if not plan.exact:
            shuffle_stock(terms, node.state, rng)
    plan.used = count
    share = (plan.limit - mind.work) // len(moves)
    for which in range(len(moves)):
        if not plan.exact:
            plan.limit = mind.work + share
        _expand(terms, mind, plan, pool, order, 0, count, moves[which])
        for place in range(count):
            values[which, place] = pool[place].value


@inner
def shuffle_stock(terms: Terms, state: State, rng: Ints) -> None:
    """Shuffle the tiles that may yet reach a hand."""
    bottom = 0 if terms.draw == BUY else terms.reserve
    for place in range(bottom + 1, state.stock_size if terms.draw else 0):
        other = bottom + below(rng, place - bottom + 1)
        state.stock[place], state.stock[other] = state.stock[other], state.stock[place]


@inner
def _expand(
    terms: Terms, mind: Mind, plan: Any, pool: Any, order: Ints, low: int, high: int, only: int
) -> None:
    """Value the nodes at `order[low:high]`, which look alike to the searching seat."""
    first = pool[order[low]].state
    base = plan.used
    spent = mind.work > plan.limit or base + high - low + MOST_PLAYS > len(pool)
    if plan.exact and spent:
        plan.cut_short = 1
        return
    if first.turn == NOBODY or (only == _ANY_MOVE and not plan.exact and (spent or high - low < plan.fewest)):
        for place in range(low, high):
            node = pool[order[place]]
            play_out(terms, node.state, mind, node.luck, plan.seat)
            node.value = worth(terms, node.state, terms.side[plan.seat], plan.swing)
        return

    choosing = first.turn == plan.seat and only == _ANY_MOVE
    best = -np.inf
    for option in range(consider(terms, first, mind) if choosing else 1):
        move = only
        if choosing:
            if option:
                consider(terms, first, mind)
            if mind.odds[option] < plan.unlikely:
                continue
            move = mind.moves[option]
        for place in range(low, high):
            _add_children(terms, mind, plan, pool, order, order[place], move)
        start, end = base, plan.used
        while start < end and not plan.cut_short:
            stop = _gather_alike(terms, plan.seat, pool, order, start, end)
            # numba caches a recursive function safely only if no argument of the call is a constant.
            _expand(terms, mind, plan, pool, order, start, stop, min(only, _ANY_MOVE))
            start = stop
        plan.used = base
        if plan.cut_short:
            return

        total = 0.0
        for child in range(base, end):
            total += pool[child].weight * pool[child].value
        if total > best:
            best = total
            for place in range(low, high):
                pool[order[place]].value = 0.0
            for child in range(base, end):
                parent = pool[pool[child].parent]
                parent.value += pool[child].value * pool[child].weight / parent.weight


@inner
def _add_children(
    terms: Terms, mind: Mind, plan: Any, pool: Any, order: Ints, parent: int, move: int
) -> None:
    """Follow a node by the move given or, with none, by the policy's answers."""
    node = pool[parent]
    first, last = 0, 1
    if move == _ANY_MOVE:
        last = consider(terms, node.state, mind)
        if not plan.exact:
            first = pick(node.state, mind, last, node.luck)
            last = first + 1
    if plan.used + last - first > len(pool):
        plan.cut_short = 1
        return
    for place in range(first, last):
        order[plan.used], pool[plan.used] = plan.used, node
        child = pool[plan.used]
        child.parent, child.move = parent, mind.moves[place] if move == _ANY_MOVE else move
        if plan.exact and move == _ANY_MOVE:
            child.weight = max(node.weight * mind.odds[place], 1e-300)
        play(terms, child.state, child.move)
        plan.used += 1
    mind.work += 1


@inner
def _gather_alike(terms: Terms, seat: int, pool: Any, order: Ints, start: int, end: int) -> int:
    """Bring the nodes that look like the one at `start` up behind it, and return where they stop."""
    first = pool[order[start]]
    turn = first.state.turn
    stop = start + 1
    for place in range(start + 1, end):
        node = pool[order[place]]
        if node.state.turn == turn and (
            turn == NOBODY
            or (
                node.move == first.move
                and node.state.hands[seat] == first.state.hands[seat]
                and node.state.points[terms.side[turn]] == first.state.points[terms.side[turn]]
            )
        ):
            order[place], order[stop] = order[stop], order[place]
            stop += 1
    return stop


@inner
def worth(terms: Terms, state: State, side: int, swing: float) -> float:
    """A finished round's net points or, given a `swing`, the chance of going on to win the match."""
    points = net_points(terms, state, side)
    # Points still break ties, so that a match already won or lost is played out sensibly.
    return _match_chance(terms, state, side, swing) + points * 1e-9 if swing else points


@inner
def _match_chance(terms: Terms, state: State, side: int, swing: float) -> float:
    """Scores move like a random walk whose steps are about `swing`.

    So a side's strength goes with the square root of what it still needs. With chips, `swing` is how
    far the rounds to come may move them.
    """
    mine = terms.scores[side] + state.points[side]
    if terms.target and mine >= terms.target:
        return 1.0
    rivals = 0.0
    for other in range(terms.sides):
        theirs = terms.scores[other] + state.points[other]
        if not terms.target:
            lead = (theirs - mine) / swing
        elif theirs >= terms.target:
            return 0.0
        else:
            lead = math.sqrt(1 + (terms.target - mine) / swing) - math.sqrt(
                1 + (terms.target - theirs) / swing
            )
        rivals += math.exp(min(_STEEPNESS * lead, 500.0))
    return 1 / rivals
