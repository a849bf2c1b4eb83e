"""The errors that doublesix raises on purpose."""

from __future__ import annotations

from typing import Any

from doublesix.game.messages import Message


class DoublesixError(Exception):
    """Something was refused. `code` is stable; `str(error)` is a sentence for the player."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    @property
    def code(self) -> str:
        return self.message.code

    @property
    def params(self) -> dict[str, Any]:
        return self.message.params


class NotationError(DoublesixError):
    """The text is not a tile, a move or a view."""


class IllegalMoveError(DoublesixError):
    """The move can be read, but the rules do not allow it now."""


class AmbiguousMoveError(DoublesixError):
    """The short form stands for several different moves; `params["choices"]` lists them."""


class RulesError(DoublesixError):
    """The options or the deal make no game."""


class RecordError(DoublesixError):
    """A record or a scoresheet cannot be read."""
