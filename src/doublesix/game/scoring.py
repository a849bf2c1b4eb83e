"""Who wins a round and what it pays, with the sum behind every score."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from doublesix.game.bonuses import ON_GOING_OUT, Bonus, LastTile, Moment, in_force
from doublesix.game.errors import RulesError
from doublesix.game.events import Score
from doublesix.game.goal import goal_of
from doublesix.game.line import Line
from doublesix.game.messages import N_, Message
from doublesix.game.rules import Rules
from doublesix.game.tiles import Tile, total_pips, weight

Reason: TypeAlias = Literal["domino", "blocked", "target"]
Left: TypeAlias = Sequence[Tile] | int
"""What a seat still holds: its tiles or, on a scoresheet, just their pips."""

_REASONS = {"domino": Message("domino", N_("domino")), "blocked": Message("blocked", N_("blocked"))}
_TIE_BREAKS = {
    "leader": N_("blocked, and a tie at {pips} goes to the leader"),
    "lightest-tile": N_("blocked, and a tie at {pips} goes to the lightest tile"),
}


@dataclass(frozen=True, slots=True, repr=False)
class Result:
    """How a round ended. `str(result)` is the sum behind the award."""

    reason: Reason
    winner: int | None
    """The winning side; None after a tie."""
    pips: tuple[int, ...]
    """Left in each seat's hand."""
    award: tuple[int, ...]
    """What the ending paid each side, apart from anything earned during play."""
    explanation: Message

    def __str__(self) -> str:
        return str(self.explanation)

    def __repr__(self) -> str:
        return f"<Result winner={self.winner}, {self}>"


def settle(
    rules: Rules, left: Sequence[Left], *, out: int | None, leader: int | None, pot: int = 0
) -> Result:
    """Score a round that seat `out` ended by going out or, with None, that is blocked."""
    pips = tuple(hand if isinstance(hand, int) else total_pips(hand) for hand in left)
    best = _lightest_sides(rules, pips) if out is None else [rules.side_of(out)]
    winner = best[0] if len(best) == 1 else _break_tie(rules, left, best, leader)
    return pay(rules, pips, "blocked" if out is None else "domino", winner, leader=leader or 0, pot=pot)


def pay(
    rules: Rules, pips: tuple[int, ...], reason: Reason, winner: int | None, *, leader: int, pot: int
) -> Result:
    """The result of a round whose winner is known."""
    goal, award = goal_of(rules), [0] * rules.sides
    if reason == "target":
        why = Message("target", N_("the target of {target} was reached during play"), target=goal.stops_at)
    elif goal.for_chips:
        takers = _lightest_sides(rules, pips) if winner is None else [winner]
        share, odd = divmod(pot, len(takers))
        for place, seat in enumerate(sorted(takers, key=lambda seat: (seat - leader) % rules.players)):
            award[seat] = share + (place < odd)
        template = (
            N_("{reason}: a tie, so the pot of {pot} is shared")
            if winner is None
            else N_("{reason}: the pot of {pot}")
        )
        why = Message("pot", template, reason=_ending(rules, pips, reason, winner), pot=pot)
    elif winner is None:
        why = Message("tie", N_("blocked: a tie at {pips}, so no score"), pips=min(_counts(rules, pips)))
    else:
        award[winner], why = _award(rules, pips, winner, _ending(rules, pips, reason, winner))
    return Result(reason, winner, pips, tuple(award), why)


def target_reached(rules: Rules, pips: tuple[int, ...], side: int) -> Result:
    return pay(rules, pips, "target", side, leader=0, pot=0)


def scored_by_tile(rules: Rules, before: Line, after: Line, *, going_out: bool) -> tuple[Score, ...]:
    """What the tile just laid earns: the count of the ends, and any bonus for going out."""
    scored = []
    if rules.multiple:
        terms = after.count_terms()
        count = sum(terms)
        if count and count % rules.multiple == 0:
            scored.append(Score(count, Message("count", N_("ends: {sum}"), sum=write_sum(terms))))
    if going_out and (paid := in_force(rules, ON_GOING_OUT)):
        tile = after.laid[-1].tile
        scored += bonuses_earned(rules, paid, LastTile(tile, before.ends), tile=str(tile))
    return tuple(scored)


def bonuses_earned(
    rules: Rules, paid: Sequence[Bonus[Moment]], moment: Moment, **about: str
) -> tuple[Score, ...]:
    return tuple(
        Score(bonus.points(rules), Message(bonus.name, bonus.call, **about, points=bonus.points(rules)))
        for bonus in paid
        if bonus.earned(moment)
    )


def write_sum(terms: Sequence[int]) -> str:
    """Such as `4 + 6 = 10`, or just `10` for one term."""
    return str(terms[0]) if len(terms) == 1 else f"{' + '.join(map(str, terms))} = {sum(terms)}"


def _side_pips(rules: Rules, pips: Sequence[int]) -> list[int]:
    return [sum(pips[side :: rules.sides]) for side in range(rules.sides)]


def _counts(rules: Rules, pips: Sequence[int]) -> list[int]:
    """Each side's figure in a blocked round, where the lowest wins."""
    if rules.block_winner == "player":
        return [min(pips[side :: rules.sides]) for side in range(rules.sides)]
    return _side_pips(rules, pips)


def _lightest_sides(rules: Rules, pips: Sequence[int]) -> list[int]:
    counts = _counts(rules, pips)
    lowest = min(counts)
    return [side for side, count in enumerate(counts) if count == lowest]


def _break_tie(rules: Rules, left: Sequence[Left], tied: list[int], leader: int | None) -> int | None:
    if rules.tie == "void":
        return None
    if rules.tie == "leader":
        if leader is None:
            raise RulesError(
                Message("leader_needed", N_("The round is tied and the leader wins ties: say who led."))
            )
        return rules.side_of(leader) if rules.side_of(leader) in tied else None
    held = []
    for seat, hand in enumerate(left):
        if rules.side_of(seat) not in tied:
            continue
        if isinstance(hand, int):
            template = N_(
                "The round is tied and the lightest tile wins ties: give the tiles, not the totals."
            )
            raise RulesError(Message("tiles_needed", template))
        held += [(weight(tile), rules.side_of(seat)) for tile in hand]
    return min(held)[1]


def _ending(rules: Rules, pips: Sequence[int], reason: Reason, winner: int | None) -> Message:
    """Says why a block was won, wherever the sides' totals do not."""
    if reason == "blocked" and winner is not None:
        counts = _counts(rules, pips)
        if counts.count(counts[winner]) > 1 and rules.tie in _TIE_BREAKS:
            return Message("blocked", _TIE_BREAKS[rules.tie], pips=counts[winner])
        if rules.teams and rules.block_winner == "player":
            return Message("blocked", N_("blocked, and the lightest hand ({pips}) wins"), pips=counts[winner])
    return _REASONS[reason]


def _award(rules: Rules, pips: Sequence[int], winner: int, reason: Message) -> tuple[int, Message]:
    by_side = _side_pips(rules, pips)
    own = by_side.pop(winner)
    others = [count for seat, count in enumerate(pips) if rules.side_of(seat) != winner]
    if rules.award == "all":
        total, working = sum(pips), write_sum([count for count in pips if count] or [0])
    elif rules.award == "others" or own == 0:
        total, working = sum(others), write_sum(others)
    elif rules.award == "net" or len(by_side) == 1:
        total = sum(others) - own
        working = f"{' + '.join(map(str, others))} - {own} = {total}"
    else:
        # No term is negative: only a team can win with more pips than its opponents.
        total = sum(count - own for count in by_side)
        working = f"{' + '.join(f'({count}-{own})' for count in by_side)} = {total}"

    points = (max(total, 0) + rules.round_to // 2) // rules.round_to * rules.round_to
    if total < 0:
        template = N_("{reason}: {sum}, which counts as {points}")
    elif points != total:
        template = N_("{reason}: {sum}, rounded to {points}")
    else:
        template = N_("{reason}: {sum}")
    return points, Message("award", template, reason=reason, sum=working, points=points)
