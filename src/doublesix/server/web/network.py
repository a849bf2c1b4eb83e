"""Who is calling, which names the server answers to, and how other devices can reach it."""

from __future__ import annotations

import ipaddress
import re
import socket
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache
from urllib.parse import urlsplit

import ifaddr
from starlette.requests import HTTPConnection

from doublesix.game.messages import N_, Message
from doublesix.server.config import Config
from doublesix.server.web.refusal import Refusal

OWN_NAMES = ("127.0.0.1", "::1", "localhost")
EVERY_ADDRESS = ("0.0.0.0", "::")

# Likeliest first: routers favour the first range, and containers and VPNs the others.
_HOME_RANGES = tuple(map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# No phone in the room is on a container's network, and a VPN may lead to a whole office.
_NEVER_HOME = re.compile(
    r"^(docker|podman|cni|lx[cd]|br-[0-9a-f]{12}|veth|virbr|vboxnet|u?tun|tap|ppp|wg|zt|gpd|cscotun)"
    r"|vpn|tunnel|tailscale|zerotier|anyconnect|host-only|vmnet"
)
# These can also be a hotspot, or the way by which a virtual machine or its host reaches the router.
_SELDOM_HOME = re.compile(r"^(br-|bridge)|virtual|vmware")
_HOME_SUFFIXES = ("", ".local", ".lan", ".home", ".home.arpa", ".internal")
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip")

OPENED_NOTE = "opened.txt"
# Long enough for an evening's play, and over before the laptop meets the same address in a café.
_REOPEN_SECONDS = 6 * 3600


class Network:
    def __init__(self, config: Config, port: int, listen: Callable[[str], Awaitable[None]]) -> None:
        """`listen` makes the running server listen on one more address."""
        self.port = port
        self._host, self.public_url, self._listen = config.host, config.public_url, listen
        self._opened: set[str] = set()
        self._note, self._may_reopen = config.data_dir / OPENED_NOTE, config.reopen
        machine = socket.gethostname().lower().partition(".")[0]
        self._names = {"localhost", config.host.lower(), *config.names}
        self._names |= {machine + suffix for suffix in _HOME_SUFFIXES}
        if config.public_url:
            self._names.add(host_name(urlsplit(config.public_url).netloc))

    @property
    def home_url(self) -> str | None:
        """The address for the home network's other devices, if the server listens there."""
        return next(iter(self.home_urls), None)

    @property
    def home_urls(self) -> list[str]:
        """The likeliest first, when the machine is on several networks."""
        if self._host not in (*OWN_NAMES, *EVERY_ADDRESS):
            return [url_of(self._host, self.port)]
        # Looked up each time, because a laptop's address changes with its network.
        listening = (a for a in home_addresses() if self._host in EVERY_ADDRESS or a in self._opened)
        return [url_of(address, self.port) for address in listening]

    def answers_to(self, host: str) -> bool:
        """A stranger's page can point its own name at this machine, but it cannot pose as a number."""
        name = host_name(host)
        return name in self._names or _address(name) is not None

    def is_own_origin(self, origin: str, host: str) -> bool:
        return origin.lower() in (f"http://{host}".lower(), f"https://{host}".lower(), self.public_url)

    def is_own_machine(self, connection: HTTPConnection) -> bool:
        """A proxy's requests come from this machine too, so behind one nobody counts as local."""
        headers = connection.headers
        return (
            self.public_url is None
            and connection.client is not None
            and connection.client.host in OWN_NAMES
            and host_name(headers.get("host", "")) in OWN_NAMES
            and not any(name in headers for name in _PROXY_HEADERS)
        )

    async def open_to_home_network(self) -> None:
        for address in () if self.home_url else home_addresses():
            try:
                await self._open(address)
            except OSError:
                continue
            # Play matters more than the note, should the disk be full.
            with suppress(OSError):
                self._note.write_text(url_of(address, self.port))
            break
        if not self.home_url:
            template = N_("This machine has no home network to open the game to. Connect it to Wi-Fi first.")
            raise Refusal(409, Message("no_network", template))

    async def reopen(self) -> None:
        """After a restart, listen again where guests were lately let in, so that their pages find us."""
        if not self._may_reopen or self.home_url:
            return
        with suppress(OSError, ValueError):
            url, age = self._note.read_text(), time.time() - self._note.stat().st_mtime
            address = next((each for each in home_addresses() if url_of(each, self.port) == url), None)
            if address and abs(age) < _REOPEN_SECONDS:
                await self._open(address)

    async def _open(self, address: str) -> None:
        await self._listen(address)
        self._opened.add(address)


def home_addresses() -> list[str]:
    """This machine's addresses on home networks, likeliest first. Nothing is sent to find them."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        if _NEVER_HOME.search(name):
            continue
        seldom = bool(_SELDOM_HOME.search(name))
        for address in (ipaddress.ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_global or address.is_loopback or address.is_link_local):
                found.append((seldom, [address not in usual for usual in _HOME_RANGES], str(address)))
    return [address for *_, address in sorted(found)]


def client_of(connection: HTTPConnection) -> str:
    """What limits are counted by. One IPv6 home has a whole /64."""
    host = connection.client.host if connection.client else ""
    address = _address(host)
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
    return host


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@lru_cache(64)
def host_name(host: str) -> str:
    """The name in a `Host` header, without its port or brackets."""
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


@lru_cache(64)
def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None
