"""`doublesix replay`: check a record and show it."""

from __future__ import annotations

import json
from typing import Annotated

import typer

from doublesix import records
from doublesix.cli import flags


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A record of a match.")],
    as_json: flags.Json = False,
) -> None:
    """Check a record move by move, and show the match."""
    from doublesix.cli.reports.replay import replay_json, show_replay

    record = records.load(file)
    if as_json:
        typer.echo(json.dumps(replay_json(record)))
    else:
        show_replay(record)
