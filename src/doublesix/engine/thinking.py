"""Spends a budget of work on the moves of one view."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from doublesix.engine.beliefs import Worlds, imagine, mind_for
from doublesix.engine.expectimax import NODE, PLAN, search
from doublesix.engine.jit import Ints
from doublesix.engine.state import MOST_PLAYS, code_of
from doublesix.game.moves import Move
from doublesix.game.view import View

WORK = 250_000
"""The moves that may be listed at a budget of 1."""
BELIEF_SHARE = 0.25
EXACT_SHARE = 0.3
MOST_WORLDS = 30_000
FEWEST_ALIKE = 48
UNLIKELY = 0.002
"""Below 1 / MOST_PLAYS, so that some move is always tried."""
HOPELESS = 3.0
"""A move this many standard errors behind the best is dropped."""


class Verdict(NamedTuple):
    moves: list[Move]
    values: Any
    covariance: Any
    """Of the values' sampling errors."""
    exact: bool

    def errors_from(self, place: int) -> Any:
        """The standard error of each value's difference from one of them."""
        variances = self.covariance.diagonal()
        return np.sqrt(np.maximum(variances + variances[place] - 2 * self.covariance[place], 0))


def think(
    view: View,
    moves: Sequence[Move],
    chance: np.random.Generator,
    budget: float,
    *,
    swing: float = 0.0,
    best_only: bool = False,
    to_target: bool = True,
) -> Verdict:
    """Value the moves. With `best_only`, those that fall clearly behind are left out."""
    work = int(WORK * budget)
    thinker = _Thinker(view, chance, work, swing)
    if not to_target:
        thinker.worlds.terms["target"] = 0
    moves = list(moves)
    if thinker.worlds.complete and (exact := thinker.exactly(moves, int(work * EXACT_SHARE))):
        return exact

    values, sources = np.empty((len(moves), 0)), np.empty(0, np.int64)
    count = min(max(work // (600 * len(moves)), 8), 200)
    while True:
        before = thinker.spent
        picked = thinker.worlds.picked(count, chance)
        values = np.hstack([values, thinker.by_sample(moves, picked, max(work - before, 0) * 2)])
        sources = np.concatenate([sources, picked])
        cost = (thinker.spent - before) / len(moves)
        verdict = _verdict(moves, values, None if thinker.worlds.complete else sources)
        if best_only and len(sources) >= 30:
            best = int(verdict.values.argmax())
            behind = verdict.values[best] - verdict.values
            hopeful = behind <= HOPELESS * verdict.errors_from(best)
            moves, values = [move for move, kept in zip(moves, hopeful, strict=True) if kept], values[hopeful]
        # A larger set is searched deeper, so its cost grows a little faster than its size.
        growth = (max(work - thinker.spent, 0) / (cost * len(moves))) ** 0.85
        if (best_only and len(moves) == 1) or growth < 0.7 or len(sources) >= MOST_WORLDS * max(budget, 1):
            return _verdict(moves, values, None if thinker.worlds.complete else sources)
        count = min(int(count * (growth if growth < 8 else 3)), MOST_WORLDS)


def _verdict(moves: list[Move], values: Any, sources: Ints | None) -> Verdict:
    """Results from copies of one sampled world count as one observation."""
    means = values.mean(1)
    gaps = values - means[:, None]
    if sources is not None:
        _, which = np.unique(sources, return_inverse=True)
        gaps = np.array([np.bincount(which, row) for row in gaps])
    observations = gaps.shape[1]
    covariance = np.einsum("an,bn->ab", gaps, gaps) / values.shape[1] ** 2
    return Verdict(moves, means, covariance * observations / max(observations - 1, 1), False)


class _Thinker:
    def __init__(self, view: View, chance: np.random.Generator, work: int, swing: float) -> None:
        self._mind = mind_for(view)
        self._rng = chance.integers(2**62, size=1)
        self._seat, self._swing = view.seat, swing
        choices = sum(event.seat != view.seat and event.kind in ("lead", "play") for event in view.events)
        moves_a_choice = max(3, view.rules.hand_size * len(view.ends) // 5)
        count = int(work * BELIEF_SHARE / (8 + choices * moves_a_choice))
        self.worlds: Worlds = imagine(view, min(max(count, 50), MOST_WORLDS), chance, self._mind)

    @property
    def spent(self) -> int:
        return int(self._mind["work"])

    def exactly(self, moves: list[Move], work: int) -> Verdict | None:
        """The values over every world and every reply, unless that takes more work."""
        weights = self.worlds.weights
        plan = self._plan(work)
        plan["exact"] = 1
        values = self._search(plan, moves, np.arange(len(weights)), weights)
        if plan["cut_short"]:
            return None
        return Verdict(moves, (values * weights).sum(1), np.zeros((len(moves), len(moves))), True)

    def by_sample(self, moves: list[Move], picked: Ints, work: int) -> Any:
        plan = self._plan(work)
        plan["fewest"], plan["unlikely"] = FEWEST_ALIKE, UNLIKELY
        return self._search(plan, moves, picked, np.ones(len(picked)))

    def _plan(self, work: int) -> Any:
        plan = np.zeros(1, PLAN)[0]
        plan["seat"], plan["swing"], plan["limit"] = self._seat, self._swing, self.spent + work
        return plan

    def _search(self, plan: Any, moves: list[Move], picked: Ints, weights: Any) -> Any:
        room = 10 * (len(picked) + MOST_PLAYS)
        codes = np.array([code_of(move) for move in moves], np.int64)
        values = np.empty((len(moves), len(picked)))
        terms, states = self.worlds.terms, self.worlds.states
        pool, order = np.empty(room, NODE), np.empty(room, np.int64)
        search(terms, self._mind, plan, states, picked, weights, codes, self._rng, pool, order, values)
        return values
