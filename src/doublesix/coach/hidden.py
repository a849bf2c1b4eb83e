"""What a round's public events prove about the hands that are face down."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple, TypeAlias

from doublesix.game.line import Line
from doublesix.game.moves import Move
from doublesix.game.position import Opening, Position
from doublesix.game.rules import Rules
from doublesix.game.tiles import Tile, lead_rank

Back: TypeAlias = frozenset[Tile]
"""A tile seen from behind: all that it could be, leaving aside which tiles have been seen elsewhere."""


class Backs(NamedTuple):
    """Each seat's tiles, oldest first. Each knock narrows all that are held, so the oldest the most."""

    seats: tuple[tuple[Back, ...], ...]

    @classmethod
    def dealt(cls, opening: Opening) -> Backs:
        return cls(tuple((frozenset(opening.rules.tiles),) * size for size in opening.hand_sizes))

    @classmethod
    def at(cls, position: Position) -> Backs:
        backs = cls.dealt(position.opening)
        for before, move, after in _steps(position):
            backs = backs.after(before, move, after)
        return backs

    def could_hold(self, seat: int, tile: Tile) -> bool:
        return any(tile in back for back in self.seats[seat])

    def lacks(self, rules: Rules, seat: int) -> tuple[int, ...]:
        """The numbers that this seat has shown it does not hold."""
        possible = {number for back in self.seats[seat] for tile in back for number in tile}
        return tuple(number for number in range(rules.top + 1) if number not in possible and self.seats[seat])

    def without(self, seat: int, tile: Tile) -> Backs:
        """Taking the oldest that could be this tile leaves every possibility open for the rest."""
        backs = list(self.seats[seat])
        backs.remove(next(back for back in backs if tile in back))
        return Backs((*self.seats[:seat], tuple(backs), *self.seats[seat + 1 :]))

    def after(self, before: Position, move: Move, after: Position) -> Backs:
        rules, seat = before.opening.rules, before.turn
        assert seat is not None
        seats = [list(backs) for backs in (self.without(seat, move.tile) if move.tile else self).seats]
        if tile := move.tile:
            if before.opening.forced and not before.events:
                lower = {other for other in rules.tiles if lead_rank(other) <= lead_rank(tile)}
                seats = [[back & lower for back in backs] for backs in seats]
        elif not before.bidding:
            fitting = fits(rules, before.line)
            seats[seat] = [back - fitting for back in seats[seat]]
        for backs, size in zip(seats, after.hand_sizes, strict=True):
            backs += [frozenset(rules.tiles)] * (size - len(backs))
        return Backs(tuple(map(tuple, seats)))

    def can_be_dealt(self, seats: Collection[int], unseen: frozenset[Tile]) -> bool:
        """Whether each tile of these seats can be a different unseen one: a matching, by augmenting paths."""
        choices = [back & unseen for seat in seats for back in self.seats[seat]]
        taken_by: dict[Tile, int] = {}

        def place(index: int, tried: set[Tile]) -> bool:
            for tile in sorted(choices[index], key=taken_by.__contains__):
                if tile not in tried:
                    tried.add(tile)
                    if tile not in taken_by or place(taken_by[tile], tried):
                        taken_by[tile] = index
                        return True
            return False

        return all(place(index, set()) for index in range(len(choices)))


def fits(rules: Rules, line: Line) -> frozenset[Tile]:
    """The tiles of the set that would go on some end."""
    return frozenset(tile for tile in rules.tiles if line.takes_any(rules, [[tile]]))


def _steps(position: Position) -> Iterator[tuple[Position, Move, Position]]:
    before = position.opening.position()
    for event in position.events:
        if event.move:
            after = before.after(event.move)
            yield before, event.move, after
            before = after
