"""A fixed baseline that tries each move on sampled deals. Measurements rest on it: never change it."""

from __future__ import annotations

from doublesix.bots.simple import choices
from doublesix.engine.analysis import generator
from doublesix.engine.search.baseline import try_moves
from doublesix.game.moves import Move
from doublesix.game.public import line_of
from doublesix.game.view import View

DEALS = 200


class Sampler:
    def __init__(self, seed: int | None = None) -> None:
        self._generator = generator(seed)

    def choose(self, view: View) -> Move:
        moves = line_of(view).distinct(view.rules, choices(view))
        return moves[try_moves(view, moves, DEALS, self._generator).argmax() if len(moves) > 1 else 0]
