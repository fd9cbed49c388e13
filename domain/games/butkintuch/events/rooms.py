"""Walking, laying tiles, and the hazards in new rooms."""

from msgspec.structs import replace

from domain.games.butkintuch.content.schema import Pack
from domain.games.butkintuch.events.base import Fact, Fortune, who, with_seat, with_turn
from domain.games.butkintuch.layout import SIDES, Room, cell_name, place_name, side_names
from domain.games.butkintuch.state import Digging, Mishap, State
from domain.kernel.bags import minus, plus
from domain.kernel.words import count, listed


class Walked(Fact, frozen=True):
    seat: int
    place: int
    steps: int

    def evolve(self, state: State) -> State:
        return with_turn(with_seat(state, self.seat, place=self.place), steps=state.turn.steps - self.steps)

    def sentence(self, state: State, pack: Pack) -> str:
        way = f"{count(self.steps, 'step')} to {place_name(state.layout, self.place)}"
        return f"{who(state, pack, self.seat)} walks {way}."


class DoorwayChosen(Fact, frozen=True):
    seat: int
    cell: int
    entered: int

    def evolve(self, state: State) -> State:
        return with_turn(state, steps=0, digging=Digging(self.cell, self.entered))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} looks into {cell_name(self.cell)} from the {SIDES[self.entered]}."


class TileDrawn(Fortune, frozen=True):
    def evolve(self, state: State) -> State:
        assert state.turn.digging is not None
        state = with_turn(state, digging=replace(state.turn.digging, tile=self.outcomes[0]))
        return replace(state, tiles=minus(state.tiles, *self.outcomes))

    def sentence(self, state: State, pack: Pack) -> str:
        tile = pack.tile[self.outcomes[0]]
        return f"The tile is {tile.name} ({tile.shape}, {tile.symbol})."


class TileSetAside(Fact, frozen=True):
    tile: str

    def evolve(self, state: State) -> State:
        assert state.turn.digging is not None
        state = with_turn(state, digging=replace(state.turn.digging, tile=None))
        return replace(state, spent_tiles=plus(state.spent_tiles, self.tile))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{pack.name_of(self.tile)} would cut off the way on however it lay, so it is set aside."


class TileLaid(Fact, frozen=True):
    seat: int
    room: Room

    def evolve(self, state: State) -> State:
        state = with_turn(with_seat(state, self.seat, place=self.room.cell, mishap=None), digging=None)
        return replace(state, layout=state.layout.with_room(self.room))

    def sentence(self, state: State, pack: Pack) -> str:
        lie = f"at {cell_name(self.room.cell)}, open to the {listed(side_names(self.room.hallways))}"
        return f"{who(state, pack, self.seat)} lays it {lie}, and steps in."


class TilesRanOut(Fact, frozen=True):
    def evolve(self, state: State) -> State:
        return replace(with_turn(state, digging=None), layout=replace(state.layout, opened=True))

    def sentence(self, state: State, pack: Pack) -> str:
        return "The tiles have run out. The stairs and the treasure chamber open to all their neighbours."


class HazardsShuffled(Fact, frozen=True):
    def evolve(self, state: State) -> State:
        return replace(state, hazards=plus(state.hazards, *state.spent_hazards), spent_hazards=())

    def sentence(self, state: State, pack: Pack) -> str:
        return "The hazards are shuffled into a new deck."


class HazardMet(Fortune, frozen=True):
    seat: int

    def evolve(self, state: State) -> State:
        (card,) = self.outcomes
        state = with_seat(state, self.seat, mishap=Mishap(card))
        return replace(state, hazards=minus(state.hazards, card), spent_hazards=plus(state.spent_hazards, card))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} meets a hazard: {pack.name_of(self.outcomes[0])}."


class RolledToEscape(Fortune, frozen=True):
    seat: int
    hazard: str
    escaped: bool

    def evolve(self, state: State) -> State:
        return with_seat(state, self.seat, mishap=Mishap(self.hazard, int(self.outcomes[0])))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} rolls {self.outcomes[0]}, and {'escapes' if self.escaped else 'fails'}."


class CavedIn(Fact, frozen=True):
    cell: int

    def evolve(self, state: State) -> State:
        return replace(state, layout=replace(state.layout, caved_in=(*state.layout.caved_in, self.cell)))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{cell_name(self.cell)} caves in."
