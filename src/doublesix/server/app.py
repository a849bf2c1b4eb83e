"""Puts the routes, the guards and the files together."""

from __future__ import annotations

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib import metadata
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from doublesix.server import coaching, pages, scoresheets
from doublesix.server.api import hosting, links, live, playing, sitting
from doublesix.server.api.shortcut import Shortcut
from doublesix.server.guards import Guards
from doublesix.server.refusal import Refusal, Refused
from doublesix.server.services import Services
from doublesix.server.web.idempotency import Repeat, answer_repeat
from doublesix.server.web.refusals import Unexpected, handle_errors, refuse
from doublesix.server.workers import Workers


def make_app(services: Services, *, warm_up: bool) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(services.hall.run())]
        if warm_up:
            tasks.append(asyncio.create_task(_warm_up(services.workers)))
        try:
            yield
        finally:
            # A second Ctrl-C cancels this, and the engine must still stop.
            for task in tasks:
                task.cancel()
            services.workers.close()

    app = FastAPI(
        title="doublesix",
        version=metadata.version("doublesix"),
        lifespan=lifespan,
        # The built-in documentation pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": Refused}, 503: {"model": Refused}},
    )
    app.state.coach = coaching.Coach()
    app.state.sheets = scoresheets.Desk(services.store, services.limits)
    handle_errors(app)
    app.add_exception_handler(Repeat, answer_repeat)

    for api in (playing, live, sitting, hosting, links):
        app.include_router(api.router, prefix="/api")
    app.include_router(pages.router)
    app.include_router(scoresheets.router)
    app.include_router(coaching.router)
    # Windows takes these from its registry, where they are sometimes wrong.
    for media_type, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"), "static")
    return Guards(Unexpected(Shortcut(app, refuse)), services)


async def _warm_up(workers: Workers) -> None:
    # The reason is already in the log.
    with suppress(Refusal):
        await workers.warm_up()
