"""Advice for a game with real tiles. The page keeps the round, and sends all of it each time."""

from __future__ import annotations

import asyncio
from gettext import NullTranslations
from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from pydantic import Field

from doublesix import coach
from doublesix.coach.naming import told
from doublesix.coach.situation import follow
from doublesix.coach.witness import Witness
from doublesix.drawing.layout import Shape, lay_out
from doublesix.game.messages import N_, Message
from doublesix.game.round import opening_scores
from doublesix.game.rules import Rules
from doublesix.game.tiles import read_tiles
from doublesix.server.api.bodies import Body, Short
from doublesix.server.coaching.desk import desk
from doublesix.server.coaching.showing import Json, hint_json, move_json, said, tracker_json
from doublesix.server.i18n import translations_for
from doublesix.server.pages import render
from doublesix.server.refusal import Refusal

router = APIRouter()

_ME = 0


class Story(Body):
    """A round as seat 0 saw it."""

    game: Short
    rules: dict[Short, bool | int | Short] = Field({}, max_length=40)
    hand: list[Short] = Field(max_length=55)
    leader: Annotated[int, Field(ge=0)]
    forced: bool = False
    moves: list[Short] = Field([], max_length=300)
    shape: Shape = "landscape"


@router.get("/advice", include_in_schema=False)
async def advice_page(request: Request) -> HTMLResponse:
    return render(request, "advice.html")


@router.post("/api/advice/table")
async def table(request: Request, story: Story) -> Json:
    """The table, and what could happen next. It needs no engine, so the page can keep up with the taps."""
    desk(request)
    return await asyncio.to_thread(_table, story, translations_for(request))


@router.post("/api/advice")
async def advice(request: Request, story: Story) -> Json:
    at, translations = desk(request), translations_for(request)
    witness = await asyncio.to_thread(_followed, story, translations)
    if witness.over or witness.owed is not None:
        return {"hint": None, "tracker": None}
    view = witness.view(_ME)
    choosing = view.turn == _ME and len(witness.possible_moves()) > 1
    options = await at.ask(coach.hint, view, witness.names) if choosing else None
    return {
        "hint": options and hint_json(view, options, translations),
        "tracker": tracker_json(view, await at.ask(coach.track, view), witness.names),
    }


def _followed(story: Story, translations: NullTranslations) -> Witness:
    rules = Rules.preset(story.game, **story.rules)
    if story.leader >= rules.players:
        raise Refusal(422, Message("no_such_leader", N_("The leader must be one of the players.")))
    names = [Message("unnamed", N_("Player {n}"), n=n + 1).text(translations) for n in range(rules.players)]
    hands = {_ME: read_tiles(story.hand)}
    scores = opening_scores(rules)
    return follow(
        Witness.of_deal(rules, names, hands, leader=story.leader, forced=story.forced, scores=scores),
        story.moves,
    )


def _table(story: Story, translations: NullTranslations) -> Json:
    witness = _followed(story, translations)
    position, rules = witness.position, witness.rules
    return {
        "layout": lay_out(rules, position.line, story.shape).to_json(),
        "names": witness.names,
        "turn": None if witness.over else position.turn,
        "hand": [str(tile) for tile in sorted(witness.hands[_ME], reverse=True)],
        "sizes": position.hand_sizes,
        "unseen": [str(tile) for tile in sorted(witness.unseen)],
        "owed": witness.owed is not None,
        "moves": [move_json(position, move, translations) for move in witness.possible_moves()],
        "last": said(told(rules, witness.names, position.events[-1:]), translations),
    }
