"""The games, options and rules as the terminal shows them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from doublesix.cli.screen import Screen
from doublesix.cli.story import title
from doublesix.game.options import OPTIONS, Option, write_option, write_value
from doublesix.game.presets import PRESETS
from doublesix.game.rules import Rules, house_rules, sentences
from doublesix.game.summary import summary

_BASICS = (
    "Players take turns to add one tile to an open end of the line, and must play if they can. A round ends "
    "when someone plays their last tile (domino) or when nobody can play (a block). The spots on a tile "
    "are its pips, and a tile with the same number on both halves is a double. The tiles left after the deal "
    "are the stock, or boneyard."
)
_ROOM_FOR_OPTIONS = 64


def show_rules(screen: Screen, rules: Rules) -> None:
    """Each rule as a sentence, beside the option that sets it where there is room."""
    screen.say(title(rules), "bold")
    screen.say(_BASICS)
    screen.say()
    changed = house_rules(rules)
    rows = []
    for sentence in sentences(rules):
        name = sentence.code
        setting = write_option(name, getattr(rules, name))
        words = f"{sentence} (House rule.)" if name in changed and name != "players" else str(sentence)
        rows.append((setting if screen.width >= _ROOM_FOR_OPTIONS else "-", words))
    screen.columns(rows, ["cyan"])


def show_choices(screen: Screen) -> None:
    screen.say("Games", "bold")
    screen.columns(
        ((name, f"{_span(list(game.hand_sizes))} players", _summary(name)) for name, game in PRESETS.items()),
        ["cyan", "dim"],
    )
    screen.say()
    screen.say("House rules, given as --rule NAME=VALUE", "bold")
    screen.columns((row for option in OPTIONS.values() for row in _option_rows(option)), ["cyan"])
    screen.say()
    screen.say("One game's rules:  doublesix rules draw --players 3 --rule target=50")


def rules_json(rules: Rules) -> dict[str, Any]:
    return {
        "game": rules.game,
        "rules": rules.options,
        "house_rules": house_rules(rules),
        "sentences": [str(sentence) for sentence in sentences(rules)],
    }


def choices_json() -> dict[str, Any]:
    return {
        "games": {name: _game_json(name) for name in PRESETS},
        "options": {name: _option_json(option) for name, option in OPTIONS.items()},
    }


def _game_json(game: str) -> dict[str, Any]:
    preset = PRESETS[game]
    return {"title": preset.title, "summary": _summary(game), "players": list(preset.hand_sizes)}


def _summary(game: str) -> str:
    return str(summary(Rules.preset(game)))


def _option_json(option: Option) -> dict[str, Any]:
    if option.choices:
        return {"label": option.label, "values": [choice.value for choice in option.choices]}
    return {"label": option.label, "least": option.limits[0], "most": option.limits[1]}


def _option_rows(option: Option) -> Iterator[tuple[str, str]]:
    if option.choices:
        yield option.name, f"{option.label}:"
        for choice in option.choices:
            yield f"  ={write_value(choice.value)}", f"  {choice.label}"
    else:
        yield option.name, f"{option.label}: {option.allowed}"


def _span(numbers: list[int]) -> str:
    return str(numbers[0]) if len(numbers) == 1 else f"{min(numbers)}-{max(numbers)}"
