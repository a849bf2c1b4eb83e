"""Turns what someone typed for a bot into something that makes one."""

from __future__ import annotations

import importlib
import inspect
import math
import os
import random
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, TypeAlias

from doublesix import bots
from doublesix.arena.errors import ArenaError, refusal
from doublesix.game.errors import DoublesixError
from doublesix.game.messages import quoted

Maker: TypeAlias = Callable[..., bots.Bot]

_GLOBAL_GENERATORS = threading.Lock()


class Entrant(NamedTuple):
    name: str
    maker: Maker
    takes_seed: bool
    built_in: bool

    def make(self, seed: int) -> bots.Bot:
        try:
            return self.maker(seed=seed) if self.takes_seed else self.maker()
        except (Exception, SystemExit) as error:
            template = "{bot} could not be made: {cause}."
            raise refusal("bad_bot", template, bot=self.name, cause=described(error)) from error


def enter(bot: str | Maker) -> Entrant:
    """From a class, a built-in bot's name or `module:Class`; a text may end with `@BUDGET`."""
    if not isinstance(bot, str):
        return _own(getattr(bot, "__name__", type(bot).__name__), bot, None)
    name, at, text = bot.strip().partition("@")
    budget = _read_budget(text) if at else None
    if ":" in name:
        return _own(bot.strip(), _imported(name), budget)
    if name.lower() not in bots.NAMES:
        template = "There is no bot “{name}”. Choose from {choices}, or give your own as module:Class."
        raise refusal("unknown_bot", template, name=quoted(name), choices=tuple(bots.NAMES))
    maker = partial(bots.make, name.lower(), budget=budget)
    if budget is not None:
        try:
            maker()
        except DoublesixError as error:
            raise ArenaError(error.message) from None
    return Entrant(bot.strip().lower(), maker, True, True)


def described(error: BaseException) -> str:
    """An exception from someone's bot in one line, with the last place in the bot's own folder."""
    text = quoted(error, 200).removesuffix(".")
    said = f"{type(error).__name__}: {text}" if text else type(error).__name__
    callers = (os.path.dirname(os.path.dirname(__file__)), os.path.dirname(os.__file__), "<")
    frames = [
        each for each in traceback.extract_tb(error.__traceback__) if not each.filename.startswith(callers)
    ]
    for frame in reversed(frames):
        folder, file = os.path.split(frame.filename)
        if folder == os.path.dirname(frames[0].filename):
            return f"{said} ({file}, line {frame.lineno})"
    return said


def why_illegal(error: DoublesixError) -> str:
    """How to type a move is no help to a program."""
    return "choose must return one of view.legal_moves()." if error.code == "bad_move" else str(error)


@contextmanager
def global_generators_seeded(seed: int) -> Iterator[None]:
    """Makes a bot that takes no seed repeatable, if it uses `random` or `numpy.random` directly."""
    import numpy as np  # Even if the bot has yet to: it may do so at its first move.

    with _GLOBAL_GENERATORS:
        saved = random.getstate(), np.random.get_state()
        random.seed(seed)
        np.random.seed(seed)
        try:
            yield
        finally:
            random.setstate(saved[0])
            np.random.set_state(saved[1])


def _read_budget(text: str) -> float:
    try:
        budget = float(text)
    except ValueError:
        budget = math.nan
    if not 0 < budget < math.inf:
        template = "A budget is a number above 0, as in expert@0.5, not “{text}”."
        raise refusal("bad_budget", template, text=quoted(text))
    return budget


def _imported(name: str) -> Maker:
    module_name, _, attribute = name.rpartition(":")
    module_name = module_name.removesuffix(".py")
    if not all(part.isidentifier() for part in (*module_name.split("."), attribute)):
        template = "Write your bot as module:Class, like mybot:MyBot for mybot.py here, not “{name}”."
        raise refusal("bad_bot", template, name=quoted(name))
    # Last, so that a stray file in the folder cannot stand in for a library.
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        template = "{module} cannot be imported from this folder: {cause}."
        raise refusal("bad_bot", template, module=module_name, cause=described(error)) from error
    try:
        maker: Maker = getattr(module, attribute)
    except AttributeError:
        file = getattr(module, "__file__", None) or module_name
        if os.path.isfile(here := f"{module_name}.py") and os.path.abspath(here) != file:
            template = "Python has another module named like {file}, which hides it. Rename yours."
            raise refusal("bad_bot", template, file=here, attribute=attribute) from None
        raise refusal("bad_bot", "{file} has no {attribute}.", file=file, attribute=attribute) from None
    return maker


def _lacks_choose(maker: object) -> bool:
    return inspect.isclass(maker) and not hasattr(maker, "choose")


def _own(name: str, maker: Maker, budget: float | None) -> Entrant:
    if not callable(maker) or _lacks_choose(maker):
        raise refusal("bad_bot", "{name} is not a class with a method choose(view).", name=quoted(name))
    try:
        parameters = set(inspect.signature(maker).parameters)
    except ValueError:  # Classes written in C may have no signature.
        parameters = set()
    if budget is not None and "budget" not in parameters:
        raise refusal("bad_budget", "{name} takes no argument named budget.", name=quoted(name))
    return Entrant(
        name, maker if budget is None else partial(maker, budget=budget), "seed" in parameters, False
    )
