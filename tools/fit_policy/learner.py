"""The network's gradient, and the optimiser that follows it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from doublesix.engine.kernel.records import Floats
from doublesix.engine.policy.network import INPUTS, SHAPES

Layers: TypeAlias = list[Floats]
"""Weights as `network_of` takes them, or a gradient of them."""

_DRIFT, _ENERGY = 0.1, 0.01
"""How quickly the running means of the gradient and of its square forget."""
_TURN_EVERY = 50
_AVERAGED = 8
"""The weights that are used are the mean of about the last eighth of the steps."""


class Pass:
    """The network run on some rows of inputs."""

    def __init__(self, layers: Layers, inputs: Floats) -> None:
        self._layers, self._values = layers, [inputs]
        for weights in layers[:-1]:
            sums = self._values[-1] @ weights[:-1]
            sums += weights[-1]
            self._values.append(np.maximum(sums, 0, out=sums))
        self.logits: Floats = self._values[-1] @ layers[-1][:, 0]

    def gradient(self, push: Floats) -> Layers:
        """Of the sum of the logits, each weighted by its push."""
        back, slopes = push[:, None], []
        for depth in reversed(range(len(self._layers))):
            values, weights = self._values[depth], self._layers[depth]
            slope = values.T @ back
            slopes.append(slope if len(slope) == len(weights) else np.vstack([slope, back.sum(0)]))
            if depth:
                back = (back @ weights[: values.shape[1]].T) * (values > 0)
        return slopes[::-1]


class Learner:
    """Climbs a gradient by SOAP (Vyas and others, 2024): Adam, along the axes on which the gradient varies.

    It learns on standardised inputs, and that scaling is folded into the layers that it gives out.
    """

    def __init__(self, arrays: dict[str, Floats]) -> None:
        self.arrays = arrays
        """All of its state, to be saved and given to another."""

    @classmethod
    def begin(cls, inputs: Floats, layers: Layers | None, generator: np.random.Generator) -> Learner:
        """From these layers or from random ones, given a fair sample of the inputs."""
        used = np.flatnonzero(inputs.std(0, dtype=float) > 0)
        centre, spread = inputs.mean(0), np.maximum(inputs.std(0), 0.1)
        # Standardised weights times this are the layer that takes the inputs as they are.
        folding = np.zeros((INPUTS + 1, len(used) + 1), np.float32)
        folding[used, range(len(used))] = 1 / spread[used]
        folding[-1] = [*(-centre / spread)[used], 1]
        if layers is None:
            shapes = [(len(used) + 1, SHAPES[0][1]), *SHAPES[1:]]
            layers = [generator.normal(0, shape[0] ** -0.5, shape) for shape in shapes]
        else:
            first = layers[0]
            biases = first[-1] + centre @ first[:-1]
            layers = [np.vstack([first[used] * spread[used, None], biases]), *layers[1:]]
        arrays: dict[str, Floats] = {"folding": folding, "steps": np.zeros(())}
        for depth, weights in enumerate(layers):
            rows, columns = weights.shape
            start = {
                **dict.fromkeys(("weights", "mean"), weights),
                **dict.fromkeys(("drift", "energy"), np.zeros_like(weights)),
                "rows": np.zeros((rows, rows)),
                "columns": np.zeros((columns, columns)),
                "row_axes": np.eye(rows),
                "column_axes": np.eye(columns),
            }
            arrays |= {f"{name}{depth}": np.array(array, np.float32) for name, array in start.items()}
        return cls(arrays)

    @property
    def steps(self) -> int:
        return int(self.arrays["steps"])

    def layers(self, *, averaged: bool = False) -> Layers:
        name = "mean" if averaged else "weights"
        first, *others = (self.arrays[f"{name}{depth}"] for depth in range(len(SHAPES)))
        return [self.arrays["folding"] @ first, *(weights.copy() for weights in others)]

    def step(self, slopes: Sequence[Floats], rate: float) -> None:
        self.arrays["steps"] += 1
        for depth, slope in enumerate([self.arrays["folding"].T @ slopes[0], *slopes[1:]]):
            names = "weights", "mean", "drift", "energy", "rows", "columns", "row_axes", "column_axes"
            self._step_layer(slope, rate, *(self.arrays[f"{name}{depth}"] for name in names))

    def _step_layer(self, slope: Floats, rate: float, *state: Floats) -> None:
        weights, mean, drift, energy, rows, columns, row_axes, column_axes = state
        steps = self.steps
        rows += _ENERGY * (slope @ slope.T - rows)
        columns += _ENERGY * (slope.T @ slope - columns)
        if steps % _TURN_EVERY == 1:
            for axes, scatter in ((row_axes, rows), (column_axes, columns)):
                axes[:] = np.linalg.eigh(scatter.astype(float))[1]
        drift += _DRIFT * (slope - drift)
        energy += _ENERGY * ((row_axes.T @ slope @ column_axes) ** 2 - energy)
        size = np.sqrt(energy / (1 - (1 - _ENERGY) ** steps))
        # Units that never fire have no gradient, and rounding errors must not pass for one.
        turned = (row_axes.T @ drift @ column_axes) / (size + 1e-3 * size.mean() + 1e-12)
        weights += rate * (row_axes @ turned @ column_axes.T)
        mean += _AVERAGED / (steps + _AVERAGED - 1) * (weights - mean)
