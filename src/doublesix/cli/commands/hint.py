"""`doublesix hint`: advice on the last position of a record."""

from __future__ import annotations

import json
from typing import Annotated

import typer

from doublesix.cli import flags


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A record whose last round is unfinished.")],
    seed: flags.Seed = None,
    as_json: flags.Json = False,
) -> None:
    """Rank the moves of the player to move, and track the unseen tiles.

    For a game with real tiles, write the other hands as "?" and your own draws as draw:6-4.
    """
    from doublesix.cli.reports.hint import advice_json, show_advice
    from doublesix.coach.situation import read_situation
    from doublesix.records.document import SIZE_LIMIT
    from doublesix.records.files import read_bytes

    view, names = read_situation(read_bytes(file, SIZE_LIMIT))
    if as_json:
        typer.echo(json.dumps(advice_json(view, names, seed or 0)))
    else:
        show_advice(view, names, seed or 0)
