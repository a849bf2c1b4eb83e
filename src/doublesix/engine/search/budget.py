"""Spends a budget of work on the moves of one view."""

from __future__ import annotations

from collections.abc import Sequence
from math import comb

import numpy as np

from doublesix.engine.answers import Estimates
from doublesix.engine.beliefs.sampling import expected_policy, sample_states
from doublesix.engine.kernel import goal, records
from doublesix.engine.kernel.encoding import codes_of
from doublesix.engine.kernel.moves import MOST_PLAYS
from doublesix.engine.kernel.records import Floats, Ints
from doublesix.engine.policy.player import Policy
from doublesix.engine.search import choosing
from doublesix.engine.search.expectimax import Node, Task, search
from doublesix.engine.search.match_table import NO_TABLE, table_for
from doublesix.game.moves import Move
from doublesix.game.view import View

WORK = 200_000
"""The moves that may be listed at a budget of 1, in a game of two."""
A_FURTHER_SEAT = 0.18
"""How much longer a move takes to rate for the third seat, and again for the fourth."""
FOR_A_CLOSE_CHOICE = 2
"""A search for the best move alone mostly ends early, so it may do this many times that."""
BELIEF_SHARE = 0.25
EXACT_SHARE = 0.3
FIRST_SAMPLES, MOST_SAMPLES = 120, 30_000
FEWEST_ALIKE = 48
UNLIKELY = -6.0
TRUST = 5.0
"""In a choice further down the tree, a unit of logit counts as so many standard deviations of one sample."""


def value_moves(
    view: View,
    moves: Sequence[Move],
    generator: np.random.Generator,
    budget: float,
    *,
    swing: float = 0.0,
    best_only: bool = False,
    to_target: bool = True,
    policy: Policy | None = None,
) -> Estimates:
    """Value the moves, with the others playing by `policy` or else as they are usually expected to.

    With `best_only`, those that fall clearly behind are left out, and the policy has a say in close choices.
    """
    usual = int(WORK * budget / (1 + A_FURTHER_SEAT * (min(view.rules.players, 4) - 2)))
    work = usual * FOR_A_CLOSE_CHOICE if best_only else usual
    policy = expected_policy(view) if policy is None else policy
    searcher = _Searcher(view, policy, generator, usual, swing)
    if not to_target:
        goal.ignore_the_match(searcher.samples.setup)
    moves = list(moves)
    if searcher.samples.complete and (exact := searcher.exactly(moves, int(work * EXACT_SHARE))):
        return exact

    values, sources = np.empty((len(moves), 0)), np.empty(0, np.int64)
    count, spread = min(max(work // (600 * len(moves)), 8), FIRST_SAMPLES), None
    while True:
        before = searcher.spent
        picked = searcher.samples.picked(count, generator)
        found, logits = searcher.by_sample(moves, picked, max(work - before, 0) * 2, spread)
        values, sources = np.hstack([values, found]), np.concatenate([sources, picked])
        cost, spread = (searcher.spent - before) / len(moves), float(values.std(1).mean())
        estimates = _estimates(moves, values, None if searcher.samples.complete else sources)
        if best_only:
            estimates = choosing.with_prior(estimates, logits, spread)
        if best_only and len(sources) >= 30:
            hopeful = choosing.hopeful(estimates, spread)
            moves, values = [move for move, kept in zip(moves, hopeful, strict=True) if kept], values[hopeful]
        # A larger set is searched deeper, so its cost grows a little faster than its size.
        growth = (max(work - searcher.spent, 0) / (cost * len(moves))) ** 0.85
        if (best_only and len(moves) == 1) or growth < 0.7 or len(sources) >= MOST_SAMPLES * max(budget, 1):
            return estimates
        count = min(int(count * (growth if growth < 6 else 2.5)), MOST_SAMPLES)


def _estimates(moves: list[Move], values: Floats, sources: Ints | None) -> Estimates:
    """Results from copies of one sample count as one observation."""
    means = values.mean(1)
    gaps = values - means[:, None]
    if sources is not None:
        _, which = np.unique(sources, return_inverse=True)
        gaps = np.array([np.bincount(which, row) for row in gaps])
    observations = gaps.shape[1]
    covariance = np.einsum("an,bn->ab", gaps, gaps) / values.shape[1] ** 2
    return Estimates(moves, means, covariance * observations / max(observations - 1, 1), False)


def _deals_to_weigh(view: View, work: int) -> int:
    """Each of the others' choices makes the weights less even, so that more deals are needed."""
    choices = sum(event.seat != view.seat and event.kind in ("lead", "play") for event in view.events)
    moves_a_choice, share = max(3, view.rules.hand_size * len(view.ends) // 5), work * BELIEF_SHARE
    # Most deals are dropped after a few choices, and no hand is rated twice at one choice.
    hands = max(
        comb(len(view.unseen), size) for seat, size in enumerate(view.hand_sizes) if seat != view.seat
    )
    affordable = max(share / (3 + min(choices, 5) * moves_a_choice), (share - hands * choices * 2) / 3)
    return int(min(max(min(affordable, work / 50 * 1.5**choices), 50), MOST_SAMPLES))


class _Searcher:
    def __init__(
        self, view: View, policy: Policy, generator: np.random.Generator, work: int, swing: float
    ) -> None:
        self._policy = policy
        self._rng = generator.integers(2**62, size=1)
        assert view.seat is not None
        self._seat, self._swing = view.seat, swing
        self._table = table_for(view.rules) if swing else NO_TABLE
        self._tiles_held = sum(view.hand_sizes)
        self.samples = sample_states(view, _deals_to_weigh(view, work), generator, policy, thin=True)

    @property
    def spent(self) -> int:
        return int(self._policy.work)

    def exactly(self, moves: list[Move], work: int) -> Estimates | None:
        """The values over every sample and every reply, unless that takes more work."""
        weights = self.samples.weights
        if len(weights) * len(moves) * self._tiles_held > work:  # Too many to be worth trying.
            return None
        task = self._task(work)
        task.exact, task.unlikely = 1, -np.inf
        values, _ = self._search(task, moves, np.arange(len(weights)), weights)
        if task.cut_short:
            return None
        return Estimates(moves, (values * weights).sum(1), np.zeros((len(moves), len(moves))), True)

    def by_sample(
        self, moves: list[Move], picked: Ints, work: int, spread: float | None
    ) -> tuple[Floats, Floats]:
        """Until the `spread` of the results is known, every later move is the policy's."""
        task = self._task(work)
        task.fewest = len(picked) + 1 if spread is None else FEWEST_ALIKE
        task.unlikely, task.trust = UNLIKELY, TRUST * (spread or 0)
        return self._search(task, moves, picked, np.ones(len(picked)))

    def _task(self, work: int) -> Task:
        task = records.new(Task)
        task.seat, task.swing, task.limit = self._seat, self._swing, self.spent + work
        return task

    def _search(self, task: Task, moves: list[Move], picked: Ints, weights: Floats) -> tuple[Floats, Floats]:
        """Each move's value in each sample, and its logit: NaN where the policy does not list it."""
        room = 10 * (len(picked) + MOST_PLAYS)
        codes = codes_of(moves)
        values, logits = np.empty((len(moves), len(picked))), np.full(len(moves), np.nan)
        nodes, order = records.empty(Node, room), np.empty(room, np.int64)
        question = self.samples.setup, self._policy, task, self._table, self.samples.states
        search(*question, picked, weights, codes, self._rng, nodes, order, values, logits)
        return values, logits
