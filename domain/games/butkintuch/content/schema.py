"""What a pack holds, once it has been read."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from domain.games.butkintuch.layout import ALL_SIDES, EAST, NORTH, SOUTH, Floor, Layout
from domain.kernel.bags import Bag


class Shape(StrEnum):
    DEAD_END = "dead end"
    STRAIGHT = "straight"
    CORNER = "corner"
    JUNCTION = "junction"
    CROSSING = "crossing"


HALLWAYS = {
    Shape.DEAD_END: NORTH,
    Shape.STRAIGHT: NORTH | SOUTH,
    Shape.CORNER: NORTH | EAST,
    Shape.JUNCTION: NORTH | EAST | SOUTH,
    Shape.CROSSING: ALL_SIDES,
}


class Symbol(StrEnum):
    ITEM = "item"
    HAZARD = "hazard"


class Kind(StrEnum):
    WEAPON = "weapon"
    BOOST = "boost"
    REMEDY = "remedy"
    CURSE = "curse"


class Card(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    icon: str | None = None
    flavour: str = ""
    copies: int = 1


class FloorCard(Card, frozen=True, kw_only=True):
    plan: Floor
    caved_in: tuple[int, ...] = ()


class Tile(Card, frozen=True, kw_only=True):
    shape: Shape
    symbol: Symbol


class Item(Card, frozen=True, kw_only=True):
    kind: Kind
    damage: int = 0
    """A weapon's own; what a boost or a curse adds."""
    range: int = 0
    steps: int = 0
    health: int = 0
    sanity: int = 0
    shared: bool = False
    """A remedy that can be used on somebody else."""
    bites_on: int = 0
    """The highest movement roll on which a curse changes health and sanity."""

    @property
    def cures(self) -> bool:
        return self.kind is Kind.REMEDY and self.sanity > 0


class Hazard(Card, frozen=True, kw_only=True):
    health: int = 0
    sanity: int = 0
    cave_in: bool = False
    escape: int = 0
    """The lowest roll that escapes it. With 0 it acts at once."""


class Pack(Struct, frozen=True, dict=True):
    name: str
    floors: tuple[FloorCard, ...]
    archaeologists: tuple[Card, ...]
    tiles: tuple[Tile, ...]
    items: tuple[Item, ...]
    hazards: tuple[Hazard, ...]

    @cached_property
    def cards(self) -> dict[str, Card]:
        return {card.id: card for card in (*self.floors, *self.archaeologists, *self.tiles, *self.items, *self.hazards)}

    @cached_property
    def tile(self) -> dict[str, Tile]:
        return {card.id: card for card in self.tiles}

    @cached_property
    def item(self) -> dict[str, Item]:
        return {card.id: card for card in self.items}

    @cached_property
    def hazard(self) -> dict[str, Hazard]:
        return {card.id: card for card in self.hazards}

    @cached_property
    def layout(self) -> Layout:
        caved_in = tuple(cell for floor in self.floors for cell in floor.caved_in)
        return Layout(tuple(floor.plan for floor in self.floors), caved_in)

    @cached_property
    def decks(self) -> tuple[Bag, Bag, Bag]:
        """The tiles, the items and the hazards."""
        return _deck(self.tiles), _deck(self.items), _deck(self.hazards)

    def name_of(self, card: str) -> str:
        return self.cards[card].name


def _deck(cards: Iterable[Card]) -> Bag:
    return tuple(sorted(card.id for card in cards for _ in range(card.copies)))
