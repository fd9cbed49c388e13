"""One move while it is being told: the events that are left, and the words for whom they concern."""

from collections.abc import Callable, Collection, Iterator
from typing import Any, TypeVar

from domain.games.adventure_land.content.schema import Pack
from domain.games.adventure_land.events.turns import TurnStarted
from domain.games.adventure_land.state import Party, State
from domain.kernel.telling.beats import Beat, Weight
from domain.kernel.telling.teller import SeenEvent, SeenMove
from domain.kernel.words import count

E = TypeVar("E")

Seen = SeenEvent[State, Pack]


class Tale:
    def __init__(self, move: SeenMove[State, Pack]) -> None:
        self.move = move
        self.pack = move.pack
        self.who = move.who
        self.untold = list(move.events)

    def comes(self, *kinds: type[Any]) -> bool:
        return bool(self.untold) and isinstance(self.untold[0].event, kinds)

    def take(self, kind: type[E]) -> E | None:
        """The next event, if it is of this kind. The beat that takes it tells it."""
        if self.untold and isinstance(event := self.untold[0].event, kind):
            del self.untold[0]
            return event
        return None

    def this_turn(self) -> Iterator[Seen]:
        for seen in self.untold:
            if isinstance(seen.event, TurnStarted):
                return
            yield seen

    def weight(self, seats: Collection[int], own: Weight) -> Weight:
        """What befalls a rival weighs one step less than what befalls the reader."""
        reader = self.move.voice.reader
        return own if reader is None or reader in seats else Weight(own - 1)

    def name(self, party: Party) -> str:
        """Such as `your adventurer`. A troop is the reader's if they have anybody in it."""
        seats, reader = seats_of(party), self.move.voice.reader
        owner = self.who(reader if reader is not None and reader in seats else seats[0])
        return f"{owner.whose} {'troop' if len(party) > 1 else 'adventurer'}"

    def with_train(self, party: Party) -> str:
        companions = sum(one.companions for one in party)
        return self.name(party) + (f" with {count(companions, 'companion')}" if companions else "")

    def left_after(self, party: Party, after: State) -> str:
        """A sentence to follow a loss."""
        reader, seats = self.move.voice.reader, seats_of(party)
        seat = reader if reader is not None and reader in seats else seats[0]
        return f"{self.who(seat).does('have')} {sum(one.seat == seat for one in after.adventurers) or 'none'} left."


Telling = Callable[[Tale, Any, Seen], Iterator[Beat]]
"""Makes the beats that begin with one kind of event."""


def seats_of(party: Party) -> tuple[int, ...]:
    return tuple(one.seat for one in party)
