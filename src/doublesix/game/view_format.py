"""A view as JSON, so that a bot on another machine gets the same thing as one here."""

from __future__ import annotations

import json
from typing import Any

from doublesix.game import referee, scoring
from doublesix.game.errors import NotationError
from doublesix.game.events import Event
from doublesix.game.messages import N_, Message
from doublesix.game.moves import Offer, read_move
from doublesix.game.position import Opening, Position
from doublesix.game.rules import Rules
from doublesix.game.scoring import Result
from doublesix.game.tiles import Tile, read_tiles


def write(
    position: Position, seat: int | None, hand: tuple[Tile, ...], events: tuple[Event, ...]
) -> dict[str, Any]:
    """Reading needs only the opening and the events; the rest spares other languages the rules."""
    opening, result = position.opening, position.result
    return {
        "game": opening.rules.game,
        "rules": opening.rules.options,
        "opening": {name: value for name, value in opening._asdict().items() if name != "rules"},
        "seat": seat,
        "hand": [str(tile) for tile in hand],
        "events": [_write_event(event) for event in events],
        "result": result and _write_result(result),
        "turn": position.turn,
        "legal_moves": [str(move) for move in position.legal_moves(hand)] if position.turn == seat else [],
        "ends": {end.letter: end.number for end in position.line.ends},
        "hand_sizes": position.hand_sizes,
        "stock_size": position.stock_size,
        "points": position.points,
        "scores": position.scores,
    }


def read(text: str | bytes) -> tuple[Position, int | None, tuple[Tile, ...], tuple[Event, ...]]:
    try:
        data = json.loads(text)
        facts: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in data["opening"].items()
        }
        position = Opening(Rules.preset(data["game"], **data["rules"]), **facts).position()
        for event in data["events"]:
            if event["move"] is not None:
                position = _replayed(position, event["move"], scored=bool(event["points"]))
        if data["result"] is not None:
            position = position.ended(_read_result(position, data["result"]))
        events = tuple(
            event._replace(tiles=read_tiles(written["tiles"]))
            for event, written in zip(position.events, data["events"], strict=True)
        )
        return position, data["seat"], tuple(sorted(read_tiles(data["hand"]))), events
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise NotationError(Message("bad_view", N_("The text is not a view in JSON."))) from error


def _replayed(position: Position, text: str, *, scored: bool) -> Position:
    move = read_move(text)
    if isinstance(move, Offer):
        move = referee.legal_move(position, [move.tile], text)
    elif position.turn is None or not position.events:
        raise ValueError("a round opens with a tile")
    return position.after(move, next_can_play=scored)


def _write_event(event: Event) -> dict[str, Any]:
    return {
        "seat": event.seat,
        "kind": event.kind,
        "move": event.move and str(event.move),
        "showing": event.showing,
        "tiles": [str(tile) for tile in event.tiles],
        "forced": event.forced,
        "points": sum(score.points for score in event.scored),
    }


def _write_result(result: Result) -> dict[str, Any]:
    return {"reason": result.reason, "winner": result.winner, "pips": result.pips, "explanation": str(result)}


def _read_result(position: Position, data: dict[str, Any]) -> Result:
    rules, leader = position.opening.rules, position.opening.leader
    pips = tuple(data["pips"])
    if data["reason"] == "target":
        return scoring.target_reached(rules, pips, data["winner"])
    return scoring.pay(rules, pips, data["reason"], data["winner"], leader=leader, pot=position.pot)
