"""The one table of bonuses: when each is earned, and all the words for it.

A bonus's name is also its option, its field in `Rules`, and the code of the score that it earns.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from doublesix.game.messages import N_

if TYPE_CHECKING:
    from doublesix.game.line import End
    from doublesix.game.rules import Rules
    from doublesix.game.tiles import Tile


class LastTile(NamedTuple):
    """Someone goes out."""

    tile: Tile
    ends: Sequence[End]
    """As they were before it was laid."""


class Knock(NamedTuple):
    """Someone knocks. What that earns goes to the next seat."""

    all_others: bool
    """Everyone but the next seat has now knocked since the last tile."""
    next_can_play: bool


Moment = TypeVar("Moment", LastTile, Knock)


@dataclass(frozen=True, kw_only=True)
class Bonus(Generic[Moment]):
    name: str
    earned: Callable[[Moment], bool]
    title: str
    """On a scoresheet's button or switch."""
    call: str
    """Said when it is earned, with `{points}` and, on going out, `{tile}`."""
    label: str
    """Of its option, in a form."""
    sentence: str
    """The rule, about `{n}` points."""
    when_zero: str
    needs_equal_join: bool = False

    def points(self, rules: Rules) -> int:
        points: int = getattr(rules, self.name)
        return points


@dataclass(frozen=True, kw_only=True)
class GoingOutBonus(Bonus[LastTile]):
    refusal: str
    """Said when a scoresheet gives it to a side that cannot have earned it."""


ON_GOING_OUT: tuple[GoingOutBonus, ...] = (
    GoingOutBonus(
        name="capicua",
        earned=lambda last: not last.tile.is_double and set(last.tile) <= {end.number for end in last.ends},
        title=N_("Capicúa"),
        call=N_("capicúa: {tile} fitted both ends, for {points}"),
        label=N_("Capicúa bonus"),
        sentence=N_("Going out with a tile that fits two different ends (capicúa) earns {n}."),
        when_zero=N_("There is no bonus for a capicúa."),
        refusal=N_("Only the side that went out can score a capicúa, and only if the rules pay one."),
        needs_equal_join=True,
    ),
)

ON_A_KNOCK: tuple[Bonus[Knock], ...] = (
    Bonus(
        name="run_pass",
        earned=lambda knock: knock.all_others and knock.next_can_play,
        title=N_("All knocked"),
        call=N_("everyone else knocked: {points}"),
        label=N_("Bonus when all knock"),
        sentence=N_("Making everyone else knock and then playing again earns {n}."),
        when_zero=N_("There is no bonus for making everyone knock."),
    ),
)

BONUSES: tuple[Bonus[Any], ...] = (*ON_GOING_OUT, *ON_A_KNOCK)


def in_force(rules: Rules, among: Sequence[Bonus[Any]] = BONUSES) -> list[Bonus[Any]]:
    """Those of the bonuses that these rules pay."""
    return [bonus for bonus in among if getattr(rules, bonus.name)]


def scores_in_play(rules: Rules) -> bool:
    """Whether anything but a round's ending can earn points."""
    return bool(rules.multiple or in_force(rules))
