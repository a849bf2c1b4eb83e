"""A scoresheet as it was written down: the rules, the names and an entry for each round."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from doublesix.game.dealing import check_tiles
from doublesix.game.errors import RecordError
from doublesix.game.goal import goal_of
from doublesix.game.messages import N_, Message, quoted
from doublesix.game.rules import Rules, side_names
from doublesix.game.tiles import Tile, total_pips
from doublesix.records.record import check_names, wrong_number_of_names

MOST_ROUNDS = 500
MOST_POINTS = 1_000_000
LONGEST_NAME = 40
LONGEST_CELL = 600

Hand: TypeAlias = tuple[Tile, ...] | int
"""The tiles left, or just their pips. Whoever went out has `OUT`; the double blank is a tile, never 0."""
OUT: Hand = ()

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff"))


@dataclass(frozen=True, slots=True)
class Entry:
    """One round. With neither `left` nor `points` it is still being played."""

    left: tuple[Hand, ...] | None = None
    """What each seat held at the end."""
    points: tuple[int, ...] | None = None
    """What the ending paid each side, from players who count for themselves."""
    in_play: tuple[int, ...] = ()
    """Each side's board points and bonuses; empty when there were none."""
    leader: int | None = None
    """Given where the rules and the earlier rounds do not tell."""

    def __post_init__(self) -> None:
        if self.left is not None:
            object.__setattr__(self, "left", tuple(hand or OUT for hand in self.left))
        if not any(self.in_play):
            object.__setattr__(self, "in_play", ())

    @property
    def out(self) -> int | None:
        return self.left.index(OUT) if self.left and OUT in self.left else None


@dataclass(frozen=True, slots=True)
class Sheet:
    rules: Rules
    players: tuple[str, ...]
    """A name for each seat or, on a sheet that holds only points, for each team."""
    entries: tuple[Entry, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", tuple(map(tidy, self.players)))
        if goal_of(self.rules).for_chips:
            template = N_("A scoresheet keeps games scored in points, and this one is played for chips.")
            raise RecordError(Message("not_for_points", template))
        if len(self.players) not in (self.rules.players, self.rules.sides):
            raise wrong_number_of_names(self.rules.players, len(self.players))
        for name in self.players:
            if not 0 < len(name) <= LONGEST_NAME:
                template = N_("A name needs 1 to {most} characters, and “{name}” does not have that.")
                raise RecordError(Message("bad_name", template, name=quoted(name), most=LONGEST_NAME))
        check_names(self.players, {})
        if len(self.entries) > MOST_ROUNDS:
            raise too_many_rounds()

    @property
    def names_seats(self) -> bool:
        """False when only the teams are named, so that there are no hands and no leader to write down."""
        return len(self.players) == self.rules.players

    @property
    def sides(self) -> tuple[str, ...]:
        return side_names(self.rules, self.players)

    def check(self, entry: Entry) -> None:
        """Refuse a round that cannot have happened."""
        seats = len(self.players) if self.names_seats else 0
        if (
            entry == Entry()
            or (entry.left is not None and entry.points is not None)
            or (entry.left is not None and not 0 < len(entry.left) == seats)
            or (entry.points is not None and len(entry.points) != self.rules.sides)
            or len(entry.in_play) not in (0, self.rules.sides)
            or (entry.leader is not None and entry.leader not in range(seats))
        ):
            template = N_("A round needs either a hand for each player or points for each side.")
            raise RecordError(Message("bad_round", template))
        if not all(0 <= points <= MOST_POINTS for points in (*entry.in_play, *(entry.points or ()))):
            template = N_("Points must be between 0 and {most}.")
            raise RecordError(Message("bad_points", template, most=MOST_POINTS))
        if entry.left is not None:
            for hand in entry.left:
                check_hand(self.rules, hand)
            _check_together(self.rules, self.players, entry.left)


def tidy(text: str) -> str:
    """Without the differences that nobody can see, which spreadsheets add and drop at will."""
    words = " ".join(text.translate(_INVISIBLE).split())
    # Normalising a long run of accents takes quadratic time, and so long a text is never read anyway.
    return unicodedata.normalize("NFC", words[: LONGEST_CELL + 1])


def too_many_rounds() -> RecordError:
    template = N_("A scoresheet holds at most {most} rounds.")
    return RecordError(Message("too_many_rounds", template, most=MOST_ROUNDS))


@lru_cache
def most_pips(rules: Rules) -> int:
    """What the heaviest possible hand holds."""
    return sum(sorted((tile.pips for tile in rules.tiles), reverse=True)[: most_tiles(rules)])


def most_tiles(rules: Rules) -> int:
    return rules.hand_size if rules.draw == "none" else len(rules.tiles)


def check_hand(rules: Rules, hand: Hand) -> None:
    if isinstance(hand, int):
        if not 0 <= hand <= (heaviest := most_pips(rules)):
            template = N_("No hand can hold {pips} pips under these rules: the most is {most}.")
            raise RecordError(Message("too_many_pips", template, pips=hand, most=heaviest))
        return
    check_tiles(rules, hand)
    if len(hand) > (most := most_tiles(rules)):
        template = N_("No hand can hold {tiles} tiles when each player takes {most} and nobody draws.")
        raise RecordError(Message("too_many_tiles", template, tiles=len(hand), most=most))


def _check_together(rules: Rules, players: Sequence[str], left: Sequence[Hand]) -> None:
    out = [name for name, hand in zip(players, left, strict=True) if hand == OUT]
    if len(out) > 1:
        template = N_(
            "{first} and {second} cannot both have gone out. If one holds the double blank, give it as "
            "the tile 0-0."
        )
        raise RecordError(Message("two_out", template, first=out[0], second=out[1]))
    holders: dict[Tile, str] = {}
    for name, hand in zip(players, left, strict=True):
        for tile in () if isinstance(hand, int) else hand:
            if holders.setdefault(tile, name) != name:
                template = N_("{first} and {second} cannot both hold {tile}.")
                raise RecordError(
                    Message("repeated_tile", template, first=holders[tile], second=name, tile=str(tile))
                )
    pips, most = sum(map(pips_of, left)), total_pips(rules.tiles)
    if pips > most:
        template = N_("The hands add up to {pips} pips, but the whole set has only {most}.")
        raise RecordError(Message("too_many_pips", template, pips=pips, most=most))


def pips_of(hand: Hand) -> int:
    return hand if isinstance(hand, int) else total_pips(hand)
