"""The small neural network that rates a move."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from doublesix.engine.kernel import records
from doublesix.engine.kernel.records import Floats, Ints

INPUTS = 120
WIDE, NARROW = 64, 16
"""The units in the two hidden layers."""
SHAPES = (INPUTS + 1, WIDE), (WIDE + 1, NARROW), (NARROW, 1)
"""Of each layer's weights: a row for each of its inputs, and in a hidden layer one more for the biases."""

_SINGLE, _INDEX = ir.FloatType(), ir.IntType(32)
_STEP = 4
"""So many inputs are added up apart from the running sums, so that the processor can overlap the steps."""


class Network:
    first: Annotated[Floats, np.float32, SHAPES[0]]
    second: Annotated[Floats, np.float32, SHAPES[1]]
    last: Annotated[Floats, np.float32, SHAPES[2]]
    # A game of two has no partner and Block has no stock, so many inputs have no weight and are skipped.
    order: Annotated[Ints, np.int32, INPUTS]  # the inputs, those with some weight first
    steps: int  # how many `_STEP`s of them have any


def network_of(first: Floats, second: Floats, last: Floats) -> Network:
    network, unused = records.new(Network), ~first[:INPUTS].any(1)
    network.first[:], network.second[:], network.last[:] = first, second, last
    network.order[:] = np.argsort(unused, kind="stable")
    network.steps = -(-(INPUTS - int(unused.sum())) // _STEP)
    return network


def _logit(_context: Any, inputs: Any, copy: Any, network: Any) -> Any:
    """`logit(inputs, copy, network)` runs the network on a tuple of numbers, which it also puts in `copy`.

    It is written as vector instructions because numba would not keep the hidden units in registers.
    """
    assert len(inputs) == INPUTS
    assert INPUTS % _STEP == WIDE % _STEP == 0

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        def field(name: str, kind: Any) -> Any:
            return cgutils.get_record_member(builder, args[2], network.offset(name), kind)

        values = context.make_array(copy)(context, builder, args[1]).data
        for place, kind in enumerate(inputs):
            value = context.cast(builder, builder.extract_value(args[0], place), kind, types.float32)
            builder.store(value, builder.gep(values, [_INDEX(place)]))

        order, steps = field("order", _INDEX), builder.load(field("steps", ir.IntType(64)))
        wide = _layer(builder, values, field("first", _SINGLE), SHAPES[0], steps, order)
        hidden = builder.bitcast(cgutils.alloca_once_value(builder, wide), _SINGLE.as_pointer())
        narrow = _layer(builder, hidden, field("second", _SINGLE), SHAPES[1], steps.type(WIDE // _STEP), None)
        products = builder.fmul(narrow, _row(builder, field("last", _SINGLE), NARROW, _INDEX(0)))
        while half := products.type.count // 2:
            halves = (_lanes(builder, products, range(start, start + half)) for start in (0, half))
            products = builder.fadd(*halves)
        return builder.extract_element(products, _INDEX(0))

    return types.float32(inputs, copy, network), generate


def _layer(builder: Any, values: Any, weights: Any, shape: tuple[int, int], steps: Any, order: Any) -> Any:
    """The units' outputs as one vector: the biases and each value times its row, or 0 if that is more."""
    biases, units = _INDEX(shape[0] - 1), shape[1]
    zeros = ir.VectorType(_SINGLE, units)([0.0] * units)
    sums = cgutils.alloca_once_value(builder, _row(builder, weights, units, biases))
    with cgutils.for_range(builder, steps) as loop:
        part = None
        for within in range(_STEP):
            place = builder.add(builder.mul(builder.trunc(loop.index, _INDEX), _INDEX(_STEP)), _INDEX(within))
            if order is not None:
                place = builder.load(builder.gep(order, [place]))
            value = builder.insert_element(zeros, builder.load(builder.gep(values, [place])), _INDEX(0))
            spread = _lanes(builder, value, [0] * units)
            product = builder.fmul(spread, _row(builder, weights, units, place), flags=["contract"])
            part = product if part is None else builder.fadd(part, product, flags=["contract"])
        builder.store(builder.fadd(builder.load(sums), part), sums)
    total = builder.load(sums)
    return builder.select(builder.fcmp_ordered(">", total, zeros), total, zeros)


def _row(builder: Any, weights: Any, units: int, number: Any) -> Any:
    rows = builder.bitcast(weights, ir.VectorType(_SINGLE, units).as_pointer())
    return builder.load(builder.gep(rows, [number]), align=4)


def _lanes(builder: Any, values: Any, which: Any) -> Any:
    return builder.shuffle_vector(values, values, ir.VectorType(_INDEX, len(which))(list(which)))


logit: Callable[[tuple[float, ...], Floats, Network], float] = intrinsic(_logit)
