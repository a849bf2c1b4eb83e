"""What a server is started with."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from doublesix.server.limits import Limits


@dataclass(frozen=True)
class Config:
    data_dir: Path
    host: str = "127.0.0.1"
    port: int | None = None
    """None for the one used last time, or else any that is free."""
    public_url: str | None = None
    """The address that players type, when a proxy stands in front."""
    reopen: bool = True
    """Whether to listen again where the lobby lately opened the server to the home network."""
    names: tuple[str, ...] = ()
    """Further host names to answer to."""
    limits: Limits = field(default_factory=Limits)
    pauses: bool = True
    """Whether bots keep to their table's pace."""
    warm_up: bool = True
    """Whether to ready the engine at the start, or only once it is wanted."""
