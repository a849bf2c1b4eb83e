"""Sheets as rows."""

from __future__ import annotations

from typing import NamedTuple

import sqlalchemy as sa

from doublesix.game.messages import N_, Message
from doublesix.server.refusal import Refusal
from doublesix.server.store import metadata

_sheets = sa.Table(
    "sheets",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("key", sa.Text, nullable=False),
    sa.Column("seq", sa.Integer, nullable=False),
    sa.Column("data", sa.Text, nullable=False),
)


class Stored(NamedTuple):
    id: str
    key: str
    """The digest of the keeper's token."""
    seq: int
    data: str


def add(connection: sa.Connection, stored: Stored) -> None:
    connection.execute(sa.insert(_sheets), stored._asdict())


def load(connection: sa.Connection, id_: str) -> Stored:
    row = connection.execute(sa.select(_sheets).where(_sheets.c.id == id_)).first()
    if row is None:
        raise Refusal(404, Message("no_sheet", N_("There is no scoresheet at this address.")))
    return Stored(*row)


def rewrite(connection: sa.Connection, id_: str, seq: int, data: str) -> Stored:
    """Replace the sheet as it was at `seq`. A repeat, from a phone that missed the answer, does nothing."""
    stored = load(connection, id_)
    if data == stored.data:
        return stored
    if seq != stored.seq:
        template = N_("The sheet was changed on another device. Look at it, and try again if need be.")
        raise Refusal(409, Message("stale", template))
    connection.execute(sa.update(_sheets).where(_sheets.c.id == id_).values(seq=seq + 1, data=data))
    return stored._replace(seq=seq + 1, data=data)
