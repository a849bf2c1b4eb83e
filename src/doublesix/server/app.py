"""Puts the routes, the guards and the files together, and gives every refusal one form."""

from __future__ import annotations

import asyncio
import logging
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import metadata
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from doublesix.game.errors import DoublesixError
from doublesix.game.messages import N_, Message, quoted
from doublesix.server import coaching, pages, scoresheets
from doublesix.server.api import hosting, links, live, playing, sitting
from doublesix.server.api.shortcut import Shortcut
from doublesix.server.guards import Guards
from doublesix.server.i18n import translations_for
from doublesix.server.refusal import Refusal, Refused, refused, status_of
from doublesix.server.services import Services
from doublesix.server.web.idempotency import Repeat, answer_repeat
from doublesix.server.workers import Workers

_log = logging.getLogger(__name__)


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
    app.state.coach = coaching.Desk(services.workers)
    app.state.sheets = scoresheets.Desk(services.store, services.limits)
    for error in (DoublesixError, RequestValidationError, HTTPException):
        app.add_exception_handler(error, _refuse)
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
    return Guards(Shortcut(app, _refuse), services)


async def _warm_up(workers: Workers) -> None:
    try:
        await workers.warm_up()
    except Exception:
        _log.exception("The engine could not be made ready, so the expert cannot play yet.")


async def _refuse(request: Request, error: Exception) -> Response:
    refusal = _as_refusal(error)
    status, body = status_of(refusal), refused(refusal, translations_for(request))
    if request.url.path.startswith("/api/"):
        return JSONResponse(body, status, getattr(error, "headers", None))
    return pages.error_page(request, status, body["message"] if refusal is error else None)


def _as_refusal(error: Exception) -> DoublesixError:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        field = quoted(".".join(map(str, first["loc"][1:3])))
        if not field or first["type"] == "json_invalid":
            return Refusal(422, _NOT_JSON)
        template = N_("The request cannot be used. {field}: {reason}.")
        return Refusal(422, Message("bad_request", template, field=field, reason=first["msg"]))
    if isinstance(error, HTTPException):
        missing = Message("no_route", N_("This server has no such address, or not for that method."))
        return Refusal(422, _NOT_JSON) if error.status_code == 400 else Refusal(error.status_code, missing)
    assert isinstance(error, DoublesixError)
    return error


_NOT_JSON = Message("bad_request", N_("The body must be a JSON object, sent as application/json."))
