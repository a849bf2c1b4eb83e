"""`doublesix solve`: the exact result of a round with every tile face up."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from doublesix.cli import flags
from doublesix.game.rules import side_names

if TYPE_CHECKING:
    from doublesix.game.round import Round
    from doublesix.records import Record

_INTERRUPTED = 130


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A record whose last round is unfinished.")],
    limit: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Give up after so many positions; usually 100 million."),
    ] = None,
    as_json: flags.Json = False,
) -> None:
    """Find the best line from a record's last position.

    Both sides see every hand and the order of the stock.
    """
    from functools import reduce

    from doublesix import records
    from doublesix.game.round import Round

    record = records.load(file)
    start = record.match.round
    try:
        from doublesix.engine.solver import DEFAULT_LIMIT, solve

        solution = solve(start, limit or DEFAULT_LIMIT)
    except KeyboardInterrupt:
        typer.echo("Interrupted before the round was solved.", err=True)
        raise typer.Exit(_INTERRUPTED) from None
    end = reduce(Round.play, solution.line, start)
    assert end.result is not None
    if as_json:
        found = {
            "value": solution.value,
            "turn": start.turn,
            "line": [str(move) for move in solution.line],
            "reason": end.result.reason,
            "winner": end.result.winner,
            "points": end.points,
            "positions": solution.positions,
        }
        typer.echo(json.dumps(found))
    else:
        typer.echo(_as_text(record, start, end, solution.value))


def _as_text(record: Record, start: Round, end: Round, value: int) -> str:
    assert start.turn is not None
    rules, names = start.rules, record.players
    sides = side_names(rules, names)
    lines = [f"{names[start.turn]} to move. Value with best play: {value:+d}", ""]
    width = max(map(len, names))
    for event in end.events[len(start.events) :]:
        notes = [str(tile) for tile in event.tiles] + [str(score.explanation) for score in event.scored]
        notes += ["no bid"] if event.kind == "no-bid" else []
        said = str(event.move or "takes the lot")
        lines.append(f"  {names[event.seat]:<{width}}  {said:<6}  {', '.join(notes)}".rstrip())
    points = ", ".join(f"{side} {points}" for side, points in zip(sides, end.points, strict=True))
    return "\n".join([*lines, "", f"End: {end.result}", f"The round's points: {points}"])
