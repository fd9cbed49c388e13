"""What the `strong` bot, hints and reviews need in order to look ahead."""

from collections.abc import Sequence
from random import Random
from typing import ClassVar

from domain.kernel.essentials import Essentials, Result
from domain.kernel.event import P, S


class SearchPart(Essentials[S, P]):
    search_turns: ClassVar[int] = 2
    """A simulation stops when this many turns have begun in it."""
    search_budget: ClassVar[int] = 120
    """The most simulations for one decision of a `strong` bot: a second's worth, or less."""

    @property
    def careful_budget(self) -> int:
        """For a hint or a turning point, whose figures people read."""
        return 3 * self.search_budget

    def results(self, state: S) -> Sequence[Result]:
        """Of the contests that are settled. A search and a review take each by itself, as with a campaign's quests."""
        return [result] if (result := self.result(state)) else []

    def outlook(self, state: S, pack: P, seat: int) -> Sequence[float]:
        """A fixed count of figures, each within about −1 to 1, that tell how well a whole state stands for `seat`."""
        return ()

    def is_out(self, state: S, seat: int) -> bool:
        """Whether a seat can no longer win, though the game goes on."""
        return False

    def sample(self, known: S, pack: P, seat: int, rng: Random) -> S:
        """A whole state that fits all that `seat` has seen, for a search. A game with secrets must provide it.

        The agenda is used as it stands, so a step holds no secret: it names the place in the state where one lies.
        """
        return known
