"""Players that choose a move from a `View`, and so cannot peek."""

from __future__ import annotations

from itertools import islice
from numbers import Integral
from typing import Protocol

from doublesix.bots.club import Club
from doublesix.bots.simple import Greedy, Random
from doublesix.game.errors import RulesError
from doublesix.game.messages import N_, Message, quoted
from doublesix.game.moves import Move
from doublesix.game.round import Round
from doublesix.game.view import View

__all__ = ["NAMES", "Bot", "make", "sample"]

NAMES = ("random", "greedy", "club", "sampler", "expert")
_MOST_SAMPLES = 1_000_000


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


def sample(view: View, count: int, seed: int | None = None) -> list[Round]:
    """`count` rounds, each drawn evenly from those that look like `view` to its seat.

    Each has the view's moves as its history. With a seed, the same view gives the same rounds.
    """
    if not isinstance(view, View):
        raise TypeError(f"sample takes a View, such as round.view(seat), not a {type(view).__name__}.")
    if not isinstance(count, Integral) or not 0 <= count <= _MOST_SAMPLES:
        template = "The number of rounds to sample must be a whole number from 0 to {most}, not {count}."
        raise RulesError(
            Message("bad_length", template, most=f"{_MOST_SAMPLES:,}", count=quoted(repr(count)))
        )
    if not isinstance(seed, Integral | None):
        raise TypeError(f"The seed must be a whole number or None, not a {type(seed).__name__}.")
    from doublesix.bots.sampling import rounds_like

    return list(islice(rounds_like(view, None if seed is None else int(seed)), count))


def check_name(name: str) -> None:
    if name not in NAMES:
        template = N_("There is no bot “{name}”. The bots are {choices}.")
        raise RulesError(Message("unknown_bot", template, name=quoted(name), choices=NAMES))
