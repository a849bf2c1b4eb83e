"""What has happened in a round, as our own table page tells it to everyone."""

from __future__ import annotations

from collections.abc import Sequence
from gettext import NullTranslations
from typing import NamedTuple

from doublesix.game.events import Event, earner
from doublesix.game.line import fitting_numbers
from doublesix.game.rules import Rules
from doublesix.game.view import View
from doublesix.server.api.replies import Happening
from doublesix.server.tables.table import Proxy


class Story(NamedTuple):
    events: tuple[Event, ...]
    told: list[Happening]


def story_of(view: View, previous: Story | None, translations: NullTranslations) -> Story:
    """`previous` never changes the result, but if the round went on from it, only new events cost time."""
    events = view.events
    went_on = previous and events[: len(previous.events)] == previous.events
    told = list(previous.told) if previous and went_on else []
    for event in events[len(told) :]:
        told.append(_happening(view.rules, event, told, translations))
    return Story(events, told)


def with_proxies(told: list[Happening], proxies: Sequence[tuple[int, Proxy]]) -> list[Happening]:
    """The same events, saying which moves were made for their player."""
    if not proxies:
        return told
    marked = list(told)
    moves = [place for place, happening in enumerate(told) if happening["kind"] != "lot"]
    for move, proxy in proxies:
        marked[moves[move - 1]] = {**told[moves[move - 1]], "by": proxy}
    return marked


def _happening(
    rules: Rules, event: Event, earlier: list[Happening], translations: NullTranslations
) -> Happening:
    seat, kind, move, showing, _, forced, scored = event
    happening: Happening = {"seat": seat, "kind": kind}
    if move and move.tile:
        happening["tile"] = str(move.tile)
        if move.end:
            happening["end"] = move.end
    elif kind in ("pass", "draw"):
        happening["lacks"] = sorted(fitting_numbers(rules, showing))
    elif kind in ("bid", "lot"):
        happening["amount"] = move.amount if move else max(bid.get("amount", 0) for bid in earlier)
    if forced:
        happening["forced"] = True
    if scored:
        side = rules.side_of(earner(rules, event))
        happening["scored"] = [
            {"side": side, "points": points, "code": why.code, "text": why.text(translations)}
            for points, why in scored
        ]
    return happening
