"""Live sockets, for tables and scoresheets alike. Sending never waits, so a slow one holds nobody up."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

import orjson
from pydantic import BaseModel, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from doublesix.game.errors import DoublesixError
from doublesix.game.messages import N_, Message
from doublesix.server.i18n import translations_for
from doublesix.server.limits import Allowance
from doublesix.server.network import client_of
from doublesix.server.refusal import Refusal, refused, status_of
from doublesix.server.services import services

TOO_MANY_SOCKETS = Message("too_many_sockets", N_("Too many pages are connected. Close some, and try again."))

# Each message is a whole state, so a reader that falls further behind loses nothing but the steps between.
_BACKLOG = 8
_CLOSE_CODES_FROM = 4000
_FAREWELL_SECONDS = 5


class Greeting(BaseModel):
    """What a client may say. A subclass adds what its route wants to hear."""

    ping: bool = False


G = TypeVar("G", bound=Greeting)


class Listener:
    def __init__(self, socket: WebSocket) -> None:
        self.translations = translations_for(socket)
        self._socket = socket
        self._backlog: deque[str] = deque(maxlen=_BACKLOG)
        self._sender: asyncio.Task[None] | None = None

    def send(self, data: object) -> None:
        self._backlog.append(orjson.dumps(data, default=BaseModel.model_dump).decode())
        if self._sender is None:
            self._sender = asyncio.create_task(self._flush())

    async def greetings(self, model: type[G]) -> AsyncIterator[G]:
        """The client's messages until it goes. The first must come soon, and pings are answered here."""
        limits = services(self._socket).limits
        allowance = Allowance(limits.messages_a_minute, 60)
        deadline: float | None = asyncio.get_running_loop().time() + limits.hello_seconds
        while text := await self._receive(deadline):
            allowance.spend()
            try:
                greeting = model.model_validate_json(text)
            except ValidationError as error:
                template = N_("The socket takes a JSON object with a token.")
                raise Refusal(400, Message("bad_message", template)) from error
            if greeting.ping:
                self.send({"pong": True})
            else:
                deadline = None
                yield greeting

    def stop_sending(self) -> None:
        self._backlog.clear()
        if self._sender:
            self._sender.cancel()

    async def _receive(self, deadline: float | None) -> str | bytes | None:
        try:
            async with asyncio.timeout_at(deadline):
                message = await self._socket.receive()
        except TimeoutError as error:
            raise Refusal(408, Message("silent", N_("The socket sent no first message in time."))) from error
        if message["type"] == "websocket.disconnect":
            return None
        return message.get("text") or message.get("bytes") or " "

    async def _flush(self) -> None:
        # A socket that has gone is noticed by its reader.
        with suppress(WebSocketDisconnect, RuntimeError):
            while self._backlog:
                await self._socket.send_text(self._backlog.popleft())
        self._sender = None


@asynccontextmanager
async def listening(socket: WebSocket) -> AsyncIterator[Listener]:
    """Accept a socket. An error raised inside is sent as a refusal, and closes it with 4000 + its status."""
    server, client = services(socket), client_of(socket)
    listener = Listener(socket)
    await socket.accept()
    server.sockets[client] += 1
    try:
        allowed = server.limits.sockets_a_client * server.share_of(socket)
        if server.sockets[client] > allowed or server.sockets.total() > server.limits.sockets:
            raise Refusal(429, TOO_MANY_SOCKETS)
        yield listener
    except DoublesixError as error:
        listener.stop_sending()
        with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
            async with asyncio.timeout(_FAREWELL_SECONDS):
                await socket.send_json(refused(error, listener.translations))
                await socket.close(_CLOSE_CODES_FROM + status_of(error))
    finally:
        listener.stop_sending()
        server.sockets[client] -= 1
        if not server.sockets[client]:
            del server.sockets[client]
