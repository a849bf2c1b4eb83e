"""A table at one moment. It never changes: `seating` and `play` return the next one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from doublesix.game.match import Match
from doublesix.game.messages import N_, Message
from doublesix.game.round import Round, opening_scores
from doublesix.game.rules import Rules
from doublesix.records.commitment import commitment, new_salt
from doublesix.server.refusal import Refusal

Status = Literal["lobby", "playing", "round-over", "over", "ended"]


class Seat(NamedTuple):
    """Open, or a bot's, or held by whoever has the token whose digest is `key`."""

    name: str | None = None
    bot: str | None = None
    key: str | None = None
    next_key: str | None = None
    """Of the token in a private link, which replaces the other when it first connects."""
    host: bool = False
    remote: bool = False
    """The holder said that it is a program."""
    stand_in: str | None = None
    ready: bool = False

    @property
    def attended(self) -> bool:
        """Whether play waits for this seat's holder."""
        return self.key is not None and self.stand_in is None

    @property
    def bot_label(self) -> str | None:
        return "remote" if self.remote else self.bot


class Settings(NamedTuple):
    pace: float = 0
    clock: int = 0
    hints: bool = False


class TableRound(NamedTuple):
    round: Round
    salt: str
    commitment: str
    seqs: tuple[int, ...]
    """The `seq` at which each of its moves was accepted."""

    @classmethod
    def sealed(cls, round_: Round, salt: str | None = None, seqs: Iterable[int] = ()) -> TableRound:
        salt = salt or new_salt()
        return cls(round_, salt, commitment(round_, salt), tuple(seqs))


class Table(NamedTuple):
    id: str
    rules: Rules
    seats: tuple[Seat, ...]
    settings: Settings
    invite: str
    lobby: bool
    """Play waits for the host, even with every seat taken."""
    created: float
    updated: float
    seq: int = 0
    current: TableRound | None = None
    """Earlier rounds are only in the store, so that nothing here grows with the match."""
    ended: bool = False
    rematch: str | None = None

    @property
    def match(self) -> Match | None:
        """The match from the current round on."""
        return Match((self.current.round,)) if self.current else None

    @property
    def status(self) -> Status:
        if self.ended:
            return "ended"
        if self.current is None:
            return "lobby"
        if self.current.round.result is None:
            return "playing"
        return "over" if Match((self.current.round,)).over else "round-over"

    @property
    def turn(self) -> int | None:
        return self.current.round.turn if self.current and not self.ended else None

    @property
    def number(self) -> int:
        return self.current.round.number if self.current else 1

    @property
    def scores(self) -> tuple[int, ...]:
        return self.current.round.scores if self.current else opening_scores(self.rules)

    @property
    def winners(self) -> tuple[int, ...]:
        return Match((self.current.round,)).winners if self.current else ()

    @property
    def people(self) -> int:
        """The seats that are not bots', taken or not."""
        return sum(seat.bot is None for seat in self.seats)

    @property
    def hints(self) -> bool:
        return self.settings.hints or self.people == 1

    def held_by(self, key: str | None) -> list[int]:
        """The seats of one token: several, when people share a device."""
        return [place for place, seat in enumerate(self.seats) if key and key in (seat.key, seat.next_key)]

    def seat_of(self, key: str | None) -> int | None:
        """The seat that a token speaks for now: the one to move, else the last of them that did."""
        held = self.held_by(key)
        if len(held) > 1 and self.current:
            round_ = self.current.round
            moved = (event.seat for event in reversed(round_.events) if event.move)
            return next(seat for seat in (round_.turn, *moved, held[0]) if seat in held)
        return held[0] if held else None

    def require_seat(self, key: str | None) -> int:
        seat = self.seat_of(key)
        if seat is None:
            raise Refusal(403, Message("no_seat", N_("You have no seat at this table.")))
        return seat

    def is_host(self, key: str | None) -> bool:
        return any(self.seats[place].host for place in self.held_by(key))

    def require_host(self, key: str | None) -> None:
        if not self.is_host(key):
            raise Refusal(403, Message("not_host", N_("Only the host can do that.")))

    def with_seats(self, seats: dict[int, Seat]) -> Table:
        return self._replace(seats=tuple(seats.get(place, seat) for place, seat in enumerate(self.seats)))

    def why_not_now(self) -> Message:
        """For a request that belongs to another stage of the match."""
        return _STAGES[self.status]


_STAGES = {
    "lobby": Message("not_started", N_("The match has not started yet.")),
    "playing": Message("under_way", N_("A round is being played.")),
    "round-over": Message("round_over", N_("The round is over.")),
    "over": Message("match_over", N_("The match is over.")),
    "ended": Message("table_ended", N_("The host has ended this table.")),
}
