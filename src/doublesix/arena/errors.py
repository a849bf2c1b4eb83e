"""Why a contest could not start, or could not go on."""

from __future__ import annotations

from doublesix.game.errors import DoublesixError
from doublesix.game.messages import Message, Param


class ArenaError(DoublesixError):
    """The contest cannot be run as asked."""


class BotError(ArenaError):
    """A bot raised or played illegally. `record` is the text of a record that stops just before its move."""

    def __init__(self, message: Message, record: str) -> None:
        super().__init__(message)
        self.record = record
        self.args = (message, record)  # So that it survives the trip back from a worker.

    def __str__(self) -> str:
        return str(self.message)


def refusal(code: str, template: str, /, **params: Param) -> ArenaError:
    return ArenaError(Message(code, template, **params))
