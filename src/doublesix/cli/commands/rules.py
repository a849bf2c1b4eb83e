"""`doublesix rules`: the games, the options, and one game's rules in sentences."""

from __future__ import annotations

import json
from typing import Annotated, Any

import typer

from doublesix.cli import flags
from doublesix.game.errors import RulesError
from doublesix.game.messages import Message
from doublesix.game.options import OPTIONS, Option
from doublesix.game.presets import PRESETS, Preset
from doublesix.game.rules import Rules, house_rules, sentences


def command(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="Without one, lists the games.")
    ] = None,
    by_flag: Annotated[str | None, typer.Option("--game", hidden=True)] = None,
    players: flags.Players = None,
    changes: flags.HouseRules = None,
    as_json: flags.Json = False,
) -> None:
    """List the games and house rules, or say one game's rules."""
    if None not in (game, by_flag) and game != by_flag:
        raise RulesError(Message("game_twice", "Name one game, not two."))
    if (name := by_flag if game is None else game) is not None:
        rules = flags.read_rules(name, players, changes)
        if as_json:
            typer.echo(json.dumps(_rules_json(rules)))
        else:
            _show_rules(rules)
    elif players is not None or changes:
        raise RulesError(
            Message("game_needed", "Name a game too, like this: doublesix rules draw --players 3")
        )
    elif as_json:
        games = {name: _game_json(preset) for name, preset in PRESETS.items()}
        options = {name: _option_json(option) for name, option in OPTIONS.items()}
        typer.echo(json.dumps({"games": games, "options": options}))
    else:
        _show_choices()


def _show_rules(rules: Rules) -> None:
    from doublesix.cli.play_screen import Screen
    from doublesix.cli.rules_report import show_rules

    show_rules(Screen(), rules)


def _show_choices() -> None:
    from doublesix.cli.play_screen import Screen
    from doublesix.cli.rules_report import show_choices

    show_choices(Screen())


def _rules_json(rules: Rules) -> dict[str, Any]:
    return {
        "game": rules.game,
        "options": rules.options,
        "house_rules": house_rules(rules),
        "sentences": [str(sentence) for sentence in sentences(rules)],
    }


def _game_json(preset: Preset) -> dict[str, Any]:
    return {"title": preset.title, "summary": preset.summary, "players": list(preset.hand_sizes)}


def _option_json(option: Option) -> dict[str, Any]:
    if option.choices:
        return {"label": option.label, "values": [choice.value for choice in option.choices]}
    return {"label": option.label, "least": option.limits[0], "most": option.limits[1]}
