"""The socket that sends a table's state now and after every change."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from fastapi import APIRouter, WebSocket

from doublesix.server.api.bodies import Hello
from doublesix.server.api.state import state_of
from doublesix.server.limits import Limits
from doublesix.server.network import client_of
from doublesix.server.refusal import Refusal
from doublesix.server.services import services
from doublesix.server.sockets import TOO_MANY_SOCKETS, Listener, listening
from doublesix.server.tables import seating
from doublesix.server.tables.live import LiveTable
from doublesix.server.tokens import digest

router = APIRouter()


@dataclass(eq=False)
class _Watcher:
    listener: Listener
    live: LiveTable
    key: str | None
    hello: Hello

    def show(self) -> None:
        words = self.listener.translations
        self.listener.send(state_of(self.live, self.key, words, self.hello.shape, self.hello.invite))


@router.websocket("/tables/{id}/live")
async def watch(socket: WebSocket, id: str) -> None:
    server = services(socket)
    watcher: _Watcher | None = None
    async with listening(socket) as listener:
        try:
            async for hello in listener.greetings(Hello):
                key = digest(hello.token) if hello.token else None
                if watcher and watcher.key == key:
                    watcher.hello = hello
                    watcher.show()
                    continue
                live = await server.hall.get(id)
                live.note_call(key, client_of(socket))
                if not hello.looking:
                    await _arrive(live, key)
                _check_room(live, key, server.limits)
                if watcher:
                    live.watchers.remove(watcher)
                watcher = _Watcher(listener, live, key, hello)
                live.watchers.append(watcher)
                live.tell()
        finally:
            if watcher:
                watcher.live.watchers.remove(watcher)
                watcher.live.tell()


async def _arrive(live: LiveTable, key: str | None) -> None:
    # While the database cannot be written, one may still look.
    with suppress(Refusal):
        await live.change(lambda table: seating.arrive(table, key))


def _check_room(live: LiveTable, key: str | None, limits: Limits) -> None:
    """Spectators and each seat have their own share, so a crowd cannot keep a player out."""
    held = live.table.held_by(key)
    alike = sum(live.table.held_by(watcher.key) == held for watcher in live.watchers)
    if alike >= (limits.sockets_a_seat if held else limits.spectators_a_table):
        raise Refusal(429, TOO_MANY_SOCKETS)
