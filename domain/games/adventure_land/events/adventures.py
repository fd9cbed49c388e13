"""What happens in one adventure alone: keys and the hiding place, marching creatures, and the king."""

from typing import ClassVar, Self

from msgspec.structs import replace

from domain.games.adventure_land.content.schema import CITY_COLOURS, Pack
from domain.games.adventure_land.events.base import (
    Fact,
    Fortune,
    adventurers_with,
    adventurers_without,
    foe_name,
    party_name,
    players_with,
)
from domain.games.adventure_land.state import Creature, State
from domain.kernel.bags import Bag
from domain.kernel.seats import COLOURS
from domain.kernel.words import capital


class KeyGained(Fact, frozen=True):
    seat: int
    colour: str
    price: int = 0

    def evolve(self, state: State) -> State:
        player = state.players[self.seat]
        keys = tuple(colour for colour in CITY_COLOURS if colour in (*player.keys, self.colour))
        return replace(state, players=players_with(state, self.seat, keys=keys, gold=player.gold - self.price), idle=0)

    def sentence(self, state: State, pack: Pack) -> str:
        if self.price:
            return f"{COLOURS[self.seat]} buys the {self.colour} key for {self.price} gold."
        return f"{COLOURS[self.seat]} earns the {self.colour} key in {pack.city[self.colour].name}."


def _look_in_words(seat: int, field: str | None) -> str:
    return f"{COLOURS[seat]} looks at the princess’s hiding place{f': it is {field}' if field else ''}."


class HideoutDrawn(Fortune, frozen=True):
    """The first look, which settles where she has been all along."""

    seat: int

    def evolve(self, state: State) -> State:
        return replace(state, hideout=self.outcomes[0], players=players_with(state, self.seat, has_looked=True))

    def sentence(self, state: State, pack: Pack) -> str:
        return _look_in_words(self.seat, next(iter(self.outcomes), None))

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, outcomes=())


class HideoutSeen(Fact, frozen=True):
    reveals: ClassVar = True
    seat: int
    field: str | None

    def evolve(self, state: State) -> State:
        return replace(state, players=players_with(state, self.seat, has_looked=True))

    def sentence(self, state: State, pack: Pack) -> str:
        return _look_in_words(self.seat, self.field)

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, field=None)


class HideoutOpened(Fact, frozen=True):
    reveals: ClassVar = True
    seat: int
    field: str

    def evolve(self, state: State) -> State:
        return replace(state, hideout_open=True)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{COLOURS[self.seat]} calls out the giant: the princess is held on {self.field}."


class Trampled(Fact, frozen=True):
    party: tuple[str, ...]

    def evolve(self, state: State) -> State:
        return replace(state, adventurers=adventurers_without(state, self.party))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{capital(party_name(state.party(self.party)))} stands in the giant’s way, and is lost."


class CreatureMarched(Fact, frozen=True):
    origin: str
    field: str

    def evolve(self, state: State) -> State:
        creatures = [Creature(self.field, one.card) if one.field == self.origin else one for one in state.creatures]
        return replace(state, creatures=tuple(creatures))

    def sentence(self, state: State, pack: Pack) -> str:
        who, city = capital(foe_name(pack, state.creature_on(self.origin))), pack.city[pack.colour_at[self.field]]
        return f"{who} marches from {self.origin} to {self.field}, in {city.name}."


class LandFilled(Fact, frozen=True):
    tiles: Bag

    def evolve(self, state: State) -> State:
        return replace(state, tiles=self.tiles)

    def sentence(self, state: State, pack: Pack) -> str:
        return "Every city, mountain, forest and river field is filled."


class KingCaptured(Fact, frozen=True):
    field: str

    def evolve(self, state: State) -> State:
        return replace(state, king=self.field)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{capital(foe_name(pack, state.creature_on(self.field)))} on {self.field} seizes the king."


class KingFreed(Fact, frozen=True):
    seat: int
    points: int

    def evolve(self, state: State) -> State:
        rescues = state.players[self.seat].rescues + 1
        return replace(state, king=None, players=players_with(state, self.seat, rescues=rescues))

    def sentence(self, state: State, pack: Pack) -> str:
        for_good = "" if state.creatures else " for good"
        return f"{COLOURS[self.seat]} frees the king{for_good}, and gains {self.points} points."


class DrivenOut(Fact, frozen=True):
    adventurer: str
    field: str

    def evolve(self, state: State) -> State:
        return replace(state, adventurers=adventurers_with(state, (self.adventurer,), place=self.field))

    def sentence(self, state: State, pack: Pack) -> str:
        who = capital(party_name(state.party((self.adventurer,))))
        return f"{who} is driven out of the capital, to {self.field}."
