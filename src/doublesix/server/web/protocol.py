"""What uvicorn's fast parser lacks: limits on a request's head, and the body after an offer of HTTP/2."""

from __future__ import annotations

import asyncio

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from doublesix.server.config import Limits


def http_protocol(limits: Limits) -> type[asyncio.Protocol]:
    class Protocol(HttpToolsProtocol):
        _head_bytes: int | None = 0
        """None while a body is arriving."""
        _timer: asyncio.TimerHandle | None = None
        _plain_head = b""
        """The request just parsed, without the upgrade that it offered in vain."""

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._start_timer()

        def data_received(self, data: bytes) -> None:
            if self._head_bytes is not None:
                self._head_bytes += len(data)
            self._unset_keepalive_if_required()
            while data:
                data = self._parse(data)
            if self._head_bytes and self._head_bytes > limits.head_bytes:
                self.send_400_response("The request's headers are too large.")
            elif self._head_bytes:
                self._start_timer()

        def on_headers_complete(self) -> None:
            self._head_bytes = None
            if self._timer:
                self._timer.cancel()
                self._timer = None
            if self.parser.should_upgrade() and not self._should_upgrade():
                self._plain_head = self._without_upgrade()
            if not self._plain_head:
                super().on_headers_complete()

        def on_message_complete(self) -> None:
            self._head_bytes = 0
            if not self._plain_head:
                super().on_message_complete()

        def _parse(self, data: bytes) -> bytes:
            """Returns what is still to be parsed."""
            try:
                self.parser.feed_data(data)
            except httptools.HttpParserError:
                self.send_400_response("Invalid HTTP request received.")
            except httptools.HttpParserUpgrade as upgrade:
                if self._plain_head:
                    # The parser took the body for the other protocol's, so a new one reads it all again.
                    self.parser = httptools.HttpRequestParser(self)
                    head, self._plain_head = self._plain_head, b""
                    return head + data[upgrade.args[0] :]
                if self._should_upgrade():
                    self.handle_websocket_upgrade()
            return b""

        def _without_upgrade(self) -> bytes:
            """Empty if no header asked for one, as with CONNECT."""
            kept = [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
            if len(kept) == len(self.headers):
                return b""
            version = self.parser.get_http_version().encode()
            return b"\r\n".join(
                [b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, version), *kept, b"\r\n"]
            )

        def _start_timer(self) -> None:
            self._timer = self._timer or self.loop.call_later(limits.request_seconds, self.transport.close)

    return Protocol
