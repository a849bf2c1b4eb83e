"""The facts that a `Round` and a `View` share, because everyone at the table knows them."""

from __future__ import annotations

from dataclasses import dataclass

from doublesix.game.auction import Bidding
from doublesix.game.line import End, Line
from doublesix.game.moves import Move
from doublesix.game.position import Position
from doublesix.game.result import Result
from doublesix.game.rules import Rules
from doublesix.game.tiles import Tile


@dataclass(frozen=True, slots=True, repr=False)
class PublicFacts:
    _position: Position

    @property
    def rules(self) -> Rules:
        return self._position.opening.rules

    @property
    def number(self) -> int:
        """Which round of the match this is, from 1."""
        return self._position.opening.number

    @property
    def leader(self) -> int:
        """Who leads or led: the partner, once the lead is yielded."""
        return self._position.leader

    @property
    def forced_lead(self) -> bool:
        """Whether the round opens with the tile that `first_lead` names."""
        return self._position.opening.forced

    @property
    def doubled(self) -> bool:
        """Whether the round counts double, if it has a winner."""
        return self._position.opening.stakes.doubled

    @property
    def held(self) -> int:
        """The pips held over from tied rounds, which are added to this one's award if it has a winner."""
        return self._position.opening.stakes.held

    @property
    def turn(self) -> int | None:
        """The seat to move; None once the round is over."""
        return self._position.turn

    @property
    def ends(self) -> tuple[End, ...]:
        return self._position.line.ends

    @property
    def usable_ends(self) -> tuple[End, ...]:
        """The ends open to the seat to move: in a line game, all of them."""
        return self._position.usable

    @property
    def engine(self) -> Tile | None:
        """The double from which trains or feet grow; None in a line game."""
        return self.rules.engine(self.number)

    @property
    def markers(self) -> tuple[int, ...]:
        """The seats whose trains anyone may use."""
        trains = self._position.trains
        return tuple(sorted(trains.markers)) if trains else ()

    @property
    def count(self) -> int:
        """The sum of the ends, as the Fives games count it."""
        return sum(self._position.line.count_terms())

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple([event.move for event in self._position.events if event.move])

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return self._position.hand_sizes

    @property
    def stock_size(self) -> int:
        return self._position.stock_size

    @property
    def points(self) -> tuple[int, ...]:
        """Each side's gain in this round so far, with the award once it is over."""
        return self._position.points

    @property
    def scores(self) -> tuple[int, ...]:
        """Each side's match score or chips, this round's points included."""
        return self._position.scores

    @property
    def pot(self) -> int:
        return self._position.pot

    @property
    def bidding(self) -> Bidding | None:
        """The auction, while one is under way."""
        return self._position.bidding

    @property
    def result(self) -> Result | None:
        return self._position.result


def position_of(facts: PublicFacts) -> Position:
    """The position behind a round or a view, for the rest of the package; it is no public interface."""
    return facts._position


def line_of(facts: PublicFacts) -> Line:
    return facts._position.line


def alike(facts: PublicFacts, one: Move, other: Move) -> bool:
    """Whether two legal moves come to the same, as a tile does on either of two like ends."""
    return len(line_of(facts).distinct(facts.rules, [one, other])) == 1
