"""Measures one bot against another, or several in a league, on duplicate deals."""

from __future__ import annotations

import math
import secrets
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from itertools import chain
from numbers import Real
from typing import TypeVar

from doublesix.arena.cluster import on_cluster
from doublesix.arena.contest import Contest
from doublesix.arena.entrants import Maker, enter
from doublesix.arena.errors import ArenaError, BotError, refusal
from doublesix.arena.round_robin import League, RoundRobin
from doublesix.arena.standing import Standing, Tally
from doublesix.arena.statistics import Estimate
from doublesix.arena.workers import Job, Workers, all_cores, in_processes, in_this_process, tallies
from doublesix.game.messages import quoted
from doublesix.game.rules import Rules

__all__ = ["ArenaError", "BotError", "Estimate", "League", "Standing", "league", "run"]

_MOST_WORKERS = 1024
_Sums = TypeVar("_Sums")
_Result = TypeVar("_Result")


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
    deals = _deals(rules, rounds, matches)
    contest = Contest(enter(a), enter(b), rules, rounds is None, deals, _seed(seed))
    return _play(contest, Tally(), contest.standing, workers, cluster, progress)


def league(
    bots: Sequence[str | Maker],
    rules: Rules,
    *,
    rounds: int | None = None,
    matches: int | None = None,
    seed: int | None = None,
    workers: int | None = 1,
    cluster: str | None = None,
    progress: Callable[[League], object] | None = None,
) -> League:
    """Play every bot against every other, all on the same deals, and rate them.

    `rounds` or `matches` is the length of each pairing. The rest is as for `run`.
    """
    if isinstance(bots, str) or len(bots) < 2:
        raise refusal("bad_bot", "A league needs a list of two or more bots.")
    deals = _deals(rules, rounds, matches)
    schedule = RoundRobin(tuple(map(enter, bots)), rules, rounds is None, deals, _seed(seed))
    return _play(schedule, schedule.no_sums(), schedule.league, workers, cluster, progress)


def _deals(rules: Rules, rounds: int | None, matches: int | None) -> int:
    if not isinstance(rules, Rules):
        template = "The rules must be a Rules, such as Rules.preset('block'), not {rules}."
        raise refusal("bad_rules", template, rules=quoted(repr(rules)))
    games = matches if rounds is None else rounds
    if games is None or None not in (rounds, matches):
        raise refusal("bad_length", "Give either a number of rounds or a number of matches.")
    if not (isinstance(games, Real) and 1 <= games < math.inf):
        template = "The number of rounds or matches must be 1 or more, not {games}."
        raise refusal("bad_length", template, games=quoted(repr(games)))
    return int(-(-games // rules.sides))


def _seed(seed: int | None) -> int:
    return secrets.randbits(48) if seed is None else seed


def _play(
    job: Job,
    nothing: _Sums,
    summed_up: Callable[[_Sums], _Result],
    workers: int | None,
    cluster: str | None,
    progress: Callable[[_Result], object] | None,
) -> _Result:
    with _start_workers(job, workers, cluster) as started:
        for sums in chain([nothing], tallies(job.deals, started)):
            result = summed_up(sums)
            if progress:
                progress(result)
    return result


def _start_workers(job: Job, workers: int | None, cluster: str | None) -> AbstractContextManager[Workers]:
    if workers is not None and workers not in range(1, _MOST_WORKERS + 1):
        template = "The number of workers must be from 1 to {most}, not {workers}."
        raise refusal("bad_workers", template, most=_MOST_WORKERS, workers=quoted(repr(workers)))
    if cluster is not None:
        return on_cluster(job, cluster)
    count = min(int(workers or all_cores()), job.deals)
    return in_this_process(job) if count == 1 else in_processes(job, count)
