"""Each move's chance of the match, near its end, where points may mislead. This loads the engine."""

from __future__ import annotations

from doublesix.engine.analysis import generator, value_moves
from doublesix.game.moves import Move
from doublesix.game.public import alike, line_of
from doublesix.game.view import View

_LEAST_GAP = 0.01
"""The chance beyond this round is a rough estimate, so a smaller difference means nothing."""


class MatchChances:
    def __init__(self, view: View, seed: int, budget: float, swing: float, clear: float) -> None:
        """A gap counts once it is `clear` standard errors wide."""
        self._view, self._clear = view, clear
        moves = line_of(view).distinct(view.rules, view.legal_moves())
        self._found = value_moves(view, moves, generator(seed), budget, swing=swing)
        self._likeliest = moves[int(self._found.values.argmax())]

    def gap(self, move: Move, rival: Move) -> tuple[float, float]:
        """How much likelier the rival is to win the match, and the standard error of that."""
        own, other = self._place(move), self._place(rival)
        values = self._found.values
        return float(values[other] - values[own]), float(self._found.errors_from(other)[own])

    def behind(self, move: Move) -> float:
        """How far this move clearly falls short of the likeliest to win; else 0."""
        gap, error = self.gap(move, self._likeliest)
        return gap if gap > max(self._clear * error, _LEAST_GAP) else 0.0

    def _place(self, move: Move) -> int:
        """That of the move itself, or of the one that it is like."""
        return next(place for place, other in enumerate(self._found.moves) if alike(self._view, other, move))
