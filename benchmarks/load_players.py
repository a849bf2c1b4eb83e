"""The load generator: people who do on the wire what the table page does."""

from __future__ import annotations

import asyncio
import random
import re
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from typing import Any

import orjson
from websockets.asyncio.client import connect

HOST = "127.0.0.1"

_LENGTH = re.compile(rb"content-length: (\d+)")
_PING_SECONDS = 10


@dataclass
class Tally:
    """What happened between `start` and `stop`."""

    start: float
    stop: float
    delays: list[float] = field(default_factory=list)
    """From when each move was due to be sent until the opponent had it."""
    seen: int = 0
    expert_moves: int = 0


class Person:
    """One browser: a socket to listen on, and a kept-alive connection for requests."""

    def __init__(self, port: int, table: str, token: str) -> None:
        self._port, self._path, self._token = port, f"/api/tables/{table}", token
        self.state: dict[str, Any] = {"seq": -1}
        self.heard_at = self._quiet_since = time.monotonic()
        self._news = asyncio.Event()

    async def sit(self, stack: AsyncExitStack, shape: str) -> None:
        self._reader, self._writer = await asyncio.open_connection(HOST, self._port)
        stack.callback(lambda: self._writer.transport.abort())
        await self.call("GET", "/scoresheet")
        address = f"ws://{HOST}:{self._port}{self._path}/live"
        self._socket = await connect(address, proxy=None, ping_interval=None, open_timeout=None)
        stack.callback(self._socket.transport.abort)
        for job in (self._listen(), self._ping()):
            stack.callback(asyncio.create_task(job).cancel)
        await self._socket.send(orjson.dumps({"token": self._token, "shape": shape}), text=True)
        await self.hear(0)

    async def hear(self, seq: int) -> None:
        while self.state["seq"] < seq:
            self._news.clear()
            await self._news.wait()

    async def call(self, method: str, path: str, **fields: object) -> None:
        # A full HTTP client would take more of the shared processors than the server does.
        body = orjson.dumps(fields) if fields else b""
        head = (
            f"{method} {self._path}{path} HTTP/1.1\r\nHost: {HOST}:{self._port}\r\n"
            f"Origin: http://{HOST}:{self._port}\r\nAuthorization: Bearer {self._token}\r\n"
            f"Accept-Language: en-GB,en;q=0.9\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n"
        )
        try:
            headers = await self._ask(head.encode() + body)
        except (OSError, EOFError, RuntimeError):
            # As a browser does when the server has closed an idle connection.
            self._reader, self._writer = await asyncio.open_connection(HOST, self._port)
            headers = await self._ask(head.encode() + body)
        reply = await self._reader.readexactly(int(_LENGTH.findall(headers)[0]))
        if not headers.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{method} {path} was refused: {reply.decode()}")

    async def move(self, rng: random.Random) -> None:
        await self.call("POST", "/moves", seq=self.state["seq"], move=rng.choice(self.state["legal_moves"]))

    async def finish_round(self) -> None:
        number, seq = self.state["round"], self.state["seq"]
        await self.call("POST", "/next", round=number)
        await self.hear(seq + 1)

    async def _ask(self, request: bytes) -> bytes:
        self._writer.write(request)
        return await self._reader.readuntil(b"\r\n\r\n")

    async def _listen(self) -> None:
        while True:
            message = orjson.loads(await self._socket.recv(decode=False))
            self._quiet_since = time.monotonic()
            if message.get("seq", -1) > self.state["seq"]:
                del message["page"]
                self.state, self.heard_at = message, time.monotonic()
                self._news.set()

    async def _ping(self) -> None:
        while True:
            await asyncio.sleep(self._quiet_since + _PING_SECONDS - time.monotonic())
            if time.monotonic() >= self._quiet_since + _PING_SECONDS:
                self._quiet_since = time.monotonic()
                await self._socket.send('{"ping":true}')


async def play_pair(people: list[Person], interval: float, tally: Tally, rng: random.Random) -> None:
    """Moves fall due by a timetable, so a slow server cannot hide its delays by slowing the players."""
    due = time.monotonic() + rng.uniform(0, interval)
    while max(due, time.monotonic()) < tally.stop:
        if people[0].state["turn"] is None:
            await asyncio.gather(*(person.finish_round() for person in people))
        await asyncio.sleep(due - time.monotonic())
        turn, seq = people[0].state["turn"], people[0].state["seq"]
        await people[turn].move(rng)
        for person in people:
            await person.hear(seq + 1)
        heard_at = people[1 - turn].heard_at
        if heard_at >= tally.start:
            tally.delays.append(heard_at - due)
            tally.seen += heard_at < tally.stop
        due += interval * rng.uniform(0.5, 1.5)


async def play_expert(person: Person, tally: Tally, rng: random.Random) -> None:
    """Answers at once, so that the expert is always thinking."""
    while time.monotonic() < tally.stop:
        turn, seq = person.state["turn"], person.state["seq"]
        if turn is None:
            await person.finish_round()
        elif turn == person.state["seat"]:
            await person.move(rng)
        await person.hear(seq + 1)
        tally.expert_moves += turn not in (None, person.state["seat"]) and time.monotonic() > tally.start
