"""What one seat knows. It is all that a bot, a page or a socket is ever given."""

from __future__ import annotations

import json
from dataclasses import dataclass

from doublesix.game import referee, view_format
from doublesix.game.errors import IllegalMoveError
from doublesix.game.events import Event
from doublesix.game.messages import N_, Message
from doublesix.game.moves import Move
from doublesix.game.public import PublicFacts
from doublesix.game.tiles import Tile, write_tiles


@dataclass(frozen=True, slots=True, repr=False)
class View(PublicFacts):
    """The public facts of a round, with one seat's own hand and draws."""

    seat: int | None
    """None for a spectator, who holds nothing."""
    hand: tuple[Tile, ...]
    events: tuple[Event, ...]

    @property
    def unseen(self) -> tuple[Tile, ...]:
        """The tiles neither in this hand nor on the table, sorted."""
        seen = {*self.hand, *(laid.tile for laid in self._position.line.laid)}
        return tuple(tile for tile in self.rules.tiles if tile not in seen)

    def legal_moves(self) -> tuple[Move, ...]:
        """Empty unless it is this seat's turn."""
        return self._position.legal_moves(self.hand) if self.turn == self.seat else ()

    def parse_move(self, text: str) -> Move:
        """The legal move that a text stands for."""
        if self.turn not in (self.seat, None):
            raise IllegalMoveError(Message("out_of_turn", N_("It is not your turn.")))
        return referee.legal_move(self._position, self.hand, text)

    def to_json(self) -> str:
        return json.dumps(view_format.write(self._position, self.seat, self.hand, self.events))

    @classmethod
    def from_json(cls, text: str | bytes) -> View:
        return cls(*view_format.read(text))

    def __repr__(self) -> str:
        ends = " ".join(f"{end.letter}={end.number}" for end in self.ends)
        return (
            f"<View of {self.rules.game} from seat {self.seat}; hand {write_tiles(self.hand)}; ends {ends}>"
        )
