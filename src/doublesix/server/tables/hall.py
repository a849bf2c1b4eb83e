"""Every table of a server: those in use are in memory, and the rest in the store."""

from __future__ import annotations

import asyncio
import logging
import time
from functools import partial

from doublesix.game.messages import N_, Message
from doublesix.records import Record
from doublesix.server.refusal import Refusal
from doublesix.server.store import Store
from doublesix.server.tables import storage
from doublesix.server.tables.autoplay import Autoplay
from doublesix.server.tables.live import LiveTable
from doublesix.server.tables.table import Table

_log = logging.getLogger(__name__)


class Hall:
    def __init__(self, store: Store, autoplay: Autoplay, idle_seconds: float) -> None:
        self._store, self._autoplay, self._idle_seconds = store, autoplay, idle_seconds
        self._live: dict[str, LiveTable] = {}

    def __len__(self) -> int:
        return len(self._live)

    async def add(self, table: Table) -> None:
        await self._store.write(storage.adding(table))
        self._admit(table)

    async def get(self, id_: str) -> LiveTable:
        """The table, which stays in memory for as long as it is locked, watched or lately used."""
        live = self._live.get(id_)
        if live is None:
            found = await self._store.read(partial(storage.load, ids=[id_]))
            if not found:
                raise Refusal(404, Message("no_table", N_("There is no table at this address.")))
            live = self._admit(found[0])
        live.used = time.monotonic()
        return live

    async def record(self, id_: str) -> Record:
        """A table's finished rounds."""
        return await self._store.read(partial(storage.record, table=(await self.get(id_)).table))

    async def run(self) -> None:
        """Wake the tables that a restart interrupted, then keep letting idle ones go."""
        try:
            for id_ in await self._store.read(storage.busy_ids):
                try:
                    await self.get(id_)
                except Exception:
                    _log.exception("A stored table cannot be read.")
            while True:
                await asyncio.sleep(self._idle_seconds / 2)
                self._drop_idle()
        finally:
            self._autoplay.stop()

    def _admit(self, table: Table) -> LiveTable:
        # Two requests may load a table at once, and there must never be two of it.
        if table.id not in self._live:
            self._live[table.id] = LiveTable(table, self._store, self._autoplay.follow)
        return self._live[table.id]

    def _drop_idle(self) -> None:
        long_ago = time.monotonic() - self._idle_seconds
        for id_, live in list(self._live.items()):
            if live.used < long_ago and not (live.watchers or live.duty or live.lock.locked()):
                del self._live[id_]
