"""A record's class is both what mypy checks and what its dtype is made from."""

from typing import Annotated

import numpy as np
import pytest

from doublesix.engine.kernel import records
from doublesix.engine.kernel.jit import compiled


class Inner:
    flag: Annotated[int, np.int8]
    share: float


class Outer:
    count: int
    grid: Annotated[records.Ints, np.int16, (2, 3)]
    inners: Annotated[records.Records[Inner], Inner, 2]


class Tight:
    packed = True
    flag: Annotated[int, np.int8]
    share: float


@compiled
def fill(outer):
    outer.grid[1, 2] = outer.count
    outer.inners[1].share = outer.count / 2


def test_fields_have_the_declared_types_and_alignment():
    inner = np.dtype([("flag", "i1"), ("share", "f8")], align=True)
    assert (
        records.dtype_of(Outer).descr
        == np.dtype([("count", "i8"), ("grid", "i2", (2, 3)), ("inners", inner, 2)], align=True).descr
    )
    assert (records.dtype_of(Inner).itemsize, records.dtype_of(Tight).itemsize) == (16, 9)


def test_python_and_compiled_code_share_a_record_by_its_field_names():
    outers = records.zeros(Outer, 2)
    outers[1].count = 7
    fill(outers[1])
    assert outers[1].inners[1]["share"] == 3.5
    assert records.columns(outers).grid[:, 1, 2].tolist() == [0, 7]


def test_a_field_that_the_class_lacks_cannot_be_set():
    with pytest.raises(AttributeError):
        records.new(Outer).cuont = 1
