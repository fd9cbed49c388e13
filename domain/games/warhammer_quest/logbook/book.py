"""What a logbook holds: its entries as they were written, and the table of the quest in hand.

An entry says what changed, and names heroes by seat, so that an amendment carries through to all that follows it.
"""

from enum import StrEnum

from msgspec import Struct

from domain.games.warhammer_quest.content.effects import ActionKind
from domain.games.warhammer_quest.content.schema import GearType

CAMPAIGN_QUESTS = 5
MOST_QUESTS = 12
MOST_COUNT = 99


class Record(Struct, frozen=True, omit_defaults=True):
    pass


class Item(Record, frozen=True):
    """A gear card."""

    name: str
    type: GearType
    legendary: bool = False


class Member(Record, frozen=True):
    name: str
    health: int | None = None
    advanced: tuple[ActionKind, ...] = ()
    gear: tuple[Item, ...] = ()
    capacity: int = 1


class Pool(Record, frozen=True):
    nemeses: tuple[str, ...] = ()
    dungeon: tuple[str, ...] = ()
    fortunes: int = 0


class Gain(Record, frozen=True):
    """What a quest, with its reward or penalty, did to one hero."""

    found: tuple[Item, ...] = ()
    lost: tuple[str, ...] = ()
    trained: tuple[ActionKind, ...] = ()
    capacity: int = 0


class Place(StrEnum):
    TRAINER = "trainer"
    BLACKSMITH = "blacksmith"
    ARENA = "arena"


class Errand(Record, frozen=True):
    """One settlement action."""

    place: Place
    trained: ActionKind | None = None
    bought: Item | None = None
    instead_of: str | None = None


class Gift(Record, frozen=True):
    giver: int
    card: str
    taker: int
    instead_of: str | None = None


class HouseRule(Record, frozen=True):
    text: str
    allows: tuple[str, ...] = ()
    """The codes of the breaches that it was written for."""


class Muster(Record, frozen=True, tag="party", tag_field="kind"):
    """The party as the logbook found it."""

    heroes: tuple[Member, ...]
    quest: int = 1
    quests: int = CAMPAIGN_QUESTS
    pool: Pool = Pool()
    house_rule: HouseRule | None = None


class Report(Record, frozen=True, tag="quest", tag_field="kind"):
    quest: int
    won: bool
    gains: tuple[Gain, ...]
    """By seat."""
    name: str = ""
    date: str = ""
    spoils: str = ""
    """The reward or the penalty, in the players' words."""
    notes: str = ""
    pooled: Pool = Pool()
    unpooled: Pool = Pool()
    house_rule: HouseRule | None = None


class Settlement(Record, frozen=True, tag="settlement", tag_field="kind"):
    quest: int
    errands: tuple[tuple[Errand, ...], ...]
    """By seat."""
    gifts: tuple[Gift, ...] = ()
    notes: str = ""
    house_rule: HouseRule | None = None


Entry = Muster | Report | Settlement


class Counter(StrEnum):
    WOUNDS = "wounds"
    PERIL = "peril"
    PROGRESS = "progress"
    ROUND = "round"


class PlayArea(Record, frozen=True):
    """What lies before one hero."""

    wounds: int = 0
    health: int | None = None
    """Set where gear has changed it for this quest."""
    engaged: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    exhausted: tuple[ActionKind, ...] = ()
    tokens: tuple[ActionKind, ...] = ()
    """The action card that each success token lies on."""
    gain: Gain = Gain()
    """The gear found and given up so far, which the quest's entry starts from."""


class Layout(Record, frozen=True):
    """The table during a quest: enough to pack it away and set it up again."""

    areas: tuple[PlayArea, ...] = ()
    name: str = ""
    round: int = 1
    leader: int = 0
    peril: int = 0
    location: str = ""
    exploration: int | None = None
    progress: int = 0
    shadows: tuple[str, ...] = ()
    facedown: int = 0
    notes: str = ""


class Logbook(Record, frozen=True):
    entries: tuple[Entry, ...] = ()
    """The muster, and then quests and settlements by turns."""
    amended: tuple[int, ...] = ()
    """The place of an entry, once for each amendment."""
    layout: Layout = Layout()
    seen: tuple[tuple[str, str], ...] = ()
    """Each name that was noted on a table, after what it named, so that it can be completed in later quests."""

    @property
    def muster(self) -> Muster:
        first = self.entries[0]
        assert isinstance(first, Muster)
        return first

    @property
    def reports(self) -> list[Report]:
        return [entry for entry in self.entries if isinstance(entry, Report)]


def same(name: str, other: str) -> bool:
    return name.casefold() == other.casefold()
