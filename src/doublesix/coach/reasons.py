"""Says why one move comes out ahead of another.

The search ranks the moves. A reason is a measured way in which the better of two beats the worse, said once
as a merit of the one and once as a drawback of the other. The largest differences are told first.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from doublesix.coach.effects import Effect, Effects
from doublesix.coach.findings import percentage
from doublesix.coach.naming import move_name
from doublesix.game.messages import N_, Message, Param
from doublesix.game.moves import Move
from doublesix.game.public import position_of
from doublesix.game.view import View

_MOST_TOLD = 2
_TELLING_CHANCE = 0.1
"""Two chances that are closer than this are not worth a sentence."""
_TELLING_PIPS = 3
_TELLING_POINTS = 1.5

_WORDS = {
    "scores": (N_("It scores {points} at once."), N_("It scores {less} less at once than {better}.")),
    "shuts_out": (
        N_("{name} has shown no {numbers}, and this leaves nothing else to play on."),
        N_("It lets {name} back in, who has shown no {numbers}."),
    ),
    "weak_number": (
        N_("{name} has shown no {numbers}, and is stuck {high}% of the time, against {low}% after {worse}."),
        N_("{name} has shown no {numbers}, and this makes no use of it."),
    ),
    "hard_to_answer": (
        N_("{name} cannot answer it {high}% of the time, against {low}% after {worse}."),
        N_("It is easier to answer: {name} is stuck {low}% of the time, against {high}% after {better}."),
    ),
    "helps_partner": (
        N_("Partner {name} has a tile for these ends {high}% of the time, against {low}% after {worse}."),
        N_("Partner {name} has a tile for these ends {low}% of the time, against {high}% after {better}."),
    ),
    "safe_count": (
        N_("{name} can score in reply {low}% of the time, against {high}% after {worse}."),
        N_("{name} can score in reply {high}% of the time, against {low}% after {better}."),
    ),
    "small_reply": (
        N_("It gives {name} less to score in reply: about {low}, against {high} after {worse}."),
        N_("It gives {name} more to score in reply: about {high}, against {low} after {better}."),
    ),
    "sets_up": (
        N_("It sets up a score: about {high} next turn, against {low} after {worse}."),
        N_("It leaves less to score next turn: about {low}, against {high} after {better}."),
    ),
    "own_end": (
        N_("It leaves the {numbers} open, and nobody else has a tile for it."),
        N_("It does not leave the {numbers} open, for which nobody else has a tile."),
    ),
    "follow_up": (
        N_("It keeps more tiles that fit the ends: {high}, against {low} after {worse}."),
        N_("It keeps fewer tiles that fit the ends: {low}, against {high} after {better}."),
    ),
    "double": (
        N_("It gets rid of a double, which is harder to place later."),
        N_("It keeps the double {tile}, which is harder to place later."),
    ),
    "heavy": (
        N_("It sheds more pips: {high}, against {low} with {worse}."),
        N_("It sheds fewer pips: {low}, against {high} with {better}."),
    ),
    "variety": (
        N_("It keeps more numbers in hand: {worse} would give up the last {numbers}."),
        N_("It gives up the hand's last {numbers}."),
    ),
    "closes": (
        N_("It closes the line, and the count of pips is likely to pay better than playing on."),
        N_("It misses the chance to close the line with {better}."),
    ),
    "keeps_open": (
        N_("It keeps the line open, where {worse} would close it."),
        N_("It closes the line, when playing on is likely to pay better."),
    ),
    "take": (
        N_("It is worth the chips: a tile from the stock fits {chance}% of the time, with {pot} in the pot."),
        N_("It is too thrifty: a tile from the stock fits {chance}% of the time, with {pot} in the pot."),
    ),
    "save": (
        N_("It saves chips: a tile from the stock fits {chance}% of the time, with {pot} in the pot."),
        N_("It pays too much: a tile from the stock fits {chance}% of the time, with {pot} in the pot."),
    ),
    "outbid": (
        N_("A higher bid is more likely to take the lot."),
        N_("So low a bid is more likely to be beaten."),
    ),
    "playouts": (
        N_("No one thing stands out, but it comes out ahead when the likely hands are played out."),
        N_("It does worse than {better} when the likely hands are played out."),
    ),
}


class _Advantage(NamedTuple):
    code: str
    size: float
    """Roughly what it is worth in points, which only orders the sentences."""
    params: dict[str, Param]


def merits(effects: Effects, names: Sequence[str], better: Move, worse: Move) -> tuple[Message, ...]:
    return _told(effects, names, better, worse, 0)[:_MOST_TOLD]


def drawbacks(effects: Effects, names: Sequence[str], better: Move, worse: Move) -> tuple[Message, ...]:
    return _told(effects, names, better, worse, 1)[:1]


def _told(
    effects: Effects, names: Sequence[str], better: Move, worse: Move, wording: int
) -> tuple[Message, ...]:
    if better.tile and worse.tile:
        one, other = effects.of(better), effects.of(worse)
        found = [*_on_the_table(effects, names, one, other), *_in_the_hand(one, other)]
    else:
        found = [_in_chips(effects, better, worse)]
    moves = {"better": called(effects.view, better, worse), "worse": called(effects.view, worse, better)}
    return tuple(
        Message(code, _WORDS[code][wording], None, **params, **moves)
        for code, _, params in sorted(found, key=lambda each: -each.size) or [_Advantage("playouts", 0, {})]
    )


def called(view: View, move: Move, rival: Move) -> Param:
    """A tile's own name is enough, unless the rival is the same tile played otherwise."""
    return str(move.tile) if move.tile and move.tile != rival.tile else move_name(position_of(view), move)


def _on_the_table(effects: Effects, names: Sequence[str], one: Effect, other: Effect) -> Iterator[_Advantage]:
    name = names[effects.next_seat]
    if one.scores > other.scores:
        more = one.scores - other.scores
        yield _Advantage("scores", 2 * more, {"points": one.scores, "less": more})
    if len(effects.view.hand) == 1:
        return
    if one.closes != other.closes:
        yield _Advantage("closes" if one.closes else "keeps_open", 20, {})
        return
    if (gap := one.stuck - other.stuck) >= _TELLING_CHANCE:
        lacked = one.needs & effects.next_lacks
        chances = {"name": name, **_percentages(one.stuck, other.stuck)}
        if lacked and lacked == one.needs and one.stuck == 1:
            yield _Advantage("shuts_out", 4 + 8 * gap, {"name": name, "numbers": _either(lacked)})
        elif fresh := lacked - other.needs:
            yield _Advantage("weak_number", 2 + 8 * gap, {**chances, "numbers": _either(fresh)})
        else:
            yield _Advantage("hard_to_answer", 8 * gap, chances)
    if (gap := one.partner_fits - other.partner_fits) >= _TELLING_CHANCE:
        chances = _percentages(one.partner_fits, other.partner_fits)
        yield _Advantage("helps_partner", 6 * gap, {"name": names[effects.partner], **chances})
    if (gap := other.reply_points - one.reply_points) > 0:
        if other.reply_chance - one.reply_chance >= _TELLING_CHANCE:
            yield _Advantage(
                "safe_count", gap, {"name": name, **_percentages(other.reply_chance, one.reply_chance)}
            )
        elif gap >= _TELLING_POINTS:
            points = {"high": round(other.reply_points), "low": round(one.reply_points)}
            yield _Advantage("small_reply", gap, {"name": name, **points})
    if (gap := one.next_score - other.next_score) >= _TELLING_POINTS:
        yield _Advantage("sets_up", gap, {"high": round(one.next_score), "low": round(other.next_score)})
    if owned := one.owned - other.owned:
        yield _Advantage("own_end", 4, {"numbers": max(owned)})
    elif one.follow_ups > other.follow_ups:
        size = min(one.follow_ups - other.follow_ups, 2) + 1.5 * (other.follow_ups == 0)
        yield _Advantage("follow_up", size, {"high": one.follow_ups, "low": other.follow_ups})


def _in_the_hand(one: Effect, other: Effect) -> Iterator[_Advantage]:
    if one.tile.is_double and not other.tile.is_double:
        yield _Advantage("double", 2, {"tile": str(one.tile)})
    if (gap := one.tile.pips - other.tile.pips) >= _TELLING_PIPS:
        yield _Advantage("heavy", 0.3 * gap, {"high": one.tile.pips, "low": other.tile.pips})
    if (gap := len(one.numbers_kept) - len(other.numbers_kept)) > 0:
        yield _Advantage("variety", 1.2 * gap, {"numbers": max(one.numbers_kept - other.numbers_kept)})


def _in_chips(effects: Effects, better: Move, worse: Move) -> _Advantage:
    if better.amount > worse.amount > 0:
        return _Advantage("outbid", 1, {})
    spends_more = better.kind == "draw" or better.amount > worse.amount
    facts: dict[str, Param] = {"chance": percentage(effects.stock_fits()), "pot": effects.view.pot}
    return _Advantage("take" if spends_more else "save", 1, facts)


def _percentages(high: float, low: float) -> dict[str, Param]:
    return {"high": percentage(high), "low": percentage(low)}


def _either(numbers: frozenset[int]) -> Param:
    *rest, last = sorted(numbers)
    return Message("either", N_("{some} or {last}"), some=tuple(rest), last=last) if rest else last
