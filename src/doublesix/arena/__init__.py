"""Measures one bot against another on duplicate deals."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from contextlib import AbstractContextManager

from doublesix.arena.cluster import on_cluster
from doublesix.arena.contest import Contest
from doublesix.arena.entrants import Maker, enter
from doublesix.arena.errors import ArenaError, BotError, refusal
from doublesix.arena.standing import Standing, Tally
from doublesix.arena.statistics import Estimate
from doublesix.arena.workers import Workers, all_cores, in_processes, in_this_process, tallies
from doublesix.game.messages import quoted
from doublesix.game.rules import Rules

__all__ = ["ArenaError", "BotError", "Estimate", "Standing", "run"]

_MOST_WORKERS = 1024


def run(
    a: str | Maker,
    b: str | Maker,
    rules: Rules,
    *,
    rounds: int | None = None,
    matches: int | None = None,
    seed: int | None = None,
    workers: int | None = 1,
    cluster: str | None = None,
    progress: Callable[[Standing], object] | None = None,
) -> Standing:
    """Play `a` against `b` for so many rounds or matches, rounded up to whole duplicate deals.

    A bot is a built-in name, `module:Class` or a class; `expert@0.5` sets a budget. `workers=None` uses
    every core, and `cluster` is a Dask scheduler's address. `progress` is told each standing on the way.
    """
    games = matches if rounds is None else rounds
    if games is None or None not in (rounds, matches):
        raise refusal("bad_length", "Give either a number of rounds or a number of matches.")
    if games < 1:
        template = "The number of rounds or matches must be 1 or more, not {games}."
        raise refusal("bad_length", template, games=quoted(games))
    deals = -(-games // rules.sides)
    seed = secrets.randbits(48) if seed is None else seed
    contest = Contest(enter(a), enter(b), rules, rounds is None, deals, seed)
    standing = contest.standing(Tally())
    with _start_workers(contest, workers, cluster) as started:
        if progress:
            progress(standing)
        for tally in tallies(deals, started):
            standing = contest.standing(tally)
            if progress:
                progress(standing)
    return standing


def _start_workers(
    contest: Contest, workers: int | None, cluster: str | None
) -> AbstractContextManager[Workers]:
    if workers is not None and not 1 <= workers <= _MOST_WORKERS:
        template = "The number of workers must be from 1 to {most}, not {workers}."
        raise refusal("bad_workers", template, most=_MOST_WORKERS, workers=quoted(workers))
    if cluster is not None:
        return on_cluster(contest, cluster)
    count = min(workers or all_cores(), contest.deals)
    return in_this_process(contest) if count == 1 else in_processes(contest, count)
