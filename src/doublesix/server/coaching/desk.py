"""Hands the coach's work to the engine's workers, a little at a time, and remembers the results."""

from __future__ import annotations

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import TypeVar

from fastapi import Request

from doublesix.coach import RoundReview, reviewing
from doublesix.game.messages import N_, Message
from doublesix.game.round import Round
from doublesix.records import Record
from doublesix.server.limits import Allowance
from doublesix.server.refusal import Refusal
from doublesix.server.services import services
from doublesix.server.tokens import new_id
from doublesix.server.workers import Workers

UPLOAD_BYTES = 100_000
UPLOADS_KEPT = 50
ROUNDS_KEPT = 500
ROUNDS_AT_ONCE = 16
QUESTIONS_AT_ONCE = 32
REQUESTS_A_MINUTE = 240

_Key = TypeVar("_Key", bound=Hashable)
_T = TypeVar("_T")
_BUSY = Message("coach_busy", N_("The coach is busy. Try again in a moment."))


class Desk:
    """Reviews and questions each have one place in the queue for every worker, so a bot never waits long."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self.allowance = Allowance(REQUESTS_A_MINUTE, 60)
        self.uploads: OrderedDict[str, Record] = OrderedDict()
        self._reviews: OrderedDict[tuple[Round, tuple[str, ...]], asyncio.Task[RoundReview]] = OrderedDict()
        self._review_places = asyncio.Semaphore(workers.count)
        self._question_places = asyncio.Semaphore(workers.count)
        self._questions = 0

    def keep(self, record: Record) -> str:
        id_ = new_id()
        _remember(self.uploads, id_, record, UPLOADS_KEPT)
        return id_

    async def ask(self, question: Callable[..., _T], *arguments: object) -> _T:
        if self._questions >= QUESTIONS_AT_ONCE:
            raise Refusal(429, _BUSY)
        self._questions += 1
        try:
            async with self._question_places:
                return await self._workers.run(question, *arguments)
        finally:
            self._questions -= 1

    async def review(self, round_: Round, names: tuple[str, ...]) -> RoundReview:
        """Everyone who asks for one round shares one piece of work."""
        task = self._reviews.get((round_, names))
        if task is None or (task.done() and (task.cancelled() or task.exception())):
            if sum(not each.done() for each in self._reviews.values()) >= ROUNDS_AT_ONCE:
                raise Refusal(429, _BUSY)
            task = asyncio.create_task(self._reviewed(round_, names))
        _remember(self._reviews, (round_, names), task, ROUNDS_KEPT)
        return await asyncio.shield(task)

    async def _reviewed(self, round_: Round, names: tuple[str, ...]) -> RoundReview:
        jobs = enumerate(reviewing.jobs(round_, names, seed=0))
        findings: dict[int, reviewing.Finding] = {}

        async def work_through() -> None:
            for place, job in jobs:
                async with self._review_places:
                    findings[place] = await self._workers.run(reviewing.work, job)

        await asyncio.gather(*(work_through() for _ in range(self._workers.count)))
        return reviewing.assembled(round_, [findings[place] for place in sorted(findings)])


def desk(request: Request) -> Desk:
    """The coach's desk, once this request has been counted against its client."""
    found: Desk = request.app.state.coach
    services(request).charge(found.allowance, request)
    return found


def _remember(kept: OrderedDict[_Key, _T], key: _Key, value: _T, most: int) -> None:
    kept[key] = value
    kept.move_to_end(key)
    if len(kept) > most:
        kept.popitem(last=False)
