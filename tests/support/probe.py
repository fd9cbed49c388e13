"""What the conformance suite must be told about a game. Each has a `PROBE` in tests/domain/games/GAME/probe.py."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from random import Random


class Probe(ABC):
    """It reads the true state, and never calls the `known_to` or `seen_by` that it is there to check."""

    @abstractmethod
    def pieces(self, state, pack) -> Iterable[str]:
        """Each card and piece, once for every place in which the state holds it. Asked between moves."""

    @abstractmethod
    def box(self, state, pack) -> Iterable[str]:
        """What `pieces` should come to at this point of the game, by the pack and the rules."""

    @abstractmethod
    def secrets(self, state, pack, seat: int | None) -> Iterable[str]:
        """Ids and names that would give a secret away to `seat` (None: a watcher). Asked after every event.

        Leave out a word that the seat could rightly meet, such as the name of a hidden card whose twin is face up.
        """

    @abstractmethod
    def disguise(self, state, pack, seat: int | None, rng: Random):
        """The state with all that `seat` may not know dealt afresh. To that seat it must look the same."""
