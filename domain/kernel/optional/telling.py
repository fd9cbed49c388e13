"""What a player is told: what happened, what to aim for, and why the game ended."""

from domain.kernel.essentials import Essentials
from domain.kernel.event import P, S
from domain.kernel.telling.teller import Teller


class TellingPart(Essentials[S, P]):
    teller: Teller[S, P] = Teller()
