"""One set of weights on its way: the steps that it takes, its checkpoint and its learning curve.

At a choice in a self-play round, every likely move is played out. The network then follows the policy
gradient of those results, with a reward for keeping its options open.
"""

from __future__ import annotations

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from doublesix.engine.kernel.records import Floats
from doublesix.engine.policy.network import SHAPES, network_of
from doublesix.game.rules import Rules
from tools.fit_policy.learner import Layers, Learner, Pass
from tools.fit_policy.self_play import Table

RATE = 0.01
RATE_STEPS = 1000
"""Beyond about so many steps, the rate falls as one over their square root."""
SOFTNESS = 0.03
"""A move worse by this share of a round's standard deviation ends up e times less likely."""
SOFTER_STEPS = 3000
"""Over about so many steps, the softness comes down from three times that."""
HEAD_START = 7000
"""Weights that were fitted before join both of those schedules at this step."""


class Point(NamedTuple):
    """Of the learning curve. Leads are net points a round by the policy alone, with no search."""

    minutes: float
    steps: float
    over_greedy: float
    over_half: float
    """Over the weights that had half as many steps, or as near as were kept."""
    error: float
    """Half the width of that lead's 95% interval."""


class Fit:
    def __init__(self, games: Sequence[Rules], arrays: dict[str, Any]) -> None:
        self._tables, self._arrays = [Table(rules) for rules in games], arrays
        self.learner = Learner(arrays)

    @classmethod
    def begin(cls, games: Sequence[Rules], layers: Layers | None = None, seed: int = 0) -> Fit:
        generator, network = np.random.default_rng(seed), layers and network_of(*layers)
        tables = [Table(rules) for rules in games]
        sample = [table.choices(network or None, generator) for table in tables for _ in range(8)]
        learner = Learner.begin(np.concatenate([each.inputs for each in sample]), layers, generator)
        arrays: dict[str, Any] = learner.arrays
        arrays["deviations"] = np.array([each.results.std() for each in sample]).reshape(-1, 8).mean(1)
        arrays |= {
            "seed": np.array(seed),
            "seconds": np.zeros(()),
            "curve": np.zeros((1, len(Point._fields))),
        }
        arrays["head_start"] = np.array(HEAD_START if layers else 0)
        arrays |= {f"kept{depth}": weights[None] for depth, weights in enumerate(learner.layers())}
        return cls(games, arrays)

    @classmethod
    def load(cls, games: Sequence[Rules], file: Path) -> Fit:
        with np.load(file) as stored:
            return cls(games, dict(stored))

    def save(self, file: Path) -> None:
        save(file, self._arrays)

    @property
    def minutes(self) -> float:
        """Of processor time, over all cores and all runs."""
        return float(self._arrays["seconds"]) / 60

    @property
    def curve(self) -> list[Point]:
        return [Point(*row) for row in self._arrays["curve"][1:].tolist()]

    def step(self, pool: ThreadPoolExecutor, batches: int) -> None:
        """Learn from so many batches. The same number always gives the same weights."""
        started, steps, layers = time.process_time(), self.learner.steps, self.learner.layers()
        network = network_of(*layers)
        age = steps + int(self._arrays["head_start"])
        softness = SOFTNESS * (1 + 2 / (1 + (age / SOFTER_STEPS) ** 2))

        def slopes(batch: int) -> Layers:
            which = (steps * batches + batch) % len(self._tables)
            generator = np.random.default_rng([int(self._arrays["seed"]), steps, batch])
            inputs, results, chances, starts = self._tables[which].choices(network, generator)
            run = Pass(layers, inputs)
            worth = results / self._arrays["deviations"][which] - softness * run.logits
            expected = np.add.reduceat(chances * worth, starts) / np.add.reduceat(chances, starts)
            return run.gradient(chances * (worth - np.repeat(expected, np.diff(starts, append=len(worth)))))

        total = [np.sum(parts, 0) for parts in zip(*pool.map(slopes, range(batches)), strict=True)]
        self.learner.step(total, RATE * min(1, (steps + 1) / 100) / (1 + age / RATE_STEPS) ** 0.5)
        self._arrays["seconds"] += time.process_time() - started

    def measure(self, deals: int) -> Point:
        """Add a point to the curve."""
        arrays, layers, steps = self._arrays, self.learner.layers(averaged=True), self.learner.steps
        half = np.abs(arrays["curve"][:, 1] - steps / 2).argmin()
        now, then = network_of(*layers), network_of(*(arrays[f"kept{at}"][half] for at in range(len(SHAPES))))

        def leads(greedy: bool) -> Floats:
            each = deals // len(self._tables)
            return np.concatenate([table.duel(now, None if greedy else then, each) for table in self._tables])

        gains = leads(False)
        point = Point(self.minutes, steps, leads(True).mean(), gains.mean(), 1.96 * gains.std() / deals**0.5)
        arrays["curve"] = np.vstack([arrays["curve"], point])
        for depth, weights in enumerate(layers):
            arrays[f"kept{depth}"] = np.concatenate([arrays[f"kept{depth}"], weights[None]])
        return point


def save(file: Path, arrays: dict[str, Any]) -> None:
    """A run that is killed meanwhile leaves the earlier file whole."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_suffix(".partial.npz")
    np.savez_compressed(partial, **arrays)
    partial.replace(file)
