"""Thousands of rounds stepped in one call, with the observations, actions and rewards of `doublesix.env`."""

from __future__ import annotations

import hashlib
import operator
import secrets
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from doublesix import vectors
from doublesix.game.errors import IllegalMoveError
from doublesix.game.messages import Message, quoted
from doublesix.game.moves import Move
from doublesix.game.round import Round
from doublesix.game.rules import Rules
from doublesix.game.view import View

if TYPE_CHECKING:
    from doublesix.engine.batched.rounds import Rounds

__all__ = ["Batch", "observe"]

_MOST_ROUNDS = 2**20
_actions_of = lru_cache(maxsize=32)(vectors.Actions)


def observe(view: View) -> tuple[NDArray[np.float32], NDArray[np.int8], tuple[Move, ...]]:
    """A view's observation and mask, and the move of each action, as a `Batch` of its rules gives them."""
    if not isinstance(view, View):
        raise TypeError(f"observe takes a View, such as round.view(seat), not a {type(view).__name__}.")
    actions = _actions_of(view.rules)
    return vectors.observation_of(view), actions.mask(view.legal_moves()), actions.moves


class Batch:
    """`size` rounds of one game, each the first of a match. Without a seed, the deals differ every time.

    Each step makes new arrays, so those that a caller keeps are the caller's own.
    """

    def __init__(self, rules: Rules, size: int = 1024, seed: int | None = None) -> None:
        if not isinstance(rules, Rules):
            raise TypeError(f"rules must be a Rules, such as Rules.preset('block'), not {rules!r}")
        if not isinstance(size, int | np.integer) or not 1 <= size <= _MOST_ROUNDS:
            raise ValueError(f"size must be a whole number from 1 to {_MOST_ROUNDS:,}, not {size!r}")
        if not isinstance(seed, int | np.integer | None):
            raise TypeError(f"seed must be a whole number or None, not {seed!r}")
        self._rules, self._size, self._actions = rules, int(size), _actions_of(rules)
        key = f"doublesix batch {secrets.randbits(128) if seed is None else int(seed)}"
        seeds = np.frombuffer(hashlib.shake_256(key.encode()).digest(8 * self._size), "<i8")
        parts = vectors.parts_of(Round.deal(rules, 0).view(0))
        self._rounds = _kernel_for(rules)(rules, self.moves, parts, vectors.score_scale(rules), seeds)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The move that each action stands for."""
        return self._actions.moves

    @property
    def turn(self) -> NDArray[np.int64]:
        """The seat to move in each round."""
        return self._rounds.shown.turn

    @property
    def observations(self) -> NDArray[np.float32]:
        """A row for each round: what the seat to move knows."""
        return self._rounds.shown.observations

    @property
    def masks(self) -> NDArray[np.int8]:
        """A row for each round: 1 for each legal action."""
        return self._rounds.shown.masks

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """Take one action in each round, and give each seat's reward and whether each round ended.

        A round that ends is dealt afresh. If any action is illegal, no round changes.
        """
        given = self._checked(actions)
        if (place := self._rounds.step(given.astype(np.int64))) is not None:
            legal = self._actions.numbered(self.round(place).legal_moves())
            template = "Action {action} is not legal now in round {place}. The legal actions are {choices}."
            choices = tuple(f"{number} ({move})" for number, move in sorted(legal.items()))
            raise IllegalMoveError(
                Message("illegal_action", template, action=quoted(given[place]), place=place, choices=choices)
            )
        return self._rounds.shown.rewards, self._rounds.shown.done

    def round(self, i: int) -> Round:
        """The round now in place `i`, with its history."""
        if not -self._size <= operator.index(i) < self._size:
            raise IndexError(f"There is no round {i}: this batch has 0 to {self._size - 1}.")
        return self._rounds.replayed(int(i))

    def __repr__(self) -> str:
        return f"<Batch of {self._size} rounds of {self._rules.game}>"

    def _checked(self, actions: ArrayLike) -> NDArray[Any]:
        try:
            given = np.asarray(actions)
        except ValueError:
            found = "rows of unequal length"
        else:
            if given.shape == (self._size,) and given.dtype.kind in "iu":
                return given
            found = f"{given.dtype} of shape {given.shape}"
        template = "The actions must be integers of shape ({size},), one for each round, not {found}."
        raise IllegalMoveError(Message("illegal_action", template, size=self._size, found=found))


def _kernel_for(rules: Rules) -> type[Rounds]:
    """Imported late, so that a bot which only calls `observe` never loads numba."""
    if rules.layout == "line":
        from doublesix.engine.batched.lines import LineRounds

        return LineRounds
    from doublesix.engine.batched.trains import TrainRounds

    return TrainRounds
