"""How often things may be done. The counts are shared through Redis, and kept in the process without it."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256

from flask import Flask, current_app
from limits import parse
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from service.errors import TooFast
from service.limits import Rate
from service.settings import Settings


def connect(app: Flask, settings: Settings) -> None:
    limiters = [FixedWindowRateLimiter(MemoryStorage())]
    if settings.redis_url:
        shared = RedisStorage(settings.redis_url, wrap_exceptions=True, socket_connect_timeout=1, socket_timeout=1)
        limiters.insert(0, FixedWindowRateLimiter(shared))
    app.extensions["rates"] = limiters if settings.rate_limits else []


def spend(rate: Rate, who: str | None) -> None:
    """Count one use, or refuse it. With no `who` it is the operator, who has no limit."""
    _count(rate, who, 1)


@contextmanager
def unless_it_works(rate: Rate, who: str | None) -> Iterator[None]:
    """Count failures alone. Each try is counted first, so that many at once cannot slip under the limit."""
    _count(rate, who, 1)
    yield
    _count(rate, who, -1)


def _count(rate: Rate, who: str | None, uses: int) -> None:
    if who is None:
        return
    item, keys = parse(rate.allowed), (rate.name, sha256(who.encode(errors="replace")).hexdigest()[:24])
    limiter: FixedWindowRateLimiter
    for limiter in current_app.extensions["rates"]:
        with suppress(StorageError):
            if limiter.hit(item, *keys, cost=uses) or uses < 0:
                return
            wait = max(math.ceil(limiter.get_window_stats(item, *keys).reset_time - time.time()), 1)
            later = f"{wait} s" if wait < 120 else f"{math.ceil(wait / 60)} minutes"
            raise TooFast(f"Too many {rate.name}: the limit is {rate.allowed}. Try again in {later}.", wait)
