"""Seats someone's own bot in a terminal match, on the arena's terms."""

from __future__ import annotations

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout

from doublesix.arena.entrants import Entrant, described, enter, global_generators_seeded, why_illegal
from doublesix.arena.errors import refusal
from doublesix.game.errors import DoublesixError
from doublesix.game.messages import quoted
from doublesix.game.moves import Move
from doublesix.game.view import View


def is_own(kind: str) -> bool:
    return ":" in kind


def load(kind: str) -> Entrant:
    with redirect_stdout(sys.stderr):
        return enter(kind)


class OwnBot:
    """Gives a legal move, or else a refusal that names the bot and its fault."""

    def __init__(self, player: str, kind: str, seed: int | None) -> None:
        self._entrant, self._who = load(kind), f"{player} ({kind})"
        self._seeds, self._seeded = random.Random(seed), seed is not None
        with self._running():
            self._bot = self._entrant.make(self._seeds.getrandbits(32))

    def choose(self, view: View) -> Move:
        try:
            with self._running():
                move = str(self._bot.choose(view))
        except (Exception, SystemExit) as error:
            template = "{bot} raised {cause}. The match stops before its move."
            raise refusal("bot_raised", template, bot=self._who, cause=described(error)) from error
        try:
            return view.parse_move(move)
        except DoublesixError as error:
            template = "{bot} played “{move}”, which is illegal: {cause} The match stops before its move."
            raise refusal(
                "bot_played_illegally", template, bot=self._who, move=quoted(move), cause=why_illegal(error)
            ) from error

    @contextmanager
    def _running(self) -> Iterator[None]:
        needs_help = self._seeded and not self._entrant.takes_seed
        dice = global_generators_seeded(self._seeds.getrandbits(32)) if needs_help else nullcontext()
        with redirect_stdout(sys.stderr), dice:
            yield
