"""Fresh rounds for the policy to play among themselves."""

from __future__ import annotations

from doublesix.engine.kernel.bits import any_of
from doublesix.engine.kernel.encoding import setup_of, undealt
from doublesix.engine.kernel.jit import inner
from doublesix.engine.kernel.records import Ints
from doublesix.engine.kernel.state import Setup, State
from doublesix.game.public import position_of
from doublesix.game.round import Round
from doublesix.game.rules import Rules


def before_the_deal(rules: Rules) -> tuple[Setup, State, int]:
    """A round that seat 0 leads freely, as `deal` takes it."""
    dealt = Round.deal(rules, 0, leader=0, may_yield=rules.next_lead == "winning-side")
    opening = position_of(dealt).opening
    return setup_of(opening), undealt(opening), rules.hand_size


@inner
def deal(setup: Setup, state: State, hand_size: int, rng: Ints) -> None:
    left = setup.tiles
    for place in range(setup.players * hand_size + state.stock_size):
        tile = any_of(rng, left)
        left ^= 1 << tile
        if place < state.stock_size:
            state.stock[place] = tile
        else:
            state.hands[place % setup.players] |= 1 << tile
