"""The strongest bot. docs/engine.md gives its method."""

from __future__ import annotations

import math
from functools import lru_cache

from doublesix.bots.simple import choices
from doublesix.engine.analysis import estimate, generator
from doublesix.engine.thinking import think
from doublesix.game.errors import RulesError
from doublesix.game.messages import N_, Message, quoted
from doublesix.game.moves import Move
from doublesix.game.public import line_of
from doublesix.game.round import Round
from doublesix.game.rules import Rules
from doublesix.game.view import View

MOST_BUDGET = 1000


class Expert:
    def __init__(self, seed: int | None = None, budget: float | None = None) -> None:
        if budget is not None and not 0 < budget <= MOST_BUDGET:
            template = N_("The budget must be above 0 and at most {most}, not {budget}.")
            raise RulesError(Message("bad_budget", template, most=MOST_BUDGET, budget=quoted(budget)))
        self._chance = generator(seed)
        self._budget = budget or 1.0

    def choose(self, view: View) -> Move:
        legal = choices(view)
        moves = _spaced_bids(legal) if view.bidding else line_of(view).distinct(view.rules, legal)
        if len(moves) == 1:
            return moves[0]
        verdict = think(view, moves, self._chance, self._budget, swing=_swing(view), best_only=True)
        return verdict.moves[verdict.values.argmax()]


def _spaced_bids(legal: tuple[Move, ...]) -> list[Move]:
    """The pass, and bids that raise by 1, 2, 3, 4, 6, 9 and so on."""
    raises = {0, *(int(1.5**step) for step in range(18)), 4}
    return [move for more, move in enumerate(legal) if more in raises]


def _swing(view: View) -> float:
    """How far a round moves the scores, once the end of the match is near enough to matter; else 0."""
    rules = view.rules
    usual = _usual_swing(rules)
    if rules.target is not None:
        return usual if rules.target - max(view.scores) <= 2 * usual else 0.0
    to_come = max(rules.rounds - view.number, 0)
    # Some doubt is kept even in the last round, so that a chip is never worth nothing.
    return usual * math.sqrt(2 * to_come) + 0.5 if to_come <= 1 else 0.0


@lru_cache(maxsize=256)
def _usual_swing(rules: Rules) -> float:
    """The size of the gain in which a typical point is won."""
    rounds = (Round.deal(rules, seed, leader=0) for seed in range(40))
    gains = [max(points, 0) for seed, round_ in enumerate(rounds) for points in estimate(round_, seed, 1)]
    return max(1.0, sum(gain**2 for gain in gains) / max(1.0, sum(gains)))
