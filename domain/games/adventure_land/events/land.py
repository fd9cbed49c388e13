"""What appears in the land, what moves across it, and what is picked up."""

from typing import Self

from msgspec.structs import replace

from domain.games.adventure_land.content.schema import TILES, Pack, Terrain
from domain.games.adventure_land.events.base import (
    Fact,
    Fortune,
    adventurers_with,
    adventurers_without,
    party_name,
    players_with,
    with_gold,
)
from domain.games.adventure_land.land import place_name
from domain.games.adventure_land.state import Creature, State, Trail
from domain.kernel.bags import minus, plus
from domain.kernel.seats import COLOURS
from domain.kernel.words import capital


class TerrainTurned(Fortune, frozen=True):
    terrain: Terrain

    def evolve(self, state: State) -> State:
        tiles = state.tiles if self.terrain is Terrain.FOG else plus(state.tiles, *self.outcomes)
        deck = minus(state.deck, *self.outcomes)
        return replace(state, deck=deck, tiles=tiles, turned=state.turned + self.outcomes, idle=0)

    def sentence(self, state: State, pack: Pack) -> str:
        if self.terrain is Terrain.FOG:
            return f"Terrain card {self.outcomes[0]}: the fog stirs."
        article = "" if self.terrain is Terrain.RIVER else "a "
        return f"Terrain card {self.outcomes[0]}: {article}{TILES[self.terrain]} appears."


class CreatureAppeared(Fortune, frozen=True):
    field: str

    def evolve(self, state: State) -> State:
        creatures = (*state.creatures, Creature(self.field, self.outcomes[0]))
        return replace(state, creatures=creatures, lurking=minus(state.lurking, *self.outcomes))

    def sentence(self, state: State, pack: Pack) -> str:
        card = pack.cards[self.outcomes[0]]
        return f"The {card.name} (strength {card.strength}) rises on {self.field}."


class SpriteSwam(Fact, frozen=True):
    field: str

    def evolve(self, state: State) -> State:
        return replace(state, sprite=self.field)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"The water sprite swims to {self.field}."


class SweptAway(Fact, frozen=True):
    party: tuple[str, ...]

    def evolve(self, state: State) -> State:
        return replace(state, adventurers=adventurers_without(state, self.party))

    def sentence(self, state: State, pack: Pack) -> str:
        party = state.party(self.party)
        return f"The water sprite drags under {party_name(party)} on {party[0].place}."


class Moved(Fact, frozen=True):
    seat: int
    party: tuple[str, ...]
    origin: str
    field: str

    def evolve(self, state: State) -> State:
        return replace(
            state,
            adventurers=adventurers_with(state, self.party, place=self.field),
            moves_left=state.moves_left - 1,
            idle=0,
            trails=(*state.trails, Trail(self.seat, self.origin, self.field)),
        )

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{capital(party_name(state.party(self.party)))} moves from {place_name(self.origin)} to {self.field}."


class CompanionJoined(Fact, frozen=True):
    adventurer: str
    field: str

    def evolve(self, state: State) -> State:
        companions = state.adventurer(self.adventurer).companions + 1
        adventurers = adventurers_with(state, (self.adventurer,), companions=companions)
        return replace(state, adventurers=adventurers, tiles=minus(state.tiles, self.field))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"A companion joins {COLOURS[state.adventurer(self.adventurer).seat]}’s adventurer on {self.field}."


class CompanionLost(Fact, frozen=True):
    field: str

    def evolve(self, state: State) -> State:
        return replace(state, tiles=minus(state.tiles, self.field))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"The companion on {self.field} is lost in the fog."


class GoldTaken(Fact, frozen=True):
    adventurer: str
    field: str
    carried: bool = False

    def evolve(self, state: State) -> State:
        return replace(with_gold(state, self.adventurer, 1, carried=self.carried), tiles=minus(state.tiles, self.field))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{COLOURS[state.adventurer(self.adventurer).seat]} takes the gold on {self.field}."


class TileTaken(Fortune, frozen=True):
    """A sword or a herb, which only its finder sees."""

    seat: int
    field: str
    terrain: Terrain

    def evolve(self, state: State) -> State:
        player, tiles = state.players[self.seat], minus(state.tiles, self.field)
        if self.terrain is Terrain.MOUNTAIN:
            players = players_with(state, self.seat, swords=plus(player.swords, *self.outcomes))
            return replace(state, players=players, tiles=tiles, swords=minus(state.swords, *self.outcomes))
        players = players_with(state, self.seat, herbs=plus(player.herbs, *self.outcomes))
        return replace(state, players=players, tiles=tiles, herbs=minus(state.herbs, *self.outcomes))

    def sentence(self, state: State, pack: Pack) -> str:
        which = "".join(f": {pack.name_of(card)} (+{pack.strength[card]})" for card in self.outcomes)
        return f"{COLOURS[self.seat]} takes the {TILES[self.terrain]} on {self.field}{which}."

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, outcomes=())
