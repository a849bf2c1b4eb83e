"""How much one client may ask of the server."""

from __future__ import annotations

import math
import time
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass

from doublesix.game.messages import N_, Message
from doublesix.server.refusal import Refusal

_ROUNDING = 1e-3


@dataclass(frozen=True)
class Limits:
    head_bytes: int = 64 * 1024
    body_bytes: int = 16 * 1024
    upload_bytes: int = 2 * 1024 * 1024
    """For the routes that take a whole record or scoresheet."""
    request_seconds: float = 30
    """For the head to arrive, and as long again for the body."""
    message_bytes: int = 1024
    messages_a_minute: int = 120
    hello_seconds: float = 10
    ping_seconds: float = 5
    pong_seconds: float = 4
    """A socket that leaves a ping unanswered for this long counts as gone, until it does answer."""
    silent_seconds: float = 60
    """How much longer it has before it is closed."""
    sockets: int = 5000
    sockets_a_client: int = 100
    spectators_a_table: int = 100
    sockets_a_seat: int = 10
    created_an_hour: int = 100
    """Tables and scoresheets together, for each client."""
    reactions_a_minute: int = 12
    own_machine_factor: int = 25
    """The server's own machine gets this many times a client's share."""
    idle_seconds: float = 60
    """How long a table with no socket and nothing to do stays in memory."""


class Allowance:
    """Lets each caller do something `count` times at once, and earns that back over `seconds`."""

    _MOST_CALLERS = 10_000

    def __init__(self, count: int, seconds: float) -> None:
        self._each, self._seconds = seconds / count, seconds
        self._clear_at: OrderedDict[Hashable, float] = OrderedDict()

    def spend(self, caller: Hashable = None, cost: float = 1) -> None:
        now = time.monotonic()
        owed = max(self._clear_at.get(caller, now) - now, 0) + cost * self._each
        if owed > self._seconds + _ROUNDING:
            template = N_("That is too many in a short time. Try again in {seconds} s.")
            raise Refusal(429, Message("too_many", template, seconds=math.ceil(owed - self._seconds)))
        self._clear_at[caller] = now + owed
        self._clear_at.move_to_end(caller)
        if len(self._clear_at) > self._MOST_CALLERS:
            self._clear_at.popitem(last=False)
