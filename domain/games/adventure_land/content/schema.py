"""A pack as the rules read it."""

from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from domain.games.adventure_land.land import FIELDS
from domain.kernel.bags import Bag


class Terrain(StrEnum):
    CITY = "city"
    MOUNTAIN = "mountain"
    FOREST = "forest"
    RIVER = "river"
    FOG = "fog"


TILES = {Terrain.CITY: "companion", Terrain.MOUNTAIN: "sword", Terrain.FOREST: "herb", Terrain.RIVER: "gold"}
"""What appears on each terrain."""
TILE_ICONS = {
    Terrain.CITY: "meeple",
    Terrain.MOUNTAIN: "broadsword",
    Terrain.FOREST: "herbs-bundle",
    Terrain.RIVER: "two-coins",
    Terrain.FOG: "fog",
}

CITY_COLOURS = ("yellow", "green", "blue", "gray", "red")
CAPITAL = "red"
BESIEGED = ("blue", CAPITAL)
"""The cities that the creatures of the uprising march on."""


class City(Struct, frozen=True):
    colour: str
    name: str
    fields: tuple[str, ...]


class Card(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    strength: int
    """A sword's bonus, what a herb adds, or what it takes to defeat a creature."""
    copies: int = 1
    icon: str | None = None
    flavour: str = ""


class CreatureCard(Card, frozen=True, kw_only=True):
    points: int
    super: bool = False


class Pack(Struct, frozen=True, dict=True):
    id: str
    name: str
    terrains: tuple[Terrain, ...]
    """Of each field, in reading order."""
    river: tuple[str, ...]
    """Its fields, from the left edge on."""
    cities: tuple[City, ...]
    """In the order of their colours."""
    swords: tuple[Card, ...]
    herbs: tuple[Card, ...]
    creatures: tuple[CreatureCard, ...]

    @cached_property
    def terrain(self) -> dict[str, Terrain]:
        return dict(zip(FIELDS, self.terrains, strict=True))

    @cached_property
    def fields(self) -> dict[Terrain, tuple[str, ...]]:
        return {kind: tuple(field for field in FIELDS if self.terrain[field] is kind) for kind in Terrain}

    @cached_property
    def city(self) -> dict[str, City]:
        return {city.colour: city for city in self.cities}

    @cached_property
    def colour_at(self) -> dict[str, str]:
        """Of the city that a field is in."""
        return {field: city.colour for city in self.cities for field in city.fields}

    @cached_property
    def capital(self) -> frozenset[str]:
        return frozenset(self.city[CAPITAL].fields)

    @cached_property
    def besieged(self) -> tuple[str, ...]:
        return tuple(field for colour in BESIEGED for field in self.city[colour].fields)

    @cached_property
    def cards(self) -> dict[str, Card]:
        return {card.id: card for card in (*self.swords, *self.herbs, *self.creatures)}

    @cached_property
    def strength(self) -> dict[str, int]:
        return {card.id: card.strength for card in self.cards.values()}

    @cached_property
    def points(self) -> dict[str, int]:
        return {card.id: card.points for card in self.creatures}

    @cached_property
    def all_swords(self) -> Bag:
        return _bag(self.swords)

    @cached_property
    def all_herbs(self) -> Bag:
        return _bag(self.herbs)

    def all_creatures(self, *, supers: bool) -> Bag:
        return _bag(tuple(card for card in self.creatures if card.super == supers))

    def name_of(self, card: str) -> str:
        return self.cards[card].name


def _bag(cards: tuple[Card, ...]) -> Bag:
    return tuple(sorted(card.id for card in cards for _ in range(card.copies)))
