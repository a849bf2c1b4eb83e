"""The engine's process. It has a low priority, so that compiling and thinking never hold up a table.

The kernel lets go of the GIL, so threads put every core to work, and numba's 200 MB are paid only once.
"""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from typing import TypeVar

from doublesix import bots
from doublesix.engine.warm_up import warm_up
from doublesix.game.errors import DoublesixError
from doublesix.game.moves import Move
from doublesix.game.view import View

T = TypeVar("T")

_NICENESS = 19


class Workers:
    def __init__(self) -> None:
        self.count = min(os.cpu_count() or 1, 4)
        self._callers = ThreadPoolExecutor(self.count, "engine")
        self._engine: _Engine | None = None
        self._warming: asyncio.Task[None] | None = None

    @property
    def warm(self) -> bool:
        """Whether the engine is compiled, so that a job starts at once."""
        return bool(self._warming and self._warming.done() and not self._warming.exception())

    async def warm_up(self) -> None:
        if self._warming is None or (self._warming.done() and not self.warm):
            self._warming = asyncio.create_task(self._get_ready())
        await asyncio.shield(self._warming)

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        """Call a module's function in a worker. Jobs are taken in order, so keep each one short."""
        await self.warm_up()
        return await self._submit(function, *arguments)

    def close(self) -> None:
        if self._warming:
            self._warming.cancel()
            self._warming = None
        self._callers.shutdown(wait=False, cancel_futures=True)
        if self._engine:
            # Left alone, it would hold up the exit while it compiles.
            self._engine.process.kill()

    async def _get_ready(self) -> None:
        if await self._submit(_has_compiled) and self._engine:
            # Compiling leaves 80 MB behind, and a new process loads the result in a second or two.
            self._engine.process.kill()
            await asyncio.to_thread(self._engine.process.join)
            await self._submit(warm_up)

    async def _submit(self, function: Callable[..., T], *arguments: object) -> T:
        if self._engine is None or not self._engine.process.is_alive():
            self._engine = _Engine(self.count)
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._callers, self._engine.call, function, arguments)


def bot_move(bot: str, view: View) -> Move:
    """It stands here so that the engine's process need import no more of the server."""
    return bots.make(bot).choose(view)


class _Engine:
    """The process, with a pipe to each of its workers."""

    def __init__(self, count: int) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = zip(*(context.Pipe() for _ in range(count)), strict=True)
        self.process = context.Process(target=_serve, args=theirs, daemon=True)
        self.process.start()
        self._free: SimpleQueue[Connection] = SimpleQueue()
        for our_end, their_end in zip(ours, theirs, strict=True):
            their_end.close()
            self._free.put(our_end)

    def call(self, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
        pipe = self._free.get()
        try:
            pipe.send((function, arguments))
            # On Windows, the pipe of a process that dies while it starts is never closed.
            if pipe not in wait([pipe, self.process.sentinel]):
                raise EOFError("The engine's process has ended.")
            outcome: T | Exception = pipe.recv()
        finally:
            self._free.put(pipe)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def _has_compiled() -> bool:
    from doublesix.engine.jit import filled_the_cache

    return filled_the_cache()


def _serve(*pipes: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        # Linux's idle class would go too far: with other programs busy, a move then takes half a minute.
        os.nice(_NICENESS)
    for pipe in pipes:
        threading.Thread(target=_work, args=[pipe], daemon=True).start()
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(0)


def _work(pipe: Connection) -> None:
    try:
        while True:
            pipe.send_bytes(_outcome(pipe.recv_bytes()))
    finally:
        # The server has gone, or would wait for this worker for ever.
        os._exit(1)


def _outcome(job: bytes) -> bytes:
    try:
        # In a new process, one worker compiles or loads the kernel while the others wait here.
        warm_up()
        function, arguments = pickle.loads(job)
        return pickle.dumps(function(*arguments))
    except DoublesixError as refusal:
        return pickle.dumps(refusal)
    except Exception:
        # As text, since not every error can be pickled, and none keeps its traceback.
        return pickle.dumps(RuntimeError(traceback.format_exc()))
