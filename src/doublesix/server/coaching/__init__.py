"""The coach's pages and routes: hints at a table, reviews, and advice for a game with real tiles."""

from fastapi import APIRouter

from doublesix.server.coaching import advice, hints, reviews
from doublesix.server.coaching.desk import Coach

__all__ = ["Coach", "router"]

router = APIRouter(tags=["internal"])
for _part in (advice, hints, reviews):
    router.include_router(_part.router)
