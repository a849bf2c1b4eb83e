"""Opening a table, sitting down and getting up."""

from __future__ import annotations

from functools import partial

from fastapi import APIRouter, Request, Response

from doublesix.game.messages import N_, Message, quoted
from doublesix.game.presets import PRESETS
from doublesix.game.rules import Rules
from doublesix.server.api import bodies
from doublesix.server.api.replies import Created, NextTable, Seated, State, Summary
from doublesix.server.api.visit import AtTable
from doublesix.server.i18n import translations_for
from doublesix.server.network import client_of
from doublesix.server.refusal import Refusal
from doublesix.server.services import services
from doublesix.server.tables import seating, storage
from doublesix.server.tables.table import Settings
from doublesix.server.tokens import digest
from doublesix.server.web.idempotency import Attempt

router = APIRouter()


@router.post("/tables")
async def create(request: Request, body: bodies.NewTable, attempt: Attempt) -> Created:
    """Open a table, and take its first human seat as the host."""
    players = body.rules.get("players", len(body.seats))
    if players != len(body.seats):
        template = N_("The rules are for {players} players, but there are {seats} seats.")
        raise Refusal(
            422, Message("wrong_seat_count", template, players=quoted(players), seats=len(body.seats))
        )
    rules = Rules.preset(body.game, **{**body.rules, "players": players})
    unnamed = Message("unnamed", N_("Player {n}"), n=1).text(translations_for(request))
    token = attempt.token
    settings = Settings(body.pace, body.clock, body.hints)
    names = [body.name or unnamed, *body.sharing]
    table = seating.open_table(rules, body.seats, names, digest(token), settings, lobby=body.lobby)
    server = services(request)
    server.charge(server.creations, request)
    reply = Created(id=table.id, seat=table.held_by(digest(token))[0], token=token, invite=table.invite)
    await server.hall.add(table, client_of(request), attempt.receipt(reply))
    return reply


@router.post("/tables/{id}/join")
async def join(at: AtTable, body: bodies.Join, attempt: Attempt) -> Seated:
    """Take the first open seat."""
    key, names = digest(attempt.token), [body.name, *body.sharing]
    async with at.live.lock:
        table = seating.join(at.live.table, body.invite, names, key, remote=body.bot)
        reply = Seated(seat=table.held_by(key)[0], token=attempt.token)
        await at.live.commit(table, attempt.receipt(reply))
    return reply


@router.post("/tables/{id}/leave", response_model=State)
async def leave(at: AtTable) -> Response:
    """Give up the seat: for good in the lobby, and later to a bot until the token connects again."""
    return await at.change(seating.leave)


@router.post("/tables/{id}/transfer")
async def transfer(at: AtTable, attempt: Attempt) -> Seated:
    """A new token for the caller's seat. The old one stops working when the new one opens a socket."""
    async with at.live.lock:
        table = seating.transfer(at.live.table, at.key, digest(attempt.token))
        reply = Seated(seat=table.require_seat(at.key), token=attempt.token)
        await at.live.commit(table, attempt.receipt(reply))
    return reply


@router.post("/tables/{id}/rematch")
async def rematch(at: AtTable, body: bodies.Rematch | None = None) -> NextTable:
    """The table that follows this one, with the same seats and tokens. Only the first call opens it."""
    server, live = services(at.request), at.live
    async with live.lock:
        live.table.require_seat(at.key)
        if live.table.rematch:
            return {"id": live.table.rematch}
        following = seating.rematch_of(live.table, lobby=bool(body and body.lobby))
        server.charge(server.creations, at.request)
        await live.commit(live.table._replace(rematch=following.id), storage.adding(following))
        server.hall.admit(following, live.client)
        return {"id": following.id}


@router.post("/summaries", tags=["internal"])
async def summaries(request: Request, body: bodies.SavedSeats) -> list[Summary]:
    keys = {saved.id: saved.token and digest(saved.token) for saved in body.tables}
    tables = await services(request).store.read(partial(storage.load_all, ids=list(keys)))
    translations = translations_for(request)
    return [
        {
            "id": table.id,
            "game": table.rules.game,
            "title": translations.gettext(PRESETS[table.rules.game].title),
            "status": table.status,
            "names": [seat.name for seat in table.seats],
            "bots": [seat.bot_label for seat in table.seats],
            "sides": [table.rules.side_of(place) for place in range(table.rules.players)],
            "seat": table.seat_of(keys[table.id]),
            "turn": table.turn,
            "round": table.number,
            "scores": list(table.scores),
            "winners": list(table.winners),
            "updated": table.updated,
        }
        for table in sorted(tables, key=lambda table: -table.updated)
    ]
