"""With Python's own collector off, the server must still free its garbage."""

import gc
import sys
import weakref
from types import SimpleNamespace

import pytest

from doublesix.server import sweeping


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(sweeping, "time", clock)
    yield clock
    gc.unfreeze()
    gc.enable()


def old_garbage(sweeper):
    knot = Knot()
    sweeper.sweep()
    return weakref.ref(knot)


def test_new_garbage_goes_at_once_and_old_garbage_in_time(clock):
    sweeper = sweeping.Sweeper()
    old, new = old_garbage(sweeper), weakref.ref(Knot())
    clock.now = 500
    sweeper.sweep()
    assert (new(), type(old())) == (None, Knot)
    clock.now = 601
    sweeper.sweep()
    assert old() is None


def test_old_garbage_goes_early_when_memory_has_doubled(clock):
    sweeper = sweeping.Sweeper()
    old = old_garbage(sweeper)
    old().ballast = [object() for _ in range(sys.getallocatedblocks() + 1000)]
    clock.now = 2
    sweeper.sweep()
    assert old() is None


def test_a_running_server_sweeps(server):
    assert server.ask("frees_a_cycle")
