"""Bots' moves and the turn clock."""

from __future__ import annotations

import asyncio
import logging
import time
from functools import partial

from doublesix.bots.levels import NEED_THE_ENGINE, USUAL_LEVEL
from doublesix.game.messages import N_, Message
from doublesix.game.moves import Move
from doublesix.game.view import View
from doublesix.server import metrics
from doublesix.server.tables import play
from doublesix.server.tables.auto_step import AutoStep
from doublesix.server.tables.live import LiveTable
from doublesix.server.tables.origin import seed_for
from doublesix.server.web.refusal import Refusal
from doublesix.server.workers import Demand, EngineCrash, Priority, Workers, bot_move

_FIRST_RETRY, _LONGEST_RETRY = 0.5, 8.0
_POLLED_SECONDS = 10
_BOT_FAILED = Message("bot_failed", N_("The bot could not choose a move. It will try again."))
_log = logging.getLogger(__name__)


class Autoplay:
    """Keeps one task for each table whose `AutoStep` is this server's to carry out."""

    def __init__(self, workers: Workers, *, pauses: bool) -> None:
        self._workers, self._pauses = workers, pauses
        self._tasks: dict[LiveTable, asyncio.Task[None]] = {}

    def follow(self, live: LiveTable) -> None:
        """Take up a table's new step.

        These change only under the table's lock, so the task dropped here is never in mid-commit.
        """
        task = self._tasks.pop(live, None)
        if task and task is not asyncio.current_task():
            task.cancel()
        if live.own_step:
            self._tasks[live] = asyncio.create_task(self._keep_trying(live, live.own_step))

    def stop(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    async def _keep_trying(self, live: LiveTable, auto_step: AutoStep) -> None:
        wait = _FIRST_RETRY
        while True:
            try:
                # While the clock's move could not be saved, neither could the player's.
                if auto_step.cause == "clock" and wait > _FIRST_RETRY:
                    await live.attempt(partial(self._restart_clock, live))
                return await self._carry_out(live, auto_step)
            except Refusal as refusal:
                trouble = refusal.message
            except Exception:
                if live.trouble is not _BOT_FAILED:
                    _log.exception("The bot %s failed.", auto_step.bot)
                trouble = _BOT_FAILED
            if not self._is_wanted(live):
                return None
            live.trouble, live.warming_up = trouble, False
            live.broadcast()
            await asyncio.sleep(wait)
            wait = min(2 * wait, _LONGEST_RETRY)

    async def _carry_out(self, live: LiveTable, auto_step: AutoStep) -> None:
        if not self._is_wanted(live):
            return
        table = live.table
        move = None
        if auto_step.bot and (view := live.view(table.turn)):
            # Thinking is done inside the pause, so the time taken says nothing about the hand.
            move = await self._choose(live, auto_step.bot, view)
        await asyncio.sleep(live.auto_step_since + self._wait(live, auto_step) - time.monotonic())

        async def act() -> None:
            if self._is_wanted(live):
                after = play.moved(live.table, move, auto_step.cause) if move else play.deal(live.table)
                await live.commit(after, timed_out=table.turn if auto_step.cause == "clock" else None)
                metrics.AUTOMATIC_MOVES.inc(move is not None)

        await live.attempt(act)

    async def _restart_clock(self, live: LiveTable) -> None:
        if self._is_wanted(live):
            await live.restart_clock()

    def _is_wanted(self, live: LiveTable) -> bool:
        """A task is not cancelled by news that it read itself, of a move or a mover on another server."""
        return self._tasks.get(live) is asyncio.current_task()

    def _wait(self, live: LiveTable, auto_step: AutoStep) -> float:
        if auto_step.cause == "bot":
            return auto_step.seconds if self._pauses else 0
        # A turn that has run out is played to its end, however many draws that takes.
        run_out = live.timed_out is not None and live.timed_out == live.table.turn
        return min(live.table.settings.pace, auto_step.seconds) if run_out else auto_step.seconds

    async def _choose(self, live: LiveTable, bot: str, view: View) -> Move:
        seed = seed_for(live.table.origin, view)
        if bot not in NEED_THE_ENGINE:
            return bot_move(bot, view, seed)
        if not self._workers.ready_for(view.rules):
            live.warming_up = True
            live.broadcast()
            await self._workers.warm_up(view.rules)
            live.warming_up = False
        try:
            return await self._workers.run(partial(_demand_of, live), bot_move, bot, view, seed)
        except EngineCrash:
            # Trying for ever would stop this table, and the engine for every other.
            _log.error("The engine died twice on one move of %s, so %s makes it.", bot, USUAL_LEVEL)
            return bot_move(USUAL_LEVEL, view)


def _demand_of(live: LiveTable) -> Demand:
    if live.watching():
        return Demand(Priority.WATCHED, live.client, live.asked)
    polled = time.monotonic() - live.asked < _POLLED_SECONDS
    return Demand(Priority.POLLED if polled else Priority.UNWATCHED, live.client, live.asked)
