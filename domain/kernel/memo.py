"""Keeps what has been worked out from a pack."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from domain.kernel.event import P

T = TypeVar("T")
Rest = ParamSpec("Rest")

_PACKS_KEPT = 16
_LATELY = 1_000


def per_pack(work: Callable[Concatenate[P, Rest], T]) -> Callable[Concatenate[P, Rest], T]:
    """Packs are told apart by identity, since hashing one is slow. Each is kept alive, and so is its id."""
    return _remembering(work, sys.maxsize)


def lately(work: Callable[Concatenate[P, Rest], T]) -> Callable[Concatenate[P, Rest], T]:
    """As `per_pack`, for arguments that are parts of a state. There is no end of those, so it forgets them again."""
    return _remembering(work, _LATELY)


def _remembering(work: Callable[Concatenate[P, Rest], T], most: int) -> Callable[Concatenate[P, Rest], T]:
    known: dict[int, tuple[P, dict[object, T]]] = {}

    @wraps(work, updated=())
    def remembered(pack: P, /, *rest: Any, **named: Any) -> T:
        if (held := known.get(id(pack))) is None:
            if len(known) >= _PACKS_KEPT:
                known.clear()
            held = known[id(pack)] = pack, {}
        key = (rest, *named.items()) if named else rest
        if (result := held[1].get(key)) is None:
            if len(held[1]) >= most:
                held[1].clear()
            result = held[1][key] = work(pack, *rest, **named)
        return result

    return remembered
