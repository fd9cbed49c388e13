"""Gathers a move's events by their cause, and says what a cause did to somebody's health and sanity."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec import Struct

from domain.games.butkintuch.content.schema import Pack
from domain.games.butkintuch.content.wording import signed
from domain.games.butkintuch.events import harm, items, rooms, trades, turns
from domain.games.butkintuch.state import State
from domain.kernel.telling.beats import Feat, Motion, Weight
from domain.kernel.telling.teller import SeenEvent, SeenMove
from domain.kernel.telling.voice import Person
from domain.kernel.words import listed

E = TypeVar("E")
Move = SeenMove[State, Pack]

BOOKKEEPING = frozenset({turns.RoundStarted, turns.TurnStarted, turns.FlightBegan, rooms.HazardsShuffled})

# With table dice, any of these may also be the first event of a move.
CONSEQUENCES = (
    harm.Died,
    harm.WentInsane,
    harm.CameToSenses,
    harm.TreasureDropped,
    items.ItemFound,
    items.NothingFound,
    items.CurseBound,
    rooms.DoorwayChosen,
    rooms.TileSetAside,
    rooms.TileLaid,
    rooms.HazardMet,
    rooms.RolledToEscape,
    trades.CardHandedOver,
    turns.DescentBegan,
)


class Cause(Struct, frozen=True):
    """An event, and those that followed from it."""

    move: Move
    seen: list[SeenEvent[State, Pack]]

    @property
    def before(self) -> State:
        return self.seen[0].before

    @property
    def after(self) -> State:
        return self.seen[-1].after

    def every(self, kind: type[E]) -> list[E]:
        return [one.event for one in self.seen if isinstance(one.event, kind)]

    def find(self, kind: type[E]) -> E | None:
        return next(iter(self.every(kind)), None)


def causes_in(move: Move) -> Iterator[Cause]:
    gathered: list[SeenEvent[State, Pack]] = []
    for seen in move.events:
        if type(seen.event) in BOOKKEEPING:
            continue
        if gathered and not _follows(seen.event, gathered[-1].event):
            yield Cause(move, gathered)
            gathered = []
        gathered.append(seen)
    if gathered:
        yield Cause(move, gathered)


def _follows(event: object, last: object) -> bool:
    match event:
        case harm.ConditionChanged():
            return event.curse is None
        case rooms.TileDrawn():
            return isinstance(last, rooms.DoorwayChosen)
        case turns.RolledForFirst():
            return isinstance(last, turns.RolledForFirst)
    return isinstance(event, CONSEQUENCES)


def is_followed(move: Move, seat: int) -> bool:
    """Whether the reader wants this seat's small steps too. A player does not want a rival's."""
    return move.voice.reader in (None, seat)


def pawn_piece(seat: int) -> str:
    return f"pawn-{seat}"


class Toll(Struct, frozen=True):
    """What a cause did to the one whom it struck or healed."""

    changes: tuple[str, ...] = ()
    """To follow their name, such as `loses 2 health`."""
    fate: tuple[str, ...] = ()
    """Likewise `dies`, `goes insane` or `is sane again`, if any."""
    sequel: str = ""
    """A sentence on the treasure, after a space, if it fell."""
    weight: Weight = Weight.ROUTINE
    motions: tuple[Motion, ...] = ()
    feat: Feat | None = None


def toll_of(cause: Cause) -> Toll:
    if (change := cause.find(harm.ConditionChanged)) is None:
        return Toll()
    seat, one = change.seat, cause.move.who(change.seat)
    amounts = {what: by for what, by in (("health", change.health), ("sanity", change.sanity)) if by}
    motions = tuple(Motion("gain" if by > 0 else "harm", f"{what}-{seat}", signed(by)) for what, by in amounts.items())
    sequel = " The treasure falls." if cause.find(harm.TreasureDropped) else ""
    if cause.find(harm.Died):
        changes, fate, feat = _changes(one, {"health": change.health}), one.verb("die"), "died"
    elif cause.find(harm.WentInsane):
        changes, fate, feat = _changes(one, {"sanity": change.sanity}), f"{one.verb('go')} insane", "went insane"
    elif cause.find(harm.CameToSenses):
        changes, fate, feat = _changes(one, amounts), f"{one.verb('be')} sane again", "recovered from insanity"
    else:
        return Toll(_changes(one, amounts), weight=Weight.NOTABLE, motions=motions)
    return Toll(changes, (fate,), sequel, Weight.DECISIVE, motions, Feat(seat, feat))


def _changes(one: Person, amounts: dict[str, int]) -> tuple[str, ...]:
    gains = [f"{by} {what}" for what, by in amounts.items() if by > 0]
    losses = [f"{-by} {what}" for what, by in amounts.items() if by < 0]
    return tuple(f"{one.verb(verb)} {listed(parts)}" for verb, parts in (("regain", gains), ("lose", losses)) if parts)


def in_turn(deeds: list[str]) -> str:
    """As `listed`, with a comma where the last has an “and” of its own."""
    return f"{', '.join(deeds[:-1])}, and {deeds[-1]}" if deeds[1:] and " and " in deeds[-1] else listed(deeds)
