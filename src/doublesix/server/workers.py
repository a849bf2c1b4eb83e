"""Processes of low priority for the engine, so that compiling and thinking never hold up a table."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

from doublesix.engine.warm_up import warm_up

T = TypeVar("T")

_NICENESS = 19


class Workers:
    def __init__(self) -> None:
        self.count = min(os.cpu_count() or 1, 4)
        self._pool: ProcessPoolExecutor | None = None
        self._warming: asyncio.Task[None] | None = None

    @property
    def warm(self) -> bool:
        """Whether the engine is compiled, so that a job starts at once."""
        return bool(self._warming and self._warming.done() and not self._warming.exception())

    async def warm_up(self) -> None:
        """One process compiles, and the others then read its cache."""
        if self._warming is None or (self._warming.done() and not self.warm):
            self._warming = asyncio.create_task(self._submit(warm_up))
        await asyncio.shield(self._warming)

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        """Call a module's function in a worker. Jobs are taken in order, so keep each one short."""
        await self.warm_up()
        return await self._submit(function, *arguments)

    def close(self) -> None:
        if self._warming:
            self._warming.cancel()
            self._warming = None
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            # Left alone, one that is compiling would hold up the exit.
            for process in multiprocessing.active_children():
                process.kill()

    async def _submit(self, function: Callable[..., T], *arguments: object) -> T:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(self.count, multiprocessing.get_context("spawn"), _settle_in)
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(function, *arguments))
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            raise


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_exit_with_the_server, daemon=True).start()


def _exit_with_the_server() -> None:
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(0)
