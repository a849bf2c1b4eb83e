"""How a match is won. Everything else asks the goal, and reads neither `target` nor `rounds` itself."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from doublesix.game.messages import N_, Message
from doublesix.game.options import MOST_CHIPS, OPTIONS

if TYPE_CHECKING:
    from doublesix.game.round import Round
    from doublesix.game.rules import Rules
    from doublesix.game.scoring import Result


class Carried(NamedTuple):
    """What one round hands to the next."""

    number: int
    leader: int
    scores: tuple[int, ...]


class Goal(ABC):
    """The questions that every way of winning answers. Get one with `goal_of`."""

    option: ClassVar[str]
    """The option that sets how long the match is."""
    unit: ClassVar[str] = "point"
    direction: ClassVar[int] = 1
    """1 where the highest score is best, -1 where the lowest is."""

    rules: Rules
    start = 0
    """Each side's score before the first round."""
    ante = 0
    """What each side pays as a round opens."""
    stops_at: int | None = None
    """The score that wins at once, even in the middle of a round."""

    @property
    def for_chips(self) -> bool:
        """Whether scores are chips, which move through a pot, and not points."""
        return self.unit == "chip"

    @property
    def length(self) -> int:
        """The value of `option`."""
        return int(getattr(self.rules, self.option))

    @property
    def full_score(self) -> int:
        """The top of a scale on which to draw scores."""
        return self.length

    def opening_scores(self) -> tuple[int, ...]:
        return (self.start,) * self.rules.sides

    def best(self, scores: Sequence[int]) -> int:
        return max(scores, key=lambda score: score * self.direction)

    def ahead(self, scores: Sequence[int]) -> tuple[int, ...]:
        """The sides with the best score."""
        best = self.best(scores)
        return tuple(side for side, score in enumerate(scores) if score == best)

    def counted(self, score: int, amount: int) -> int:
        """What a side on this score gains by winning this amount."""
        return amount

    def wins_at_once(self, score: int, gain: int = 0) -> bool:
        """Whether a side on this score, gaining this much, has won without waiting for the round's end."""
        return self.stops_at is not None and score + self.counted(score, gain) >= self.stops_at

    def won_in_play(self, scores: Sequence[int]) -> tuple[int, ...]:
        """The sides that have won, if these scores stop a round where it stands."""
        return self.ahead(scores) if any(map(self.wins_at_once, scores)) else ()

    def winners(self, number: int, scores: Sequence[int]) -> tuple[int, ...]:
        """The sides that have won, if the match ends when round `number` leaves these scores."""
        return self.ahead(scores) if self.is_over(number, scores) else ()

    def carried(self, ended: Round) -> Carried:
        assert ended.result is not None
        out = ended.hands.index(()) if ended.result.reason == "domino" else None
        return Carried(ended.number + 1, self.next_leader(ended.leader, ended.result, out), ended.scores)

    def next_leader(self, leader: int, result: Result, out: int | None) -> int:
        """Who opens the round after one that `leader` opened."""
        rules = self.rules
        if rules.next_lead == "next-seat" or result.winner is None:
            return (leader + 1) % rules.players
        if out is not None:
            return out
        in_turn = [(leader + step) % rules.players for step in range(rules.players)]
        return min(
            (seat for seat in in_turn if rules.side_of(seat) == result.winner), key=result.pips.__getitem__
        )

    def progress(self, score: int) -> float:
        """How far this score has come towards ending the match, from 0 to 1."""
        return 0

    def points_to_go(self, scores: Sequence[int]) -> int | None:
        """The least gain that would end the match; None if no score ends it."""
        return None

    def rounds_to_go(self, number: int) -> int | None:
        """How many rounds may follow this one; None if they are not counted."""
        return None

    def sentence(self) -> Message:
        """The rule that says who wins the match."""
        return OPTIONS[self.option].describe(self.length)

    @abstractmethod
    def is_over(self, number: int, scores: Sequence[int]) -> bool:
        """Whether the match ends when round `number` leaves these scores."""

    @abstractmethod
    def can_open_on(self, score: int) -> bool:
        """Whether a side can begin a round with this score."""

    @abstractmethod
    def phrase(self) -> str:
        """For the terminal, after a game's name: `to 100`."""

    @abstractmethod
    def round_title(self, number: int) -> Message:
        """Such as `Round 2 of 4`."""

    def round_heading(self, number: int) -> str:
        """The same for the terminal, which has room for more words."""
        return str(self.round_title(number))


class _Target(Goal):
    """The first side to reach the target wins."""

    option = "target"

    def __init__(self, rules: Rules) -> None:
        self.rules, self.stops_at = rules, rules.target

    def progress(self, score: int) -> float:
        return min(1, score / self.length)

    def points_to_go(self, scores: Sequence[int]) -> int:
        return self.length - max(scores)

    def is_over(self, number: int, scores: Sequence[int]) -> bool:
        return max(scores) >= self.length

    def can_open_on(self, score: int) -> bool:
        return 0 <= score < self.length

    def phrase(self) -> str:
        return f"to {self.length}"

    def round_title(self, number: int) -> Message:
        return Message("round", N_("Round {round} · to {target}"), round=number, target=self.length)

    def round_heading(self, number: int) -> str:
        return f"Round {number}, playing {self.phrase()}"


class _Chips(Goal):
    """Most chips wins after a set number of rounds, or once someone cannot pay the ante."""

    option = "rounds"
    unit = "chip"

    def __init__(self, rules: Rules) -> None:
        self.rules, self.start, self.ante = rules, rules.chips, rules.ante

    @property
    def full_score(self) -> int:
        return self.start * self.rules.players or 1

    def rounds_to_go(self, number: int) -> int:
        return max(self.length - number, 0)

    def is_over(self, number: int, scores: Sequence[int]) -> bool:
        return number >= self.length or min(scores) < self.ante

    def can_open_on(self, score: int) -> bool:
        return self.ante <= score <= self.rules.players * MOST_CHIPS

    def phrase(self) -> str:
        return f"over {self.length} round{'' if self.length == 1 else 's'}"

    def round_title(self, number: int) -> Message:
        return Message("round", N_("Round {round} of {rounds}"), round=number, rounds=self.length)


def goal_of(rules: Rules) -> Goal:
    return _Chips(rules) if rules.award == "pot" else _Target(rules)
