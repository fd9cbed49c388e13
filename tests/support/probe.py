"""Tells the conformance suite where a game keeps its secrets: `PROBE` in tests/domain/games/GAME/probe.py."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from random import Random


class Probe(ABC):
    """It reads the true state, and never calls the `known_to` or `seen_by` that it is there to check."""

    @abstractmethod
    def secrets(self, state, pack, seat: int | None) -> Iterable[str]:
        """Ids and names that would give a secret away to `seat` (None: a watcher). Asked after every event.

        Leave out a word that the seat could rightly meet, such as the name of a hidden card whose twin is face up.
        """

    @abstractmethod
    def disguise(self, state, pack, seat: int | None, rng: Random):
        """The state with all that `seat` may not know dealt afresh. To that seat it must look the same."""


class NothingHidden(Probe):
    """For a game whose state holds no secret, because its hidden cards are not drawn until they show."""

    def secrets(self, state, pack, seat):
        return ()

    def disguise(self, state, pack, seat, rng):
        return state
