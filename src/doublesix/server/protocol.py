"""Limits on a request's head, which uvicorn's fast parser would wait for and buffer without end."""

from __future__ import annotations

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from doublesix.server.limits import Limits


def http_protocol(limits: Limits) -> type[asyncio.Protocol]:
    class Protocol(HttpToolsProtocol):
        _head_bytes: int | None = 0
        """None while a body is arriving."""
        _timer: asyncio.TimerHandle | None = None

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._start_timer()

        def data_received(self, data: bytes) -> None:
            if self._head_bytes is not None:
                self._head_bytes += len(data)
            super().data_received(data)
            if self._head_bytes and self._head_bytes > limits.head_bytes:
                self.send_400_response("The request's headers are too large.")
            elif self._head_bytes:
                self._start_timer()

        def on_headers_complete(self) -> None:
            self._head_bytes = None
            if self._timer:
                self._timer.cancel()
                self._timer = None
            super().on_headers_complete()

        def on_message_complete(self) -> None:
            self._head_bytes = 0
            super().on_message_complete()

        def _start_timer(self) -> None:
            self._timer = self._timer or self.loop.call_later(limits.request_seconds, self.transport.close)

    return Protocol
