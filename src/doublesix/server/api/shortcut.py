"""Takes the two calls that make up nearly all of play straight to their routes.

FastAPI still describes them, but its layers and its dispatch would double what a move costs.
"""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable
from typing import Any

from fastapi.exceptions import RequestValidationError
from fastapi.security.utils import get_authorization_scheme_param
from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from doublesix.game.errors import DoublesixError
from doublesix.server.api import bodies, playing
from doublesix.server.api.visit import Visit
from doublesix.server.network import client_of
from doublesix.server.services import services
from doublesix.server.tokens import digest

_ROUTES: dict[str, tuple[Callable[[Visit, Any], Awaitable[Response]], type[bodies.Body]]] = {
    "moves": (playing.move, bodies.MoveAt),
    "next": (playing.ready, bodies.Next),
}
_PATH = re.compile(rf"/api/tables/([^/]+)/({'|'.join(_ROUTES)})")


class Shortcut:
    def __init__(self, app: ASGIApp, refuse: Callable[[Request, Exception], Awaitable[Response]]) -> None:
        self._app, self._refuse = app, refuse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = scope.get("method") == "POST" and _PATH.fullmatch(scope["path"])
        if not found:
            await self._app(scope, receive, send)
            return
        request = Request(scope, receive)
        try:
            reply = await _serve(request, *found.groups())
        except (DoublesixError, RequestValidationError) as error:
            reply = await self._refuse(request, error)
        await reply(scope, receive, send)


async def _serve(request: Request, id_: str, call: str) -> Response:
    route, model = _ROUTES[call]
    scheme, token = get_authorization_scheme_param(request.headers.get("authorization"))
    key = digest(token) if scheme.lower() == "bearer" else None
    live = await services(request).hall.get(id_)
    live.note_call(key, client_of(request))
    try:
        # The guards hand the body on whole.
        body = model.model_validate_json((await request.receive()).get("body", b""))
    except ValidationError as error:
        live.table.require_seat(key)
        raise RequestValidationError(
            [{**fault, "loc": ("body", *fault["loc"])} for fault in error.errors()]
        ) from error
    return await route(Visit(request, live, key), body)
