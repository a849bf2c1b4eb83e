"""Scoresheets on the server: kept by whoever holds the token, followed by whoever has the address."""

from doublesix.server.scoresheets.desk import Desk
from doublesix.server.scoresheets.routes import router

__all__ = ["Desk", "router"]
