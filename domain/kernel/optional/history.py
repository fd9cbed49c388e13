"""What the chronicle, the statistics and a comparison tell of a game."""

from typing import ClassVar

from domain.kernel.annals import Annals
from domain.kernel.comparison import Comparer
from domain.kernel.essentials import Essentials
from domain.kernel.event import P, S


class HistoryPart(Essentials[S, P]):
    annals: Annals[S, P] = Annals()
    comparer: Comparer[S, P] = Comparer()
    decor: ClassVar[frozenset[str]] = frozenset({"text", "flavour", "icon", "piece", "glossary"})
    """Fields of the view that a comparison of two moments leaves out: `name` at any depth, `.a.b` at that one place."""

    def comparer_of(self, variant: str) -> Comparer[S, P]:
        return self.comparer
