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


def test_new_garbage_goes_at_once(clock):
    sweeper = sweeping.Sweeper()
    knot = weakref.ref(Knot())
    sweeper.sweep()
    assert knot() is None


@pytest.mark.parametrize(
    ("growth", "seconds", "goes"), [(0, 9000, False), (0.2, 500, False), (0.2, 700, True), (1.1, 2, True)]
)
def test_old_garbage_goes_the_sooner_the_more_there_is(clock, growth, seconds, goes):
    sweeper, knot = sweeping.Sweeper(), Knot()
    knot.ballast = [object() for _ in range(int(growth * sys.getallocatedblocks()))]
    sweeper.sweep()
    knot = weakref.ref(knot)
    clock.now = seconds
    sweeper.sweep()
    assert (knot() is None) == goes


def test_a_running_server_sweeps(server):
    assert server.ask("frees_a_cycle")
