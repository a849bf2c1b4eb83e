"""The pages around the table, links to them, and what every page is rendered with."""

from fastapi import APIRouter

from doublesix.server.pages import links, routes
from doublesix.server.pages.rendering import render

__all__ = ["render", "router"]

router = APIRouter()
for _part in (routes, links):
    router.include_router(_part.router)
