"""Who sits where: joining, leaving, stand-ins, and the host's powers."""

from __future__ import annotations

import time
import unicodedata
from collections.abc import Collection, Sequence
from typing import Any

from doublesix import bots
from doublesix.bots.levels import USUAL_LEVEL
from doublesix.game.dealing import checked_seat
from doublesix.game.messages import N_, Message
from doublesix.game.rules import Rules
from doublesix.records.record import check_names, check_visible
from doublesix.server.refusal import Refusal
from doublesix.server.tables.play import deal, deal_if_due
from doublesix.server.tables.table import Former, Seat, Settings, Table
from doublesix.server.tokens import digest, new_id, new_token

HUMAN = "human"
LONGEST_NAME = 24

_BOT_NAMES = ("Pip", "Dot", "Ivory", "Ebony", "Bones")


def open_table(
    rules: Rules, players: Sequence[str], names: Sequence[str], key: str, settings: Settings, *, lobby: bool
) -> Table:
    """A table whose first human seats are taken by `names`, all on the host's device."""
    if players.count(HUMAN) < len(names):
        template = N_("The table needs a “human” seat for each person on this device.")
        raise Refusal(422, Message("no_human_seat", template))
    now = time.time()
    table = Table(new_id(), rules, (Seat(),) * rules.players, settings, new_token(), lobby, now, now)
    places = [place for place, player in enumerate(players) if player == HUMAN]
    for place, name in zip(places, names, strict=False):
        table = _with_person(table, place, Seat(name, key=key, host=place == places[0]))
    for place, player in enumerate(players):
        if player != HUMAN:
            table = _with_bot(table, place, player)
    return deal_if_due(table)


def rematch_of(table: Table, *, lobby: bool) -> Table:
    """The same seats and tokens at a new table."""
    if table.status not in ("over", "ended"):
        raise Refusal(409, Message("match_not_over", N_("The match is not over yet.")))
    now = time.time()
    return deal_if_due(
        Table(new_id(), table.rules, table.seats, table.settings, table.invite, lobby, now, now)
    )


def join(table: Table, invite: str, names: Sequence[str], key: str, *, remote: bool) -> Table:
    if digest(invite) != digest(table.invite):
        raise Refusal(
            403, Message("bad_invite", N_("This invitation is not valid. Ask the host for a new one."))
        )
    places = [place for place, seat in enumerate(table.seats) if seat.name is None]
    if len(places) < len(names):
        raise Refusal(409, Message("table_full", N_("There are not enough free seats at this table.")))
    _require_lobby(table)
    for place, name in zip(places, names, strict=False):
        table = _with_person(table, place, Seat(name, key=key, remote=remote))
    return deal_if_due(table)


def leave(table: Table, key: str | None) -> Table:
    """Frees the seat in the lobby; later a bot stands in. Another person takes over from a host."""
    table.require_seat(key)
    held = table.held_by(key)
    heir = next(
        (place for place, seat in enumerate(table.seats) if seat.attended and place not in held), None
    )
    if table.is_host(key) and heir is not None:
        table = table._replace(
            seats=tuple(seat._replace(host=place == heir) for place, seat in enumerate(table.seats))
        )
    if table.current:
        return _stood_in(table, held, USUAL_LEVEL)
    return table.with_seats(dict.fromkeys(held, Seat()))._replace(ended=table.ended or heir is None)


def arrive(table: Table, key: str | None) -> Table:
    """A token has connected: its seats come back from any stand-in, and an older token is retired."""
    seats = {place: table.seats[place]._replace(stand_in=None) for place in table.held_by(key)}
    for place, seat in seats.items():
        if seat.next_key == key:
            seats[place] = seat._replace(key=key, next_key=None)
    return table.with_seats(seats)


def transfer(table: Table, key: str | None, next_key: str) -> Table:
    table.require_seat(key)
    held = table.held_by(key)
    return table.with_seats(
        {place: table.seats[place]._replace(key=key, next_key=next_key) for place in held}
    )


def may_stand_in(table: Table, held: Collection[int], present: Collection[int]) -> bool:
    """The host may; so may anyone while the host is away, or nobody could play on."""
    hosts = {place for place, seat in enumerate(table.seats) if seat.host}
    return bool(held) and (hosts.issubset(held) or hosts.isdisjoint(present))


def stand_in(table: Table, key: str | None, place: int, bot: str, present: Collection[int]) -> Table:
    if not may_stand_in(table, table.held_by(key), present):
        table.require_host(key)
    bots.check_name(bot)
    if table.status not in ("playing", "round-over"):
        raise Refusal(409, table.why_not_now())
    if _seat(table, place).key is None or place in present:
        raise Refusal(409, Message("not_away", N_("A bot can stand in only for a player who is away.")))
    return _stood_in(table, [place], bot)


def start(table: Table, key: str | None, fill: str | None) -> Table:
    table.require_host(key)
    _require_lobby(table)
    for place, seat in enumerate(table.seats):
        if seat.name is None:
            if fill is None:
                raise Refusal(409, Message("seats_open", N_("Fill every seat before you start.")))
            table = _with_bot(table, place, fill)
    return deal(table)


def assign(table: Table, key: str | None, place: int, player: str, name: str | None) -> Table:
    """Whoever sat there is removed. Once play has begun only a bot can follow, since hands are secret."""
    table.require_host(key)
    if _seat(table, place).host:
        raise Refusal(409, Message("own_seat", N_("The host cannot be removed.")))
    if player == HUMAN:
        _require_lobby(table)
    elif table.status in ("over", "ended"):
        raise Refusal(409, table.why_not_now())
    if table.current and not table.was_removed(place):
        seat = table.seats[place]
        table = table._replace(
            former=(*table.former, Former(place, seat.name or "", seat.bot_label, table.number))
        )
    table = table.with_seats({place: Seat()})
    if player != HUMAN:
        table = _with_bot(table, place, player)
    elif name is not None:
        host = next(seat for seat in table.seats if seat.host)
        table = _with_person(table, place, host._replace(name=name, host=False))
    return deal_if_due(table)


def swap(table: Table, key: str | None, one: int, other: int) -> Table:
    table.require_host(key)
    _require_lobby(table)
    return table.with_seats({one: _seat(table, other), other: _seat(table, one)})


def renew_invite(table: Table, key: str | None) -> Table:
    table.require_host(key)
    return table._replace(invite=new_token())


def adjust(table: Table, key: str | None, settings: dict[str, Any]) -> Table:
    table.require_host(key)
    return table._replace(settings=Settings(**table.settings._asdict() | settings))


def end(table: Table, key: str | None) -> Table:
    table.require_host(key)
    return table._replace(ended=table.status != "over")


def _stood_in(table: Table, places: Sequence[int], bot: str) -> Table:
    return deal_if_due(
        table.with_seats({place: table.seats[place]._replace(stand_in=bot) for place in places})
    )


def _seat(table: Table, place: int) -> Seat:
    return table.seats[checked_seat(table.rules, place)]


def _require_lobby(table: Table) -> None:
    if table.status != "lobby":
        started = Message("started", N_("The match has already started."))
        raise Refusal(409, table.why_not_now() if table.ended else started)


def _with_person(table: Table, place: int, seat: Seat) -> Table:
    name = " ".join(unicodedata.normalize("NFC", seat.name or "").split())
    if not name or len(name) > LONGEST_NAME:
        raise Refusal(422, Message("bad_name", N_("A name needs 1 to {most} characters."), most=LONGEST_NAME))
    check_visible([name])
    check_names([name], {})
    if _is_taken(table, name):
        template = N_("Someone at this table is already called “{name}”. Choose another name.")
        raise Refusal(422, Message("name_taken", template, name=name))
    return table.with_seats({place: seat._replace(name=name)})


def _with_bot(table: Table, place: int, bot: str) -> Table:
    bots.check_name(bot)
    name = next(name for name in _BOT_NAMES if not _is_taken(table, name))
    return table.with_seats({place: Seat(name, bot)})


def _is_taken(table: Table, name: str) -> bool:
    return any(seat.name and seat.name.casefold() == name.casefold() for seat in table.seats)
