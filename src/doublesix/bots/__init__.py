"""Players that choose a move from a `View`, and so cannot peek."""

from __future__ import annotations

from numbers import Integral
from typing import Protocol

from doublesix.bots.club import Club
from doublesix.bots.simple import Greedy, Random
from doublesix.game.errors import RulesError
from doublesix.game.messages import N_, Message, quoted
from doublesix.game.moves import Move
from doublesix.game.view import View

__all__ = ["NAMES", "Bot", "make"]

NAMES = ("random", "greedy", "club", "sampler", "expert")


class Bot(Protocol):
    def choose(self, view: View) -> Move:
        """One of `view.legal_moves()`."""


def make(name: str, seed: int | None = None, *, budget: float | None = None) -> Bot:
    """A built-in bot. With a seed it always answers the same views the same way.

    `budget` scales how long `expert` thinks, 1 being usual; the others ignore it.
    """
    check_name(name)
    if isinstance(seed, Integral):
        seed = int(seed)  # Python's generator refuses NumPy's integers.
    if name == "expert":
        from doublesix.bots.expert import Expert  # Only those who want the engine pay for loading it.

        return Expert(seed, budget)
    if name == "sampler":
        from doublesix.bots.sampler import Sampler

        return Sampler(seed)
    if name == "random":
        return Random(seed)
    return Greedy() if name == "greedy" else Club()


def check_name(name: str) -> None:
    if name not in NAMES:
        template = N_("There is no bot “{name}”. The bots are {choices}.")
        raise RulesError(Message("unknown_bot", template, name=quoted(name), choices=NAMES))
