"""Remembers for a short while how a request was answered, so that any process can give its repeat the same answer.

A request is known by a secret that is not stored. An answer may hold a token, so it is sealed with that secret.
"""

import time
from datetime import datetime, timedelta
from hashlib import sha256, shake_256

from sqlalchemy import delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from service.adapters.database import connection, db, now
from service.adapters.models import SiteValue
from service.errors import MovedOn

LIFETIME = timedelta(minutes=2)
_PATIENCE_SECONDS = 20.0
_PAUSE_SECONDS = 0.05
_PREFIX = "receipt "


def claim(secret: bytes) -> bytes | None:
    """The answer that this request has had, waiting for it if need be.

    None for the first to ask, who must then `keep` an answer or `release` the claim.
    """
    name, deadline = _name(secret), time.monotonic() + _PATIENCE_SECONDS
    # A value starts with its time, in digits of one length.
    connection().execute(
        delete(SiteValue).where(SiteValue.name.startswith(_PREFIX), SiteValue.value < _stamp(now() - LIFETIME))
    )
    db.session.commit()
    while time.monotonic() < deadline:
        stored = connection().scalar(select(SiteValue.value).where(SiteValue.name == name))
        db.session.rollback()
        if stored is None:
            if _is_first(name):
                return None
        elif sealed := stored.partition("x")[2]:
            return _masked(bytes.fromhex(sealed), secret)
        time.sleep(_PAUSE_SECONDS)
    raise MovedOn("This was sent twice, and the first is still being worked on. Look for it in a minute.")


def keep(secret: bytes, answer: bytes) -> None:
    value = f"{_stamp(now())}x{_masked(answer, secret).hex()}"
    db.session.rollback()
    connection().execute(update(SiteValue).where(SiteValue.name == _name(secret)).values(value=value))
    db.session.commit()


def release(secret: bytes) -> None:
    """Nothing was made, so a repeat may try again."""
    db.session.rollback()
    connection().execute(delete(SiteValue).where(SiteValue.name == _name(secret)))
    db.session.commit()


def _is_first(name: str) -> bool:
    try:
        connection().execute(insert(SiteValue).values(name=name, value=_stamp(now())))
        db.session.commit()
    except IntegrityError:
        db.session.rollback()
        return False
    return True


def _name(secret: bytes) -> str:
    return _PREFIX + sha256(b"name " + secret).hexdigest()[:32]


def _stamp(moment: datetime) -> str:
    return f"{moment:%Y%m%d%H%M%S}"


def _masked(data: bytes, secret: bytes) -> bytes:
    """Masking twice gives the data back."""
    return bytes(a ^ b for a, b in zip(data, shake_256(b"mask " + secret).digest(len(data)), strict=True))
