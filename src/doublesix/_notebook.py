"""Makes a round, a view and a match show as a picture in a notebook, without `game` knowing how to draw."""

from __future__ import annotations

from doublesix.game.goal import goal_of
from doublesix.game.match import Match
from doublesix.game.round import Round
from doublesix.game.view import View


def show_as_pictures() -> None:
    for kind in (Round, View, Match):
        setattr(kind, "_repr_svg_", _picture)  # noqa: B010


def _picture(shown: Round | View | Match) -> str:
    from doublesix.drawing.svg import round_picture  # Only notebooks pay for loading it.

    facts = shown.round if isinstance(shown, Match) else shown
    rules = facts.rules
    names = [f"Seat {seat}" + (" to move" if seat == facts.turn else "") for seat in range(rules.players)]
    state = [
        f"Round {facts.number}",
        f"{'chips' if goal_of(rules).for_chips else 'scores'} {', '.join(map(str, facts.scores))}",
        f"stock {facts.stock_size}",
    ]
    if facts.pot:
        state.append(f"pot {facts.pot}")
    if rules.multiple:
        state.append(f"count {facts.count}")
    captions = [" · ".join(state), *([str(facts.result)] if facts.result else [])]
    return round_picture(facts, label=repr(shown), names=names, captions=captions)
