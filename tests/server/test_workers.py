"""The engine's process, as the tables and the coach use it."""

import asyncio
import os
import random

import psutil
import pytest

from doublesix import Round, Rules, RulesError, bots
from doublesix.server.workers import Workers
from tests.support.games import random_moments


def test_workers_share_one_process_and_think_side_by_side_as_they_would_alone():
    moments = list(random_moments(Round.deal(Rules.preset("draw"), seed=4), random.Random(4)))
    views = [moment.view(moment.turn) for moment in moments if len(moment.legal_moves()) > 1][:8]

    def expert():
        return bots.make("expert", seed=1, budget=0.2)

    async def use(workers):
        try:
            moves = await asyncio.gather(*(workers.run(expert().choose, view) for view in views))
            with pytest.raises(RulesError, match="chess"):
                await workers.run(Rules.preset, "chess")
            with pytest.raises(RuntimeError, match="cannot pickle"):
                await workers.run(open, os.devnull)
            return moves, await asyncio.gather(*(workers.run(os.getpid) for _ in views))
        finally:
            workers.close()

    moves, processes = asyncio.run(use(Workers()))
    assert moves == [expert().choose(view) for view in views]
    assert len(set(processes) - {os.getpid()}) == 1


def test_a_process_that_has_compiled_makes_way_for_a_lean_one(monkeypatch):
    # Any true answer will do, and a real compile takes half a minute.
    monkeypatch.setattr("doublesix.server.workers._has_compiled", os.getpid)

    async def use(workers):
        try:
            first = await workers._submit(os.getpid)
            assert await workers.run(os.getpid) != first
            assert not psutil.pid_exists(first)
        finally:
            workers.close()

    asyncio.run(use(Workers()))
