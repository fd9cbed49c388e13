"""The state of a game in the tomb."""

from enum import StrEnum

from msgspec import Struct

from domain.games.butkintuch.layout import Layout
from domain.kernel.bags import Bag

FULL_HEALTH = 15
FULL_SANITY = 10
BASE_DAMAGE = 1

UNSEEN = "?"
"""Stands for a card whose face a seat may not see."""

WATCHERS = -1


class Mishap(Struct, frozen=True, gc=False):
    hazard: str
    roll: int | None = None


class Archaeologist(Struct, frozen=True, gc=False):
    card: str
    place: int
    seen: tuple[Bag, ...]
    """What each seat, and last the watchers, have been shown of `hand` and can be sure is still there."""
    health: int = FULL_HEALTH
    sanity: int = FULL_SANITY
    hand: Bag = ()
    equipped: Bag = ()
    attackers: tuple[int, ...] = ()
    """Who has attacked them since their last turn."""
    mishap: Mishap | None = None
    """The hazard in the last room that they explored."""

    @property
    def cards(self) -> Bag:
        return self.equipped + self.hand


class Terms(StrEnum):
    GIFT = "give"
    SWAP = "swap"
    REQUEST = "ask"


class Offer(Struct, frozen=True, gc=False):
    """A trade that the seat in turn has proposed."""

    partner: int
    terms: Terms
    card: str | None = None
    returned: str | None = None


class Digging(Struct, frozen=True, gc=False):
    """The unexplored cell that the seat in turn is entering."""

    cell: int
    entered: int
    tile: str | None = None


class Turn(Struct, frozen=True, gc=False):
    seat: int = 0
    roll: int = 0
    steps: int = 0
    attacked: bool = False
    refused: tuple[Offer, ...] = ()
    offer: Offer | None = None
    digging: Digging | None = None


class Ending(StrEnum):
    ESCAPED = "escaped"
    ALL_DEAD = "all dead"
    ALL_INSANE = "all insane"
    NO_WAY = "no way"


class State(Struct, frozen=True, gc=False):
    layout: Layout = Layout()
    archaeologists: tuple[Archaeologist, ...] = ()
    tiles: Bag = ()
    items: Bag = ()
    hazards: Bag = ()
    spent_tiles: Bag = ()
    spent_items: Bag = ()
    spent_hazards: Bag = ()
    dropped: tuple[tuple[int, str], ...] = ()
    """Each item that lies in a room, after its place."""
    treasure: int | None = None
    """Where it lies, while nobody carries it."""
    carrier: int | None = None
    disturbed: bool = False
    """Whether anybody has ever taken the treasure."""
    first: int = 0
    round: int = 0
    turn: Turn = Turn()
    ending: Ending | None = None

    def company(self, seat: int) -> list[int]:
        """The other living seats on the same tile."""
        place = self.archaeologists[seat].place
        return [n for n, one in enumerate(self.archaeologists) if one.place == place and one.health and n != seat]

    def lying_at(self, place: int) -> list[str]:
        return [card for where, card in self.dropped if where == place]

    def may_claim(self, seat: int) -> bool:
        one = self.archaeologists[seat]
        return one.place == self.treasure and one.sanity > 0
