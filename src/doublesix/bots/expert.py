"""The strongest bot. docs/engine.md gives its method."""

from __future__ import annotations

import numpy as np

from doublesix.bots.simple import choices
from doublesix.engine.analysis import generator, swing_of, value_moves
from doublesix.game.errors import RulesError
from doublesix.game.messages import N_, Message, quoted
from doublesix.game.moves import Move
from doublesix.game.public import line_of
from doublesix.game.view import View

MOST_BUDGET = 1000


class Expert:
    def __init__(self, seed: int | None = None, budget: float | None = None) -> None:
        if budget is not None and not 0 < budget <= MOST_BUDGET:
            template = N_("The budget must be above 0 and at most {most}, not {budget}.")
            raise RulesError(Message("bad_budget", template, most=MOST_BUDGET, budget=quoted(budget)))
        self._generator = generator(seed)
        self._budget = budget or 1.0

    def choose(self, view: View) -> Move:
        return best_move(view, self._generator, self._budget)


def best_move(view: View, generator: np.random.Generator, budget: float, *, for_match: bool = True) -> Move:
    legal = choices(view)
    moves = _spaced_bids(legal) if view.bidding else line_of(view).distinct(view.rules, legal)
    if len(moves) == 1:
        return moves[0]
    swing = swing_of(view) if for_match else 0.0
    estimates = value_moves(view, moves, generator, budget, swing=swing, best_only=True)
    return estimates.moves[int(estimates.values.argmax())]


def _spaced_bids(legal: tuple[Move, ...]) -> list[Move]:
    """The pass, and bids that raise by 1, 2, 3, 4, 6, 9 and so on."""
    raises = {0, *(int(1.5**step) for step in range(18)), 4}
    return [move for more, move in enumerate(legal) if more in raises]
