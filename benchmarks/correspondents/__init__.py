"""How scripted people pick their orders: a module for each game, named as its package in `domain.games` is.

It has `plan(look: Look) -> Wishes`. The people of a game without one keep the standing orders that they start with.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from domain.kernel.ruleset import Ruleset


class Look(Struct, frozen=True):
    """All that a person has before them, once they have made their open decisions."""

    game: Mapping[str, Any]
    """The answer to `GET /games/{id}`."""
    orders: Mapping[str, Any]
    """The answer to `GET /games/{id}/orders`."""
    ruleset: Ruleset[Any, Any]
    pack: Any
    seat: int
    known: Any
    """What the seat knows, to ask `standard` for its merits."""

    @property
    def offered(self) -> list[str]:
        return [order["id"] for order in self.orders["offered"]]


class Wishes(Struct, frozen=True):
    orders: Sequence[str] = ()
    standing: Sequence[str] | None = None
    """None leaves them as they are."""
