"""Giving up one quest of a game that has several. By default a game has none to give up."""

from domain.kernel.essentials import Essentials
from domain.kernel.event import P, S
from domain.kernel.steps import Step


class GivingUpPart(Essentials[S, P]):
    def giving_up(self, state: S, pack: P) -> Step[S, P] | None:
        """The step that loses the quest in hand at once, if one is under way."""
        return None
