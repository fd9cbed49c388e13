"""The course of a game: its start, rounds, turns and end."""

from typing import ClassVar

from msgspec.structs import replace

from domain.games.mummys_tomb.content.pyramid import space_name
from domain.games.mummys_tomb.content.schema import Pack, Scores
from domain.games.mummys_tomb.events.base import Fact, Fortune, who, with_explorer
from domain.games.mummys_tomb.state import Explorer, Order, State
from domain.kernel.bags import Bag
from domain.kernel.event import Span
from domain.kernel.seats import COLOURS
from domain.kernel.words import count, listed


class TombOpened(Fact, frozen=True):
    seats: int
    rounds: int
    lives: int
    leaves: int
    deck: Bag
    encounter_deck: Bag = ()

    def evolve(self, state: State) -> State:
        explorers = (Explorer(lives=self.lives, leaves=self.leaves),) * self.seats
        return State(explorers, self.rounds, deck=self.deck, encounter_deck=self.encounter_deck)

    def sentence(self, state: State, pack: Pack) -> str:
        supplies = f"{count(self.lives, 'life')} and {count(self.leaves, 'tana leaf')}"
        return f"The tomb stands open for {self.rounds} rounds. An explorer starts with {supplies}."


class CharacterDealt(Fortune, frozen=True):
    seat: int

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{COLOURS[self.seat]} is dealt {pack.character[self.outcomes[0]].name}."


class ExplorerEntered(Fact, frozen=True):
    seat: int
    character: str
    scores: Scores
    space: str

    def evolve(self, state: State) -> State:
        return with_explorer(state, self.seat, character=self.character, scores=self.scores, space=self.space)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{pack.character[self.character].name} enters the pyramid at {space_name(self.space)}."


class LeadRolled(Fortune, frozen=True):
    seats: tuple[int, ...]

    def sentence(self, state: State, pack: Pack) -> str:
        rolls = (f"{who(state, pack, seat)} rolls {face}" for seat, face in zip(self.seats, self.outcomes, strict=True))
        return f"For the first turn, {listed(rolls)}."


class RaceBegan(Fact, frozen=True):
    opens: ClassVar = Span.CHAPTER

    first: int

    def evolve(self, state: State) -> State:
        return replace(state, first=self.first)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.first)} {'sets out alone' if state.solo else 'will go first'}."

    def heading(self, state: State, pack: Pack) -> str:
        return "The search for the Elixir"


class RoundBegan(Fact, frozen=True):
    opens: ClassVar = Span.ROUND

    number: int

    def evolve(self, state: State) -> State:
        return replace(state, round=self.number, turn=None, roll_open=False)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"Round {self.number}{', the last' if self.number == state.rounds else ''}."


class TurnBegan(Fact, frozen=True):
    opens: ClassVar = Span.TURN

    seat: int

    def evolve(self, state: State) -> State:
        state = replace(state, way_back=None, map_tried=False, just_found=None, roll_open=False)
        return replace(state, turn=self.seat, facing=self.seat)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)}’s turn."


class OrderGiven(Fact, frozen=True):
    seat: int
    order: Order

    def evolve(self, state: State) -> State:
        return with_explorer(state, self.seat, orders=tuple(sorted((*state.explorers[self.seat].orders, self.order))))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} will pass on rivals’ {self.order} until further notice."


class OrderLifted(Fact, frozen=True):
    seat: int
    order: Order

    def evolve(self, state: State) -> State:
        orders = tuple(order for order in state.explorers[self.seat].orders if order is not self.order)
        return with_explorer(state, self.seat, orders=orders)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} wants to be asked about rivals’ {self.order} again."


class GameEnded(Fact, frozen=True):
    winners: tuple[int, ...]

    def evolve(self, state: State) -> State:
        return replace(state, winners=self.winners, turn=None)

    def sentence(self, state: State, pack: Pack) -> str:
        if self.winners:
            return f"{who(state, pack, self.winners[0])} finds the Elixir of Life, and wins."
        if state.living():
            return "The sand closes over the tomb, with the Elixir still inside."
        return "Nobody is left alive. The tomb keeps its Elixir."
