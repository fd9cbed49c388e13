"""Keeps what has been worked out from a pack alone."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from domain.kernel.event import P

T = TypeVar("T")
Rest = ParamSpec("Rest")

_PACKS_KEPT = 16


def per_pack(work: Callable[Concatenate[P, Rest], T]) -> Callable[Concatenate[P, Rest], T]:
    """Packs are told apart by identity, since hashing one is slow. Each is kept alive, and so is its id."""
    known: dict[int, tuple[P, dict[object, T]]] = {}

    @wraps(work, updated=())
    def remembered(pack: P, /, *rest: Any, **named: Any) -> T:
        if (held := known.get(id(pack))) is None:
            if len(known) >= _PACKS_KEPT:
                known.clear()
            held = known[id(pack)] = pack, {}
        key = (rest, *named.items()) if named else rest
        if (result := held[1].get(key)) is None:
            result = held[1][key] = work(pack, *rest, **named)
        return result

    return remembered
