"""Unguessable ids and tokens. Only a token's digest is ever stored."""

from __future__ import annotations

import hashlib
import secrets
from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

# Without the letters that look like digits, since an id may be read aloud or typed.
_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_id() -> str:
    """About 69 bits, which is what stands between a stranger and watching."""
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(14))


def new_token() -> str:
    return secrets.token_urlsafe(18)


def digest(token: str) -> str:
    """A token has 144 random bits, so a fast hash is safe and comparing digests leaks nothing."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


async def _bearer(
    given: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> str | None:
    return digest(given.credentials) if given else None


Key = Annotated[str | None, Depends(_bearer)]
"""A route's argument: the digest of the caller's token, if one was sent."""
