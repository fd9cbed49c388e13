"""Sorts a move's events into causes, each with what came of it."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec import Struct

from domain.games.mummys_tomb.content.schema import Pack
from domain.games.mummys_tomb.events import cards, course, explorers, mummy
from domain.games.mummys_tomb.state import State
from domain.kernel.telling.teller import SeenEvent, SeenMove

E = TypeVar("E")

Move = SeenMove[State, Pack]
Seen = SeenEvent[State, Pack]

UPSHOTS = (
    cards.DecoyWon,
    cards.DiscoveriesLost,
    cards.DiscoveryTaken,
    cards.EncountersDiscarded,
    explorers.AttributeChanged,
    explorers.Delayed,
    explorers.Died,
    explorers.Freed,
    explorers.Held,
    explorers.LivesLost,
    explorers.PlacesTraded,
)
"""What can come of a roll, or of the Mummy's attack."""

BOOKKEEPING = frozenset(
    {
        cards.DeckRenewed,
        cards.DiscardsShuffled,
        cards.TrailTrimmed,
        course.CharacterDealt,
        course.RaceBegan,
        course.TurnBegan,
    }
)

_AFTER_A_ROLL = (*UPSHOTS, explorers.Moved, explorers.SpaceDrawn, explorers.DieRolled, cards.MovementReturned)
_AFTER_THE_MUMMY = (mummy.MummyAttacked, explorers.LivesLost, explorers.Died, cards.DiscoveriesLost)
_GATHERS: dict[type, tuple[type, ...]] = {
    cards.CardSwapped: (cards.CardSwapped,),
    cards.CardsTurnedUp: (cards.CardCashed, cards.EncounterLaid, cards.MovementPlayed),
    cards.DangerAvoided: UPSHOTS,
    cards.MapConsulted: _AFTER_A_ROLL,
    cards.MovementPlayed: (explorers.Moved,),
    explorers.ContestRolled: (*_AFTER_A_ROLL, cards.TopCardDiscarded),
    explorers.DieRolled: _AFTER_A_ROLL,
    explorers.SpaceDrawn: (*UPSHOTS, explorers.Moved),
    explorers.TestsRolled: _AFTER_A_ROLL,
    mummy.BidSealed: (mummy.BidsOpened,),
    mummy.MummyMoved: _AFTER_THE_MUMMY,
    mummy.MummyRolled: (mummy.MummyMoved, *_AFTER_THE_MUMMY),
    **dict.fromkeys(UPSHOTS, UPSHOTS),
}


class Cause(Struct, frozen=True):
    """With table dice, or after a choice, its first event may follow from an earlier move."""

    move: Move
    events: list[Seen]

    @property
    def before(self) -> State:
        return self.events[0].before

    @property
    def after(self) -> State:
        return self.events[-1].after

    def all(self, kind: type[E]) -> list[E]:
        return [seen.event for seen in self.events if isinstance(seen.event, kind)]

    def one(self, kind: type[E]) -> E | None:
        return next(iter(self.all(kind)), None)

    def is_own(self, seat: int) -> bool:
        """Whether the reader may be the one who sits there."""
        return self.move.voice.reader in (seat, None)


def causes_in(move: Move) -> Iterator[Cause]:
    run: list[Seen] = []
    for seen in move.events:
        is_told = type(seen.event) not in BOOKKEEPING
        if run and (seen.event.opens or (is_told and not isinstance(seen.event, _GATHERS.get(type(run[0].event), ())))):
            yield Cause(move, run)
            run = []
        if is_told:
            run.append(seen)
    if run:
        yield Cause(move, run)
