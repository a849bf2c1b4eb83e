"""Whether a try is what a step asks for, and if not, why."""

from __future__ import annotations

from doublesix.game.errors import IllegalMoveError
from doublesix.game.messages import N_, Message
from doublesix.game.public import alike, line_of
from doublesix.server.lessons.script import SEAT, Staged


def objection(staged: Staged, tried: str) -> Message | None:
    """None for a right answer. A text that is no move at all is refused."""
    step, round_ = staged
    if step.choices:
        if tried not in step.choices:
            return Message("lesson", N_("Choose one of {choices}."), choices=step.choices)
        reason = step.wrong.get(tried, step.otherwise)
        return None if tried == step.answer else Message("lesson", reason, tile=tried)

    view, line = round_.view(SEAT), line_of(round_)
    try:
        move = view.parse_move(tried)
    except IllegalMoveError as error:
        return error.message
    # Two ends may be as good as one.
    if alike(view, view.parse_move(step.answer), move):
        return None
    count = sum(line.after(view.rules, move).count_terms())
    return Message("lesson", step.wrong.get(str(move), step.otherwise), tile=str(move.tile), count=count)
