"""The addresses of the pages around the table."""

from __future__ import annotations

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse

from doublesix.server import i18n
from doublesix.server.pages.house_rules import form_state
from doublesix.server.pages.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/")
async def home(request: Request) -> HTMLResponse:
    return render(request, "base.html")


@router.get("/t/{table_id}")
async def table(request: Request, table_id: str) -> HTMLResponse:
    return render(request, "table.html", table_id=table_id)


@router.get("/api/rules/{game}")
async def rules_form(request: Request, game: str) -> JSONResponse:
    return JSONResponse(form_state(game, request.query_params, i18n.translations_for(request)))


def error_page(request: Request, status_code: int, message: str | None = None) -> HTMLResponse:
    """A friendly page for an address that failed. `message` is already in the reader's language."""
    return render(request, "error.html", status_code=status_code, status=status_code, message=message)
