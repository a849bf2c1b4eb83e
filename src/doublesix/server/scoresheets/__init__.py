"""Scoresheets on the server: kept by whoever holds the token, followed by whoever has the address."""

from doublesix.server.scoresheets.routes import router
from doublesix.server.scoresheets.service import SheetService

__all__ = ["SheetService", "router"]
