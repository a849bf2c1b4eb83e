"""Expectimax over a whole set of samples at once.

The searching seat makes one choice for all the samples that look alike to it, and the other seats answer by
the policy, each from its own hand. So nobody in the tree acts on a tile that they could not see.
"""

from __future__ import annotations

import numpy as np

from doublesix.engine.kernel.bits import below, playout_seed
from doublesix.engine.kernel.jit import compiled, inner
from doublesix.engine.kernel.moves import MOST_PLAYS
from doublesix.engine.kernel.records import Floats, Ints, Records
from doublesix.engine.kernel.rules import play
from doublesix.engine.kernel.state import BUY, NOBODY, Setup, State
from doublesix.engine.policy.player import Policy, pick, play_out, rate_moves
from doublesix.engine.search.match_table import MatchTable, worth

_ANY_MOVE = -1


class Task:
    """What one search is to do, and how far it has got."""

    seat: int
    exact: int  # follow every reply with its chance, rather than one drawn by chance
    fewest: int  # a smaller set is played out, as choosing for it would be reading its tiles
    unlikely: float  # own moves with a lower logit are not tried
    trust: float  # what a unit of an own move's logit adds to its total over a set
    swing: float  # see `chances.worth`
    limit: int  # of `policy.work`
    cut_short: int
    used: int  # of the nodes


class Node:
    """One sample at one point of the tree."""

    state: State
    weight: float
    value: float
    seed: int
    move: int
    parent: int


@compiled
def search(
    setup: Setup,
    policy: Policy,
    task: Task,
    table: MatchTable,
    states: Records[State],
    picked: Ints,
    weights: Floats,
    moves: Ints,
    rng: Ints,
    nodes: Records[Node],
    order: Ints,
    values: Floats,
    logits: Floats,
) -> None:
    """Set `values[move, n]` to what each move comes to in the nth sample picked.

    Also set the logit of each move that the policy lists.
    """
    for place in range(rate_moves(setup, states[0], policy)):
        for which in range(len(moves)):
            if moves[which] == policy.moves[place]:
                logits[which] = policy.logits[place]
    count = len(picked)
    for place in range(count):
        node = nodes[place]
        node.state, node.weight, node.seed = states[picked[place]], weights[place], playout_seed(rng)
        order[place] = place
        if not task.exact:
            shuffle_stock(setup, node.state, rng)
    task.used = count
    share = (task.limit - policy.work) // len(moves)
    for which in range(len(moves)):
        if not task.exact:
            task.limit = policy.work + share
        _expand(setup, policy, task, table, nodes, order, 0, count, moves[which])
        for place in range(count):
            values[which, place] = nodes[place].value


@inner
def shuffle_stock(setup: Setup, state: State, rng: Ints) -> None:
    """Shuffle the tiles that may yet reach a hand."""
    bottom = 0 if setup.draw == BUY else setup.reserve
    for place in range(bottom + 1, state.stock_size if setup.draw else 0):
        other = bottom + below(rng, place - bottom + 1)
        state.stock[place], state.stock[other] = state.stock[other], state.stock[place]


@inner
def _expand(
    setup: Setup,
    policy: Policy,
    task: Task,
    table: MatchTable,
    nodes: Records[Node],
    order: Ints,
    low: int,
    high: int,
    only: int,
) -> None:
    """Value the nodes at `order[low:high]`, which look alike to the searching seat."""
    first = nodes[order[low]].state
    base = task.used
    spent = policy.work > task.limit or base + high - low + MOST_PLAYS > len(nodes)
    if task.exact and spent:
        task.cut_short = 1
        return
    if first.turn == NOBODY or (only == _ANY_MOVE and not task.exact and (spent or high - low < task.fewest)):
        for place in range(low, high):
            node = nodes[order[place]]
            play_out(setup, node.state, policy, node.seed, task.seat)
            node.value = worth(setup, node.state, setup.side[task.seat], task.swing, table)
        return

    choosing = first.turn == task.seat and only == _ANY_MOVE
    best = -np.inf
    for option in range(rate_moves(setup, first, policy) if choosing else 1):
        move, total = only, 0.0
        if choosing:
            if option:
                rate_moves(setup, first, policy)
            if policy.logits[option] < task.unlikely:
                continue
            move, total = policy.moves[option], task.trust * policy.logits[option]
        for place in range(low, high):
            _add_children(setup, policy, task, nodes, order, order[place], move)
        start, end = base, task.used
        while start < end and not task.cut_short:
            stop = _gather_alike(task.seat, nodes, order, start, end)
            # numba caches a recursive function safely only if no argument of the call is a constant.
            _expand(setup, policy, task, table, nodes, order, start, stop, min(only, _ANY_MOVE))
            start = stop
        task.used = base
        if task.cut_short:
            return

        for child in range(base, end):
            total += nodes[child].weight * nodes[child].value
        if total > best:
            best = total
            for place in range(low, high):
                nodes[order[place]].value = 0.0
            for child in range(base, end):
                parent = nodes[nodes[child].parent]
                parent.value += nodes[child].value * nodes[child].weight / parent.weight


@inner
def _add_children(
    setup: Setup, policy: Policy, task: Task, nodes: Records[Node], order: Ints, parent: int, move: int
) -> None:
    """Follow a node by the move given or, with none, by the policy's answers."""
    node = nodes[parent]
    first, last = 0, 1
    if move == _ANY_MOVE:
        last = rate_moves(setup, node.state, policy)
        if not task.exact:
            first = pick(node.state, policy, last, node.seed)
            last = first + 1
    if task.used + last - first > len(nodes):
        task.cut_short = 1
        return
    for place in range(first, last):
        order[task.used], nodes[task.used] = task.used, node
        child = nodes[task.used]
        child.parent, child.move = parent, policy.moves[place] if move == _ANY_MOVE else move
        if task.exact and move == _ANY_MOVE:
            child.weight = max(node.weight * policy.chances[place], 1e-300)
        play(setup, child.state, child.move)
        task.used += 1
    policy.work += 1


@inner
def _gather_alike(seat: int, nodes: Records[Node], order: Ints, start: int, end: int) -> int:
    """Bring the nodes that look like the one at `start` up behind it, and return where they stop."""
    first = nodes[order[start]]
    turn = first.state.turn
    stop = start + 1
    for place in range(start + 1, end):
        node = nodes[order[place]]
        if node.state.turn == turn and (
            turn == NOBODY
            or (
                node.move == first.move
                and node.state.hands[seat] == first.state.hands[seat]
                and node.state.bonus == first.state.bonus
            )
        ):
            order[place], order[stop] = order[stop], order[place]
            stop += 1
    return stop
