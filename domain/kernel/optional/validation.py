"""Which states are impossible. By default none is."""

from domain.kernel.essentials import Essentials
from domain.kernel.event import P, S


class ValidationPart(Essentials[S, P]):
    def flaw(self, state: S, pack: P) -> str | None:
        """Why no game could stand like this between two moves, such as a card in two places. Imports are held to it."""
        return None
