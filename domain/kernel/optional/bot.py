"""How the `standard` bot chooses. By default it moves at random."""

from collections.abc import Mapping
from random import Random
from typing import Any, Generic

from msgspec import Struct

from domain.kernel.essentials import Essentials
from domain.kernel.event import P, S
from domain.kernel.steps import Choice

POINTLESS = -1e9
"""The merit of a move that no search need try, such as taking back a choice."""


class Seen(Struct, Generic[S, P], frozen=True):
    """All that a bot is given: what its seat knows, and what it is asked."""

    seat: int
    known: S
    pack: P
    choice: Choice[S, P, Any]
    options: Mapping[str, Any]


class BotPart(Essentials[S, P]):
    def merits(self, seen: Seen[S, P]) -> Mapping[str, float]:
        """How good each move looks to the `standard` bot."""
        return dict.fromkeys(seen.options, 0.0)

    def standard_move(self, seen: Seen[S, P], rng: Random) -> str:
        """The id of the move that the `standard` bot makes."""
        merits = self.merits(seen)
        best = max(merits.values())
        return rng.choice([move for move, merit in merits.items() if merit == best])
