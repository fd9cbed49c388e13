"""Passwords, hashed with Argon2id."""

import threading
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from service import limits
from service.adapters import rate_limits
from service.adapters.models import Player
from service.errors import Invalid

# OWASP's setting for small machines. Two at a time, so that a rush of sign-ins cannot use up the memory.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_turns = threading.BoundedSemaphore(2)


def hash_password(password: str) -> str:
    shortest, longest = limits.PASSWORD_LENGTH
    if not shortest <= len(password) <= longest:
        raise Invalid(f"A password has {shortest} to {longest} characters; this has {len(password)}.", "password")
    with _turns:
        return _hasher.hash(_as_typed_anywhere(password))


def matches(stored: str | None, password: str) -> bool:
    """Takes as long where there is no password, so that the time tells nobody which sign-in names exist."""
    try:
        with _turns:
            return _hasher.verify(stored or _decoy(), _as_typed_anywhere(password)) and stored is not None
    except (VerificationError, InvalidHashError):
        return False


def check_password(found: Player, password: str, field: str) -> None:
    with rate_limits.unless_it_works(limits.WRONG_PASSWORDS_FOR_ONE, found.login):
        if not matches(found.password, password):
            raise Invalid("That is not your current password.", field)


def _as_typed_anywhere(password: str) -> bytes:
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


@cache
def _decoy() -> str:
    return _hasher.hash("")
