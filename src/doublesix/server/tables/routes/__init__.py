"""The HTTP and socket interface of the tables."""

from fastapi import APIRouter

from doublesix.server.tables.routes import hosting, joining, moves, playing, rematches, socket

router = APIRouter(prefix="/api")
for _part in (moves, playing, socket, joining, rematches, hosting):
    router.include_router(_part.router)
