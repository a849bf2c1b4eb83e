"""The declarations that the scripts are checked against say what Python sends."""

from typing import Literal, NotRequired

import pytest
from pydantic import BaseModel
from typing_extensions import TypedDict

from tools.wire_types import WITHOUT_A_ROUTE, declarations, server_replies


class Seat(BaseModel):
    name: str | None = None


class Table(TypedDict):
    status: Literal["lobby", "over"]
    seats: list[Seat | None]
    ends: dict[str, float]
    tile: tuple[int, int]
    forced: NotRequired[bool]


def test_each_kind_of_field_and_route_is_declared():
    written = " ".join(declarations({"GET /api/tables/{id}": list[Table]}).split())
    assert "export type Seat = { name: string | null; };" in written
    assert (
        'export type Table = { status: "lobby" | "over"; seats: Array<Seat | null>; '
        "ends: Record<string, number>; tile: [number, number]; forced?: boolean; };"
    ) in written
    assert '[["GET", "", "api", "tables", string], Array<Table>]' in written


def test_two_types_of_one_name_are_refused():
    twin = TypedDict("Seat", {"side": int})  # noqa: UP013
    with pytest.raises(SystemExit, match=r"different names.*Seat"):
        declarations({}, [Table, twin])


def test_nothing_that_the_server_sends_is_untyped_but_an_errors_values():
    types = declarations(server_replies(), WITHOUT_A_ROUTE).partition("type Parts")[0]
    assert {line.strip() for line in types.splitlines() if "unknown" in line} == {
        "params: Record<string, unknown>;"
    }
