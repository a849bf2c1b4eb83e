"""A sheet as JSON, the same in requests, in replies and in the database."""

from __future__ import annotations

from typing import Annotated, Self

from pydantic import Field

from doublesix.game.tiles import read_tiles
from doublesix.records.sheets.reader import rules_for
from doublesix.records.sheets.sheet import MOST_ROUNDS, Entry, Sheet
from doublesix.server.api.bodies import Body, Number, Short

_Tiles = Annotated[list[Short], Field(max_length=55)]
_BySide = Annotated[list[Number], Field(max_length=5)]


class WrittenRound(Body):
    """With neither `left` nor `points`, the round is still being played."""

    left: Annotated[list[Number | _Tiles], Field(max_length=5)] | None = Field(
        None, description="Each seat's tiles or pip total. Whoever went out has no tiles."
    )
    points: _BySide | None = Field(None, description="Instead of `left`: what the ending paid each side.")
    in_play: _BySide = Field([], description="Each side's board points and bonuses.")
    leader: Number | None = None

    @classmethod
    def of(cls, entry: Entry) -> Self:
        left = [hand if isinstance(hand, int) else list(map(str, hand)) for hand in entry.left or ()]
        points = None if entry.points is None else list(entry.points)
        return cls(left=left or None, points=points, in_play=list(entry.in_play), leader=entry.leader)

    def entry(self) -> Entry:
        left = tuple(hand if isinstance(hand, int) else read_tiles(hand) for hand in self.left or ())
        points = None if self.points is None else tuple(self.points)
        return Entry(left or None, points, tuple(self.in_play), self.leader)


class WrittenSheet(Body):
    game: Short = "block"
    rules: dict[Short, bool | int | Short] = Field({}, max_length=40)
    players: list[Short] = Field(min_length=2, max_length=5, examples=[["Ana", "Ben"]])
    rounds: list[WrittenRound] = Field([], max_length=MOST_ROUNDS)

    @staticmethod
    def of(sheet: Sheet) -> WrittenSheet:
        return WrittenSheet(
            game=sheet.rules.game,
            rules=sheet.rules.options,
            players=list(sheet.players),
            rounds=list(map(WrittenRound.of, sheet.entries)),
        )

    def sheet(self) -> Sheet:
        rules = rules_for(self.game, self.rules, len(self.players))
        return Sheet(rules, tuple(self.players), tuple(round_.entry() for round_ in self.rounds))


class Rewrite(WrittenSheet):
    seq: Number = Field(description="That of the state which this sheet replaces.")
