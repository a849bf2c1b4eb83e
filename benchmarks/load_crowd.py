"""The crowd: how long an expert keeps someone waiting while tables that nobody watches fill the engine.

Everyone calls from 127.0.0.1, so the address does not tell the server who is who.
"""

from __future__ import annotations

import asyncio
import random
import sqlite3
import statistics
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import httpx
import orjson
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.load_players import HOST

COLUMNS = (
    "unwatched tables",
    "their moves a second",
    "the other table is",
    "moves",
    "median",
    "95%",
    "worst",
)
TABLES = 100

_CROWDED = {"game": "draw", "seats": ["human", *["expert"] * 4], "clock": 1}
_OWN = {"game": "block", "rules": {"target": 10**4}, "seats": ["human", "expert"]}
_POLL_SECONDS = 0.05

State = dict[str, Any]


class Challenger:
    """Plays an expert, answering at once."""

    def __init__(self, http: httpx.AsyncClient, created: State) -> None:
        self._http, self._token = http, created["token"]
        self._path = f"/api/tables/{created['id']}"
        self._rng = random.Random(1)

    async def watching(self, seconds: float) -> list[float]:
        async with connect(f"ws://{HOST}:{self._http.base_url.port}{self._path}/live", proxy=None) as socket:
            await socket.send(orjson.dumps({"token": self._token}), text=True)
            return await self._play(partial(_heard, socket), seconds)

    async def polling(self, seconds: float) -> list[float]:
        async def polled() -> State:
            await asyncio.sleep(_POLL_SECONDS)
            return await self._call("GET", "")

        return await self._play(polled, seconds)

    async def _play(self, news: Callable[[], Awaitable[State]], seconds: float) -> list[float]:
        """For each of the expert's turns, the time from sending the call before it until seeing its move."""
        stop, waits = time.monotonic() + seconds, []
        sent, state = None, await self._call("GET", "")
        while time.monotonic() < stop or len(waits) < 2:
            seq = state["seq"]
            if state["turn"] is None:
                sent, state = time.monotonic(), await self._call("POST", "/next", round=state["round"])
            elif state["legal_moves"]:
                move = self._rng.choice(state["legal_moves"])
                sent, state = time.monotonic(), await self._call("POST", "/moves", seq=seq, move=move)
            else:
                while (state := await news())["seq"] <= seq:
                    pass
                if sent:
                    waits.append(time.monotonic() - sent)
                sent = None
        return waits

    async def _call(self, method: str, path: str, **body: object) -> State:
        headers = {"Authorization": f"Bearer {self._token}"}
        reply = await self._http.request(method, self._path + path, json=body or None, headers=headers)
        return reply.raise_for_status().json()


class Crowd:
    """Looks at its tables only in the database, since a request would count as watching them."""

    def __init__(self, http: httpx.AsyncClient, database: sqlite3.Connection, size: int) -> None:
        self._http, self._database, self._size = http, database, size

    async def keep_up(self) -> None:
        """A table comes to rest at the end of its round, so another is opened in its place."""
        while True:
            for _ in range(self._size - self._total("busy")):
                await _open(self._http, _CROWDED)
            await asyncio.sleep(1)

    @property
    def moves(self) -> int:
        return self._total("json_array_length(data, '$.current.moves')")

    def _total(self, column: str) -> int:
        query = f"SELECT total({column}) FROM tables WHERE json_array_length(data, '$.seats') > 2"
        return int(self._database.execute(query).fetchone()[0])


async def measure(size: int, seconds: float, port: int, database: Path) -> list[list[str]]:
    """The rows of the table. A new crowd was lately asked for too, so the challengers start with it."""
    rows = []
    async with (
        asyncio.timeout(2 * seconds + 300),
        httpx.AsyncClient(base_url=f"http://{HOST}:{port}", trust_env=False, timeout=None) as http,
    ):
        watched, polled = [Challenger(http, await _open(http, _OWN)) for _ in range(2)]
        # Once an expert has answered, the engine's warm-up is over.
        await polled.polling(0)
        with closing(sqlite3.connect(database)) as stored:
            for tables in (0, size):
                crowd, start = Crowd(http, stored, tables), time.monotonic()
                async with asyncio.TaskGroup() as group:
                    crowding = group.create_task(crowd.keep_up())
                    both = await asyncio.gather(watched.watching(seconds), polled.polling(seconds))
                    crowding.cancel()
                rate = crowd.moves / (time.monotonic() - start)
                for how, waits in zip(("watched", "polled"), both, strict=True):
                    twentieths = statistics.quantiles(waits, n=20, method="inclusive")
                    times = (f"{1000 * wait:,.0f} ms" for wait in (twentieths[9], twentieths[18], max(waits)))
                    rows.append([str(tables), f"{rate:.0f}", how, str(len(waits)), *times])
    return rows


async def _open(http: httpx.AsyncClient, table: State) -> State:
    return (await http.post("/api/tables", json=table)).raise_for_status().json()


async def _heard(socket: ClientConnection) -> State:
    return orjson.loads(await socket.recv())
