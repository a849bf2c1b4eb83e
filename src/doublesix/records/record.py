"""A match with who played it."""

from __future__ import annotations

import datetime
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from doublesix.game.errors import RecordError
from doublesix.game.match import Match
from doublesix.game.messages import N_, Message, quoted

FORMAT = 1
LONGEST_NAME = 100

_TURNS_TEXT_ROUND = {"LRO", "RLO", "LRE", "RLE", "PDF", "LRI", "RLI", "FSI", "PDI"}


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

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", tuple(self.players))
        if len(self.players) != self.match.rules.players:
            raise wrong_number_of_names(self.match.rules.players, len(self.players))
        check_names(self.players, self.bots)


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
