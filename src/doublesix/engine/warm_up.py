"""Compiles a kernel ahead of need. Importing this module does not load numba."""

from __future__ import annotations

from doublesix.game.round import Round
from doublesix.game.rules import Rules

_LINES, _TRAINS = Rules.preset("draw"), Rules.preset("mexican-train")
_ready: set[Rules] = set()


def example_of(rules: Rules | None) -> Rules:
    """One game for all that share a kernel with these rules. None stands for the line games."""
    return _LINES if rules is None or rules.layout == "line" else _TRAINS


def warm_up(rules: Rules | None = None) -> None:
    """Compile what the expert and the coach need for these rules, or load it from the cache."""
    from doublesix.engine import analysis

    if not is_ready(rules):
        round_ = Round.deal(example_of(rules), 0, leader=0)
        analysis.evaluate(round_.view(0), budget=0.01)
        # Some of the work is needed only once another seat has laid a tile.
        analysis.evaluate(round_.play(round_.legal_moves()[0]).view(1), budget=0.01)
        # And some only near the end of a match.
        view = round_.view(0)
        analysis.value_moves(view, view.legal_moves(), analysis.generator(0), 0.01, swing=1.0)
        analysis.estimate(round_, playouts=1)
        _ready.add(round_.rules)


def is_ready(rules: Rules | None = None) -> bool:
    """Whether `warm_up` has finished in this process, so that the expert and the coach answer at once."""
    return example_of(rules) in _ready
