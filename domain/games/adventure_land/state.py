"""All that there is to know of a game at one moment."""

from enum import StrEnum

from msgspec import Struct

from domain.kernel.bags import Bag

HIDDEN = "?"
"""Stands for a sword or a herb that a seat may not see."""
MOVES_A_TURN = 2


class Player(Struct, frozen=True, gc=False, omit_defaults=True):
    swords: Bag = ()
    herbs: Bag = ()
    gold: int = 0
    keys: tuple[str, ...] = ()
    defeated: Bag = ()
    has_looked: bool = False
    """At the princess's hiding place."""
    rescues: int = 0
    """How often they have freed the king."""


class Adventurer(Struct, frozen=True, gc=False, omit_defaults=True):
    id: str
    seat: int
    place: str
    companions: int = 0
    gold: int = 0
    """What he carries, where gold travels."""


Party = tuple[Adventurer, ...]
"""Those who move or fight together, their leader first. Only in the uprising is it more than one."""


class Creature(Struct, frozen=True, gc=False):
    field: str
    card: str


class Fight(Struct, frozen=True, gc=False, omit_defaults=True):
    field: str
    foe: str | None
    """A creature's card. None is the giant."""
    strength: int
    party: tuple[str, ...]
    seats: tuple[int, ...]
    figures: int
    allies: int = 0
    """The points of the defeated creatures that fight along."""
    swords: tuple[int, ...] = ()
    """The bonus of each."""
    dice: tuple[int, ...] = ()
    herbs: tuple[int, ...] = ()
    gold: int = 0
    """Spent for a point each."""
    won: bool | None = None

    @property
    def total(self) -> int:
        return self.figures + self.allies + sum(self.swords) + sum(self.dice) + sum(self.herbs) + self.gold

    @property
    def gap(self) -> int:
        return self.strength - self.total


class Verdict(StrEnum):
    PRINCESS_RESCUED = "princess rescued"
    GIANT_WON = "giant won"
    GOOD = "good"
    VERY_GOOD = "very good"
    OUTSTANDING = "outstanding"
    OVERRUN = "overrun"
    KING_RESCUED = "king rescued"
    KING_LOST = "king lost"


class Ending(Struct, frozen=True, gc=False):
    verdict: Verdict
    winners: tuple[int, ...]


class Trail(Struct, frozen=True, gc=False):
    seat: int
    origin: str
    field: str


class State(Struct, frozen=True, gc=False, omit_defaults=True):
    adventure: str = ""
    players: tuple[Player, ...] = ()
    adventurers: tuple[Adventurer, ...] = ()
    """Those who are still in the game."""
    deck: Bag = ()
    """The terrain cards that nobody has turned over. A secret hiding place is still among them."""
    tiles: Bag = ()
    """The fields on which lies what their terrain brings. A sword or a herb is drawn only when it is taken."""
    creatures: tuple[Creature, ...] = ()
    lurking: Bag = ()
    """The creatures that have yet to appear."""
    swords: Bag = ()
    herbs: Bag = ()
    """Those that nobody has taken, on the board or beside it."""
    spent: Bag = ()
    sprite: str | None = None
    """None while it waits at the river's start."""

    round: int = 0
    active: int = 0
    moves_left: int = 0
    idle: int = 0
    """The turns begun since anything last happened."""
    turned: tuple[str, ...] = ()
    """This turn's terrain cards."""
    trails: tuple[Trail, ...] = ()
    """Each seat's moves since its turn last began."""
    fight: Fight | None = None
    """The one that is going on, else the last."""

    hideout: str | None = None
    """The princess's. It is drawn when somebody first looks."""
    hideout_open: bool = False
    king: str | None = None
    """The field of the creature that holds him."""
    ending: Ending | None = None

    @property
    def seats(self) -> int:
        return len(self.players)

    @property
    def fray(self) -> Fight:
        assert self.fight is not None
        return self.fight

    def adventurer(self, adventurer_id: str) -> Adventurer:
        return next(one for one in self.adventurers if one.id == adventurer_id)

    def party(self, ids: tuple[str, ...]) -> Party:
        return tuple(map(self.adventurer, ids))

    def standing_on(self, field: str) -> Party:
        """The active player's adventurer leads, else the next player's."""
        there = [one for one in self.adventurers if one.place == field]
        if len(there) > 1:
            there.sort(key=lambda one: (one.seat - self.active) % self.seats)
        return tuple(there)

    def creature_on(self, field: str) -> str | None:
        return next((creature.card for creature in self.creatures if creature.field == field), None)


def figures(party: Party) -> int:
    return sum(1 + one.companions for one in party)


def ids_of(party: Party) -> tuple[str, ...]:
    return tuple([one.id for one in party])
