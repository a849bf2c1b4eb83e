"""The first line of an exported sheet, which carries its rules."""

from __future__ import annotations

from collections.abc import Mapping

from doublesix.game.errors import RecordError
from doublesix.game.messages import N_, Message, quoted
from doublesix.game.options import Value, option_named, write_option
from doublesix.game.presets import preset_named
from doublesix.game.rules import Rules
from doublesix.sheets.grid import Row

FORMAT = 1

_OPENING = "doublesix scoresheet"


def write_rules_line(rules: Rules) -> str:
    """Every option is spelled out, so that a sheet outlives a changed preset."""
    settings: dict[str, Value] = {"format": FORMAT, "game": rules.game, **rules.options}
    return " ".join([_OPENING, *(write_option(name, value) for name, value in settings.items())])


def read_rules_line(titles: list[Row]) -> tuple[str, Mapping[str, Value]] | None:
    """The game and its options, if one of the titles gives them."""
    for row in titles:
        line = " ".join(row.cells.values()).lower()
        if line.startswith(_OPENING) and "=" in line:
            with row.blamed(min(row.cells)):
                return _settings(line.removeprefix(_OPENING).replace(",", " ").replace(";", " ").split())
    return None


def _settings(words: list[str]) -> tuple[str, Mapping[str, Value]]:
    settings = {name: text for name, _, text in (word.partition("=") for word in words)}
    if (found := settings.pop("format", str(FORMAT))) != str(FORMAT):
        template = N_("This sheet is in format {found}, but this version of doublesix reads format {known}.")
        raise RecordError(Message("unknown_format", template, found=quoted(found), known=FORMAT))
    game = settings.pop("game", "")
    preset_named(game)
    return game, {name: option_named(name).read(text) for name, text in settings.items()}
