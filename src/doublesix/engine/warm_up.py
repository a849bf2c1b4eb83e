"""Compiles the kernel ahead of need. Importing this module does not load numba."""

from __future__ import annotations

from functools import cache

from doublesix.game.round import Round
from doublesix.game.rules import Rules


@cache
def warm_up() -> None:
    """Compile what the expert and the coach need, or load it from the cache."""
    from doublesix.engine import analysis

    round_ = Round.deal(Rules.preset("draw"), 0, leader=0)
    analysis.evaluate(round_.view(0), budget=0.01)
    analysis.estimate(round_, playouts=1)


def is_ready() -> bool:
    """Whether `warm_up` has finished in this process, so that the expert and the coach answer at once."""
    return warm_up.cache_info().currsize > 0
