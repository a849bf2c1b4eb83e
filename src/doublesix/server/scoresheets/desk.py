"""Where sheets are saved, and their followers told."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from doublesix.game.messages import N_, Message
from doublesix.records.sheets.sheet import Sheet
from doublesix.records.sheets.tally import Tally
from doublesix.server.limits import Allowance, Limits
from doublesix.server.refusal import Refusal
from doublesix.server.scoresheets import storage
from doublesix.server.scoresheets.state import state_of
from doublesix.server.scoresheets.storage import Stored
from doublesix.server.scoresheets.written import Rewrite, WrittenSheet
from doublesix.server.sockets import TOO_MANY_SOCKETS, Listener
from doublesix.server.store import Store
from doublesix.server.tokens import digest, new_id, new_token

_CHANGES_A_MINUTE = 240


class Desk:
    """Holds no sheet in memory. Adding up a long one takes a while, so that is done off the event loop."""

    def __init__(self, store: Store, limits: Limits) -> None:
        self._store, self._most_followers = store, limits.spectators_a_table
        self._followers: dict[str, set[Listener]] = {}
        self.changes = Allowance(_CHANGES_A_MINUTE, 60)

    async def add(self, sheet: Sheet) -> tuple[str, str]:
        """A new sheet's id, and its keeper's token."""
        _, data = await asyncio.to_thread(_checked, sheet)
        id_, token = new_id(), new_token()
        await self._store.write(partial(storage.add, stored=Stored(id_, digest(token), 0, data)))
        return id_, token

    async def stored(self, id_: str) -> Stored:
        return await self._store.read(partial(storage.load, id_=id_))

    async def tally(self, stored: Stored) -> Tally:
        return await asyncio.to_thread(lambda: Tally(WrittenSheet.model_validate_json(stored.data).sheet()))

    async def rewrite(self, id_: str, key: str | None, written: Rewrite) -> tuple[int, Tally]:
        if key != (await self.stored(id_)).key:
            template = N_("Only the device that keeps this score can change it.")
            raise Refusal(403, Message("not_keeper", template))
        tally, data = await asyncio.to_thread(lambda: _checked(written.sheet()))
        stored = await self._store.write(partial(storage.rewrite, id_=id_, seq=written.seq, data=data))
        followers = self._followers.get(id_, set())
        states = {words: state_of(stored.seq, tally, words) for words in {f.translations for f in followers}}
        for follower in followers:
            follower.send(states[follower.translations])
        return stored.seq, tally

    @contextmanager
    def followed(self, id_: str, listener: Listener) -> Iterator[None]:
        if len(self._followers.get(id_, ())) >= self._most_followers:
            raise Refusal(429, TOO_MANY_SOCKETS)
        self._followers.setdefault(id_, set()).add(listener)
        try:
            yield
        finally:
            self._followers[id_].remove(listener)
            if not self._followers[id_]:
                del self._followers[id_]


def _checked(sheet: Sheet) -> tuple[Tally, str]:
    """The sheet added up, which refuses the impossible, and as it is stored."""
    return Tally(sheet), WrittenSheet.of(sheet).model_dump_json()
