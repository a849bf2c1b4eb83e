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
    from doublesix.cli import hint_report
    from doublesix.cli.play_screen import Screen
    from doublesix.coach.situation import read_situation
    from doublesix.drawing.text import line_picture
    from doublesix.game.public import line_of
    from doublesix.game.tiles import write_tiles
    from doublesix.records.document import SIZE_LIMIT
    from doublesix.records.files import read_bytes

    view, names = read_situation(read_bytes(file, SIZE_LIMIT))
    if as_json:
        typer.echo(json.dumps(hint_report.advice_json(view, names, seed or 0)))
        return
    assert view.seat is not None
    assert view.turn is not None
    screen = Screen()
    screen.draw(line_picture(view.rules, line_of(view), screen.width))
    screen.say(f"{names[view.seat]} holds {write_tiles(view.hand)}.")
    screen.say()
    if view.turn == view.seat:
        hint_report.show_hint(screen, view, names, seed or 0)
    else:
        screen.say(f"{names[view.turn]} is to move, and that hand is unknown. Add the move to get a hint.")
    screen.say()
    hint_report.show_tracker(screen, view, names, seed or 0)
