"""`doublesix score`: one round with real tiles, or a whole scoresheet."""

from __future__ import annotations

from typing import Annotated

import typer

from doublesix.cli import flags
from doublesix.game.goal import goal_of
from doublesix.game.presets import PRESETS
from doublesix.game.rules import Rules

Given = Annotated[
    list[str],
    typer.Argument(
        metavar="HAND HAND... | SHEET",
        help='What each player has left, in seat order: tiles ("6-4 3-3"), a pip total (16), or 0 or out '
        "for whoever went out. Or one file (.csv, .xlsx or .ods) with a column a player and a row a round.",
    ),
]
Game = Annotated[
    str | None,
    typer.Option(
        "--game",
        metavar="GAME",
        help=f"One of {', '.join(name for name in PRESETS if not goal_of(Rules.preset(name)).for_chips)}. "
        "An exported sheet names its own.",
    ),
]
Points = Annotated[bool, typer.Option("--points", help="The sheet holds points scored, not what was left.")]
Leader = Annotated[
    int | None, typer.Option("--leader", metavar="N", help="Which hand led, from 1, if the leader wins ties.")
]


def command(
    given: Given,
    game: Game = None,
    players: flags.Players = None,
    rule: flags.HouseRules = None,
    points: Points = False,
    leader: Leader = None,
    as_json: flags.Json = False,
) -> None:
    """Score a round played with real tiles, or add up a scoresheet."""
    from doublesix.cli.reports.score import report_round, report_sheet

    game = None if game is None else game.strip().lower()
    options = flags.read_house_rules(rule, players)
    if len(given) == 1:
        if leader is not None:
            raise typer.BadParameter("it is for one round. Give a sheet a Led column.", param_hint="--leader")
        report_sheet(given[0], game, options, points=points, as_json=as_json)
        return
    if points:
        raise typer.BadParameter("it is for a sheet, not for hands.", param_hint="--points")
    if game is None:
        raise typer.BadParameter("say which was played, as games score differently.", param_hint="--game")
    if leader is not None and not 1 <= leader <= len(given):
        raise typer.BadParameter(f"it must be from 1 to {len(given)}.", param_hint="--leader")
    report_round(given, game, options, leader=None if leader is None else leader - 1, as_json=as_json)
