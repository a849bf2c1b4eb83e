"""`doublesix replay`: check a record and show it."""

from __future__ import annotations

import json
from typing import Annotated, Any

import typer

from doublesix import records
from doublesix.cli import flags
from doublesix.game.round import Round
from doublesix.records.commitment import commitment


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A record of a match.")],
    as_json: flags.Json = False,
) -> None:
    """Check a record move by move, and show the match."""
    record = records.load(file)
    if as_json:
        typer.echo(json.dumps(_summary(record)))
    else:
        from doublesix.cli.replay_report import show

        show(record)


def _summary(record: records.Record) -> dict[str, Any]:
    match = record.match
    return {
        "game": match.rules.game,
        "players": record.players,
        "scores": match.scores,
        "over": match.over,
        "winners": match.winners,
        "rounds": [_round(round_, record.salts.get(round_.number)) for round_ in match.rounds],
    }


def _round(round_: Round, salt: str | None) -> dict[str, Any]:
    result = round_.result
    return {
        "leader": round_.leader,
        "reason": result.reason if result else None,
        "winner": result.winner if result else None,
        "points": round_.points,
        "moves": [str(move) for move in round_.moves],
        "commitment": None if salt is None else commitment(round_, salt),
    }
