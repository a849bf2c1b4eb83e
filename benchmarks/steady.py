"""Bots as fixed strategies."""

import zlib

from doublesix import View


def seed_of(view: View) -> int:
    """With this for its seed, a bot answers one view with one move, and still varies from view to view."""
    return zlib.crc32(view.to_json().encode())
