"""The parts of a running server that routes use."""

from __future__ import annotations

from collections import Counter

from starlette.requests import HTTPConnection

from doublesix.server.config import Config
from doublesix.server.limits import Allowance
from doublesix.server.network import Network, client_of
from doublesix.server.store import Store
from doublesix.server.tables.autoplay import Autoplay
from doublesix.server.tables.hall import Hall
from doublesix.server.workers import Workers


class Services:
    def __init__(self, config: Config, store: Store, network: Network) -> None:
        self.limits = limits = config.limits
        self.store, self.network = store, network
        self.workers = Workers()
        self.hall = Hall(store, Autoplay(self.workers, pauses=config.pauses), limits.idle_seconds)
        self.creations = Allowance(limits.created_an_hour, 3600)
        self.reactions = Allowance(limits.reactions_a_minute, 60)
        self.sockets: Counter[str] = Counter()
        """How many each client has open."""

    def share_of(self, connection: HTTPConnection) -> int:
        """How many clients' worth of each limit this caller gets."""
        return self.limits.own_machine_factor if self.network.is_own_machine(connection) else 1

    def charge(self, allowance: Allowance, connection: HTTPConnection) -> None:
        """Count one use against the caller, or refuse it."""
        allowance.spend(client_of(connection), 1 / self.share_of(connection))


def services(connection: HTTPConnection) -> Services:
    found: Services = connection.scope["services"]
    return found
