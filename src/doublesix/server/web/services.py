"""The parts of a running server, found by their class, so that no folder need import the others."""

from __future__ import annotations

from typing import Any, TypeVar

from starlette.requests import HTTPConnection

T = TypeVar("T")


class Services:
    def __init__(self, *parts: object) -> None:
        self._parts: dict[type, Any] = {type(part): part for part in parts}

    def __getitem__(self, kind: type[T]) -> T:
        part: T = self._parts[kind]
        return part


def services(connection: HTTPConnection) -> Services:
    found: Services = connection.scope["services"]
    return found
