"""The pages around the table: home, a new game, the rules, and what every page is rendered with."""

from doublesix.server.pages.rendering import render
from doublesix.server.pages.routes import error_page, router

__all__ = ["error_page", "render", "router"]
