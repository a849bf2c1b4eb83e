"""Whose rounds and moves are whose, in a match where seats changed hands or moves were made for a player."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from doublesix.game.messages import N_, Message
from doublesix.records import Lineup, Record
from doublesix.records.record import Proxy

_FOR = {"clock": N_("The clock, for {name},"), "stand_in": N_("A stand-in, for {name},")}


class Person(NamedTuple):
    seat: int
    name: str
    bot: str | None
    rounds: tuple[int, ...]
    """The numbers of those that were dealt to them."""


def people(record: Record, numbers: Iterable[int]) -> list[Person]:
    """Everyone who played these rounds, by seat and then in the order that they came."""
    rounds: dict[tuple[int, str, str | None], list[int]] = {}
    for number in numbers:
        lineup = record.lineup(number)
        for seat, name in enumerate(lineup.players):
            # A bot may be given the name of the person whose seat it takes.
            rounds.setdefault((seat, name, lineup.bots.get(name)), []).append(number)
    return sorted((Person(*who, tuple(own)) for who, own in rounds.items()), key=lambda each: each.seat)


def seat_names(record: Record) -> list[str]:
    """For the whole match's score: such as `Ben/Eli` for a seat that changed hands."""
    everyone = people(record, (round_.number for round_ in record.match.rounds))
    return [
        "/".join(each.name for each in everyone if each.seat == seat) for seat in range(len(record.players))
    ]


def proxy_of(lineup: Lineup, move: int) -> Proxy | None:
    """What made the move of this number, if its player did not."""
    return "clock" if move in lineup.clock else "stand_in" if move in lineup.stand_in else None


def mover(name: str, proxy: Proxy | None) -> str | Message:
    """The subject of a sentence about a move."""
    return Message("mover", _FOR[proxy], name=name) if proxy else name
