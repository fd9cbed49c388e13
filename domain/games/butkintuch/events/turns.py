"""The start of the game, its turns and its end."""

from typing import ClassVar

from msgspec.structs import replace

from domain.games.butkintuch.content.schema import Pack
from domain.games.butkintuch.events.base import Fact, Fortune, who, with_seat, with_turn
from domain.games.butkintuch.layout import Layout
from domain.games.butkintuch.state import Archaeologist, Ending, State, Turn
from domain.kernel.bags import Bag
from domain.kernel.event import Span
from domain.kernel.words import count, listed

LOSSES = {
    Ending.ALL_DEAD: "Nobody is left alive",
    Ending.ALL_INSANE: "All who live are insane, and no cure is left",
    Ending.NO_WAY: "No way to the treasure can be made with the tiles that are left",
}


class TombOpened(Fact, frozen=True):
    archaeologists: tuple[str, ...]
    layout: Layout
    tiles: Bag
    items: Bag
    hazards: Bag

    def evolve(self, state: State) -> State:
        seen = ((),) * (len(self.archaeologists) + 1)
        party = tuple(Archaeologist(card, self.layout.start, seen) for card in self.archaeologists)
        return State(self.layout, party, self.tiles, self.items, self.hazards, treasure=self.layout.chamber)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{listed(map(pack.name_of, self.archaeologists))} break the seal of the tomb."

    def seen_by(self, seat: int | None) -> "TombOpened":
        """Watchers are shown only the items that come into play."""
        return replace(self, items=())


class RolledForFirst(Fortune, frozen=True):
    seat: int

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} rolls {self.outcomes[0]} to go first."


class DescentBegan(Fact, frozen=True):
    opens: ClassVar = Span.CHAPTER
    first: int

    def evolve(self, state: State) -> State:
        return replace(state, first=self.first)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.first)} has the highest roll, and leads the way down."

    def heading(self, state: State, pack: Pack) -> str:
        return "The descent"


class FlightBegan(Fact, frozen=True):
    opens: ClassVar = Span.CHAPTER

    def evolve(self, state: State) -> State:
        return replace(state, disturbed=True)

    def sentence(self, state: State, pack: Pack) -> str:
        return "The race back to the start begins."

    def heading(self, state: State, pack: Pack) -> str:
        return "The flight"


class RoundStarted(Fact, frozen=True):
    opens: ClassVar = Span.ROUND
    number: int

    def evolve(self, state: State) -> State:
        return replace(state, round=self.number)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"Round {self.number}."


class TurnStarted(Fact, frozen=True):
    opens: ClassVar = Span.TURN
    seat: int

    def evolve(self, state: State) -> State:
        if state.archaeologists[state.turn.seat].attackers:
            state = with_seat(state, state.turn.seat, attackers=())
        return replace(state, turn=Turn(self.seat))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)}’s turn."


class RolledToMove(Fortune, frozen=True):
    seat: int
    steps: int

    def evolve(self, state: State) -> State:
        return with_turn(state, roll=int(self.outcomes[0]), steps=self.steps)

    def sentence(self, state: State, pack: Pack) -> str:
        changed = "" if str(self.steps) == self.outcomes[0] else f", which their cards make {count(self.steps, 'step')}"
        return f"{who(state, pack, self.seat)} rolls {self.outcomes[0]}{changed}."


class GameEnded(Fact, frozen=True):
    ending: Ending

    def evolve(self, state: State) -> State:
        return replace(state, ending=self.ending)

    def sentence(self, state: State, pack: Pack) -> str:
        if self.ending in LOSSES:
            return f"{LOSSES[self.ending]}. Everybody loses."
        return f"{who(state, pack, state.turn.seat)} carries the treasure out of the tomb, and wins."
