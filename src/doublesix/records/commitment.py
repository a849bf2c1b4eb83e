"""The fingerprint that a server shows before a round, so that the deal cannot be changed unnoticed."""

from __future__ import annotations

import hashlib
import secrets

from doublesix.game.round import Round
from doublesix.game.tiles import write_tiles


def new_salt() -> str:
    """Without one, a player could try deals until one gave the fingerprint."""
    return secrets.token_hex(16)


def commitment(round_: Round, salt: str) -> str:
    """SHA-256 of `salt|hand|hand|stock`, with the tiles in the order dealt."""
    parts = [salt, *map(write_tiles, round_.dealt.hands), write_tiles(round_.dealt.stock)]
    return hashlib.sha256("|".join(parts).encode()).hexdigest()
