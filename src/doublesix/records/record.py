"""A match with who played it."""

from __future__ import annotations

import datetime
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from doublesix.game.errors import RecordError
from doublesix.game.match import Match
from doublesix.game.messages import N_, Message, quoted
from doublesix.game.round import Round

FORMATS = (1, 2)
"""The second adds what a `Lineup` holds. The first is written whenever it will do."""
LONGEST_NAME = 100

_TURNS_TEXT_ROUND = {"LRO", "RLO", "LRE", "RLE", "PDF", "LRI", "RLI", "FSI", "PDI"}
# Letters and symbols by their category, yet drawn as nothing: Hangul fillers, blank Braille and the like.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159"


Proxy = Literal["clock", "stand_in"]
"""What can make a move for a player."""


@dataclass(frozen=True)
class Lineup:
    """Who played one round."""

    players: Sequence[str]
    """Those to whom it was dealt, in seat order."""
    bots: Mapping[str, str] = field(default_factory=dict)
    clock: Sequence[int] = ()
    """The moves, counted from 1, that were made for a player whose time ran out."""
    stand_in: Sequence[int] = ()
    """The moves that a bot made for a player who was away or had been removed."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", tuple(self.players))
        object.__setattr__(self, "clock", tuple(sorted(self.clock)))
        object.__setattr__(self, "stand_in", tuple(sorted(self.stand_in)))
        check_names(self.players, self.bots)


@dataclass(frozen=True)
class Record:
    match: Match
    players: Sequence[str]
    """The names, in seat order."""
    bots: Mapping[str, str] = field(default_factory=dict)
    """Which players were bots, and of what kind."""
    date: datetime.date | None = None
    salts: Mapping[int, str] = field(default_factory=dict)
    """By round number, the salt of each deal that a server committed to."""
    lineups: Mapping[int, Lineup] = field(default_factory=dict)
    """By round number, where others played, or not every move was a player's own."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", tuple(self.players))
        if len(self.players) != self.match.rules.players:
            raise wrong_number_of_names(self.match.rules.players, len(self.players))
        usual = Lineup(self.players, self.bots)
        lineups = {}
        for round_ in self.match.rounds:
            if (lineup := self.lineups.get(round_.number, usual)) != usual:
                check_lineup(lineup, round_)
                lineups[round_.number] = lineup
        object.__setattr__(self, "lineups", lineups)

    def lineup(self, number: int) -> Lineup:
        """Who played the round of that number."""
        return self.lineups.get(number) or Lineup(self.players, self.bots)


def check_lineup(lineup: Lineup, round_: Round) -> None:
    if len(lineup.players) != round_.rules.players:
        raise wrong_number_of_names(round_.rules.players, len(lineup.players))
    left = set(range(1, len(round_.moves) + 1))
    for move in (*lineup.clock, *lineup.stand_in):
        if move not in left:
            template = N_("clock and stand_in may list each of the moves 1 to {moves} once, so not {move}.")
            raise RecordError(Message("no_such_move", template, moves=len(round_.moves), move=quoted(move)))
        left.remove(move)


def check_visible(names: Iterable[str]) -> None:
    """For names as they are first typed. Those already stored must go on opening."""
    for name in names:
        if not any(unicodedata.category(char)[0] in "LNPS" and char not in _BLANKS for char in name):
            raise RecordError(Message("bad_name", N_("A name needs a character that can be seen.")))


def check_names(players: Sequence[str], bots: Mapping[str, str]) -> None:
    """Names get printed, so one that could steer a terminal is refused here, once."""
    for name in (*players, *bots.values()):
        if not name.strip() or len(name) > LONGEST_NAME or any(map(_is_control, name)):
            template = N_(
                "“{name}” cannot be a name: use 1 to {most} characters, with no control characters."
            )
            raise RecordError(Message("bad_name", template, name=quoted(name), most=LONGEST_NAME))
    for seat, name in enumerate(players):
        if seat_of(players, name) != seat:
            raise RecordError(
                Message("repeated_name", N_("Two players are called “{name}”."), name=quoted(name))
            )
    for name in bots:
        seat_of(players, name)


def seat_of(players: Sequence[str], name: str) -> int:
    """Accents compare equal whether they are typed as one character or two."""
    names = [unicodedata.normalize("NFC", player) for player in players]
    name = unicodedata.normalize("NFC", name)
    if name not in names:
        template = N_("“{name}” is not one of the players: {players}.")
        raise RecordError(Message("unknown_player", template, name=quoted(name), players=tuple(players)))
    return names.index(name)


def wrong_number_of_names(players: int, names: int) -> RecordError:
    template = N_("The rules are for {players} players, but {names} are named.")
    return RecordError(Message("wrong_player_count", template, players=players, names=names))


def _is_control(char: str) -> bool:
    return (
        unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(char) in _TURNS_TEXT_ROUND
    )
