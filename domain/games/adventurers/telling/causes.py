"""Gathers a move's events by their cause: an action with its roll and results, the wall cards, the boulder's roll."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from domain.games.adventurers.content.schema import Pack
from domain.games.adventurers.events import actions, perils, turns
from domain.games.adventurers.state import State
from domain.kernel.event import Event
from domain.kernel.telling.teller import SeenEvent, SeenMove
from domain.kernel.telling.voice import Person
from domain.kernel.words import count, listed

E = TypeVar("E")

_NAMED_AT_MOST = 2

_RESULTS: dict[type[Any], tuple[type[Any], ...]] = {
    actions.Moved: (actions.TileTried, actions.BridgeTested, actions.Escaped, perils.Eliminated),
    actions.TileTried: (perils.Eliminated,),
    actions.BridgeShaken: (actions.BridgeTested, perils.Eliminated),
    actions.BridgeTested: (perils.Eliminated,),
    actions.BankRolled: (actions.Moved, perils.Eliminated),
    actions.LockRolled: (actions.AlcoveOpened,),
    actions.TreasureDiscarded: (actions.TreasureDiscarded, turns.LoadChanged),
    turns.AbilityUsed: (actions.TileRead, actions.AlcoveOpened, actions.Moved, perils.Eliminated, turns.LoadChanged),
    turns.LoadKept: (turns.LoadChanged,),
    perils.WallCardsDrawn: (perils.WallsMoved, perils.Pushed, perils.Eliminated),
    perils.BoulderRolled: (perils.Eliminated,),
    perils.ExitSealed: (perils.Eliminated,),
}
"""By the event that begins a cause. With table dice a roll is a move of its own, and so may begin one."""

_ALONE = (
    *(turns.TempleOpened, turns.AdventurersDealt, turns.AdventurerEntered, turns.ReplacementHeldBack),
    *(turns.ActionsRolled, turns.ActionsEnded, turns.CasketsOpened, turns.GameEnded, perils.SunOpened),
    *(actions.TreasureFound, actions.GlyphDeciphered, actions.CluePutBack, actions.LavaUnmasked),
)

TOLD: frozenset[type[Any]] = frozenset(_ALONE).union(_RESULTS, *_RESULTS.values())
BOOKKEEPING: frozenset[type[Any]] = frozenset(
    (turns.RaceBegan, turns.TurnBegan, turns.ActionsBegan, turns.HaulShown, turns.HaulCounted, perils.TempleStirred)
)


class Cause(Struct, frozen=True):
    move: SeenMove[State, Pack]
    seen: list[SeenEvent[State, Pack]]

    @property
    def first(self) -> Event[State, Pack]:
        return self.seen[0].event

    @property
    def before(self) -> State:
        return self.seen[0].before

    @property
    def after(self) -> State:
        return self.seen[-1].after

    @property
    def pack(self) -> Pack:
        return self.move.pack

    @property
    def reader(self) -> int | None:
        return self.move.voice.reader

    @property
    def was_chosen(self) -> bool:
        """Whether a seat made the move for this, rather than that it followed by the rules."""
        return self.move.seat is not None and self.seen[0] is self.move.events[0]

    def all_of(self, kind: type[E]) -> list[E]:
        return [one.event for one in self.seen if isinstance(one.event, kind)]

    def who(self, seat: int) -> Person:
        """The adventurer that the seat had then, and not one who has taken their place since."""
        return self.move.voice.who(seat, self.before)

    def named(self, seats: Sequence[int]) -> str:
        """The reader first, and a crowd by its number."""
        people = [str(self.who(seat)) for seat in sorted(seats, key=lambda seat: seat != self.reader)]
        return listed(people if len(people) <= _NAMED_AT_MOST else (people[0], count(len(people) - 1, "other")))


def causes(move: SeenMove[State, Pack]) -> Iterator[Cause]:
    gathered: list[SeenEvent[State, Pack]] = []
    for seen in move.events:
        if gathered and not _follows(gathered[0].event, seen.event):
            yield Cause(move, gathered)
            gathered = []
        if type(seen.event) in TOLD:
            gathered.append(seen)
    if gathered:
        yield Cause(move, gathered)


def _follows(first: Event[State, Pack], event: Event[State, Pack]) -> bool:
    if isinstance(event, turns.LoadChanged) and event.seat != getattr(first, "seat", None):
        return False
    return type(event) in _RESULTS.get(type(first), ())
