"""House rules as links carry them: what the form shows for them, and the ways out of a clash."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from gettext import NullTranslations
from typing import Any, NamedTuple
from urllib.parse import urlencode

from typing_extensions import TypedDict

from doublesix.game.errors import RulesError
from doublesix.game.messages import N_, Message, quoted
from doublesix.game.options import OPTIONS, Value, write_value
from doublesix.game.presets import PRESETS, preset_named
from doublesix.game.rules import Rules, house_rules, sentences
from doublesix.game.summary import summary

Changes = dict[str, Value]
_Problem = tuple[Message, list[str]]
"""What is wrong, and the options at fault."""


class Link(NamedTuple):
    """The rules that an address asks for: either `rules` or `problem` is None."""

    changes: Changes
    rules: Rules | None
    problem: _Problem | None


class Settled(TypedDict):
    game: str
    players: int
    rules: Changes
    """The players, and the options that differ from the game's own."""
    values: Changes
    """Every option in use."""
    summary: str
    departures: list[str]
    sentences: list[str]


class RulesProblem(TypedDict):
    message: str
    options: list[str]


class RulesFix(TypedDict):
    changes: Changes
    labels: list[str]


class Verdict(TypedDict):
    """What the rules form shows."""

    values: dict[str, Value | None]
    usual: dict[str, Value | None]
    shown: dict[str, str]
    """The options that matter, each with its rule as a sentence."""
    problem: RulesProblem | None
    fixes: list[RulesFix]
    settled: Settled | None


def read_link(game: str, typed: Mapping[str, str]) -> Link:
    """Names that are no option's are ignored, since messengers and mailers add their own to a link."""
    preset_named(game)
    changes, problem = _read(typed)
    if problem:
        return Link(changes, None, problem)
    values = _usual(game, changes.get("players")) | changes
    try:
        return Link(changes, _without_idle_options(game, changes, values), None)
    except RulesError as error:
        return Link(changes, None, (_in_plain_words(error, game, values), error.params["options"]))


def link_changes(rules: Rules) -> Changes:
    """What a link carries. It always names the players, so even the usual rules are asked for by name."""
    return {"players": rules.players} | house_rules(rules)


def query(changes: Changes) -> str:
    return urlencode({name: write_value(value) for name, value in changes.items()})


def departures(rules: Rules) -> list[Message]:
    """The house rules in words. The number of players is not one of them."""
    return settings({name: value for name, value in house_rules(rules).items() if name != "players"})


def form_state(game: str, typed: Mapping[str, str], translations: NullTranslations) -> Verdict:
    """`typed` holds the options as a link carries them."""
    changes, rules, problem = read_link(game, typed)
    usual = _usual(game, changes.get("players"))
    values = usual | changes
    fixes = list(_fixes(game, changes)) if problem and problem[0].code != "bad_value" else []
    at_fault = problem[1] if problem else []
    return {
        "values": values,
        "usual": usual,
        "shown": {
            name: "" if values[name] is None else option.describe(values[name]).text(translations)
            for name, option in OPTIONS.items()
            if option.applies(values) or name in at_fault
        },
        "problem": {"message": problem[0].text(translations), "options": at_fault} if problem else None,
        "fixes": [
            {"changes": fix, "labels": [said.text(translations) for said in settings(fix)]} for fix in fixes
        ],
        "settled": {
            "game": game,
            "players": rules.players,
            "rules": link_changes(rules),
            "values": rules.options,
            "summary": summary(rules).text(translations),
            "departures": [said.text(translations) for said in departures(rules)],
            "sentences": [sentence.text(translations) for sentence in sentences(rules)],
        }
        if rules
        else None,
    }


def settings(changes: Mapping[str, Value]) -> list[Message]:
    """Each option and its value in the form's own words, such as "Spinners: None"."""
    said = []
    for name, value in changes.items():
        labels = {choice.value: Message("choice", choice.label) for choice in OPTIONS[name].choices}
        said.append(
            Message("setting", N_("{option}: {value}"), option=_label(name), value=labels.get(value, value))
        )
    return said


def _label(name: str) -> Message:
    return Message("label", OPTIONS[name].label)


def _read(typed: Mapping[str, str]) -> tuple[Changes, _Problem | None]:
    changes: Changes = {}
    problem: _Problem | None = None
    for name, text in typed.items():
        if name not in OPTIONS:
            continue
        try:
            changes[name] = OPTIONS[name].read(text)
        except RulesError as error:
            template = N_("“{option}” cannot be “{value}”: it must be {allowed}.")
            allowed = OPTIONS[name].allowed
            problem = (
                Message(error.code, template, option=_label(name), value=quoted(text), allowed=allowed),
                [name],
            )
    return changes, problem


def _usual(game: str, players: Any) -> dict[str, Any]:
    """Every option as the game sets it for so many players, those that it does not use included."""
    preset, rules = PRESETS[game], Rules.preset(game)
    return {name: getattr(rules, name) for name in OPTIONS} | preset.values(players or preset.players)


def _without_idle_options(game: str, changes: Changes, values: dict[str, Any]) -> Rules:
    """The rules, less any change that the form no longer shows and that they can do without."""
    rules = Rules.preset(game, **changes)
    for idle in [name for name in changes if not OPTIONS[name].applies(values)]:
        fewer = {name: value for name, value in changes.items() if name != idle}
        with suppress(RulesError):
            rules, changes = Rules.preset(game, **fewer), fewer
    return rules


def _in_plain_words(error: RulesError, game: str, values: dict[str, Any]) -> Message:
    named = error.params["options"]
    said = settings({name: values[name] for name in named if values[name] is not None})
    if len(said) < len(named):
        missing = next(name for name in named if values[name] is None)
        template = N_("With “{first}”, this game also needs “{second}”.")
        return Message(error.code, template, first=said[0], second=_label(missing))
    return Message(error.code, N_("“{first}” does not go with “{second}”."), first=said[0], second=said[1])


def _fixes(game: str, changes: Changes, settled: frozenset[str] = frozenset()) -> Iterator[Changes]:
    """The further changes that make a game of these rules: one for each way out of the first clash.

    A way out changes one of the clashing options, and the changes that follow leave them all alone.
    """
    try:
        Rules.preset(game, **changes)
    except RulesError as error:
        values = _usual(game, changes.get("players")) | changes
        clashing = error.params["options"]
        for name in (name for name in clashing if name not in settled):
            for value in _alternatives(name, values[name]):
                rest = next(_fixes(game, changes | {name: value}, settled | set(clashing)), None)
                if rest is not None:
                    yield {name: value} | rest
                    if not OPTIONS[name].choices:
                        break
    else:
        yield {}


def _alternatives(name: str, current: Any) -> list[Value]:
    if choices := OPTIONS[name].choices:
        return [choice.value for choice in choices if choice.value != current]
    familiar = _familiar_numbers(name)
    return sorted(set(familiar) - {current}, key=lambda n: abs(n - (current or familiar[0])))


@cache
def _familiar_numbers(name: str) -> list[Any]:
    """The values that the games themselves give a number, the first game's first."""
    every = (_usual(game, players)[name] for game, preset in PRESETS.items() for players in preset.hand_sizes)
    return [number for number in (*every, OPTIONS[name].limits[0]) if number is not None]
