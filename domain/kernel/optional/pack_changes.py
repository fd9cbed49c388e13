"""How a running game takes a new version of its pack. By default it records nothing."""

from domain.kernel.essentials import Essentials
from domain.kernel.event import P, S
from domain.kernel.steps import Step


class PackChangesPart(Essentials[S, P]):
    def repack(self, state: S, old: P, new: P) -> Step[S, P] | None:
        """What must be recorded when a game takes a new version of its pack. Raises `IllegalSetup` if it cannot.

        The new version must have every card of the old, since the chronicle reads the whole game with it.
        """
        return None
