"""A try at a puzzle, judged beside every other move. The engine is loaded at the first call."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from doublesix.bots.simple import Greedy
from doublesix.coach.findings import FAULTS, Grade, Option
from doublesix.game.moves import Move
from doublesix.game.public import alike
from doublesix.game.view import View


class Tried(NamedTuple):
    option: Option
    options: tuple[Option, ...]
    """The really different moves, best first."""


def by_search(view: View, move: Move, names: Sequence[str], played: Move) -> Tried:
    """Judged as a review would. The best is explained beside a faulty try, or else the move `played`."""
    from doublesix.coach.hints import Analysis

    analysis = Analysis(view, names, 0)
    beside = move if analysis.grade(move) in FAULTS else played
    options = tuple(analysis.option(each.move, beside=beside) for each in analysis.options())
    return Tried(analysis.option(move, beside=beside), options)


def by_losses(view: View, move: Move, names: Sequence[str], losses: Mapping[Move, float]) -> Tried:
    """Judged by what a longer search found each move to give up, best first. Only the reasons are new."""
    from doublesix.coach.effects import Effects
    from doublesix.coach.hints import LEAST_LOSS
    from doublesix.coach.reasons import drawbacks, merits

    effects, (best, *others) = Effects(view, 0), losses
    beside = rival(view, [*losses]) if alike(view, move, best) else move
    options = [Option(best, 0.0, 0.0, 0.0, "best", merits(effects, names, best, beside))]
    for other in others:
        loss = losses[other]
        grade: Grade = next(grade for grade, least in LEAST_LOSS.items() if loss >= least)
        options.append(Option(other, -loss, loss, 0.0, grade, drawbacks(effects, names, best, other)))
    return Tried(next(each for each in options if alike(view, move, each.move)), tuple(options))


def rival(view: View, ranked: Sequence[Move]) -> Move:
    """The wrong move that tempts most: `greedy`'s, or else the next best."""
    obvious = Greedy().choose(view)
    return ranked[1] if alike(view, obvious, ranked[0]) else obvious
