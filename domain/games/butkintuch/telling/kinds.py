"""The kinds of thing that the beat of a cause tells."""

from collections.abc import Iterator

from domain.games.butkintuch.events import harm, items, rooms, trades
from domain.games.butkintuch.layout import floor_of
from domain.games.butkintuch.telling.causes import Cause
from domain.kernel.telling.kinds import BeatKind, Tag

KINDS = frozenset(
    (
        *(BeatKind.FALL, BeatKind.KILL, BeatKind.FIGHT, BeatKind.TRAP, BeatKind.HARM, BeatKind.CURSE),
        *(BeatKind.HEALING, BeatKind.FIND, BeatKind.TRADE, BeatKind.PLACE, BeatKind.ESCAPE),
    )
)


def kinds_of(cause: Cause) -> Iterator[Tag]:
    for seen in cause.seen:
        match event := seen.event:
            case harm.Died():
                yield BeatKind.FALL.of(event.seat)
            case harm.Attacked():
                yield BeatKind.FIGHT.of(event.seat, event.target)
                if cause.find(harm.Died):
                    yield BeatKind.KILL.of(event.seat, name=cause.move.who(event.target).name)
            case harm.ConditionChanged():
                if min(event.health, event.sanity) < 0:
                    yield BeatKind.HARM.of(event.seat)
                if max(event.health, event.sanity) > 0:
                    yield BeatKind.HEALING.of(event.seat)
                if event.curse:
                    yield BeatKind.CURSE.of(event.seat)
            case harm.WentInsane() | items.CurseBound():
                yield BeatKind.CURSE.of(event.seat)
            case harm.CurseForced():
                yield BeatKind.CURSE.of(event.seat, event.target)
            case items.ItemFound() | items.ItemPickedUp() | harm.TreasureTaken():
                yield BeatKind.FIND.of(event.seat)
            case rooms.HazardMet() | rooms.RolledToEscape() | rooms.CavedIn():
                yield BeatKind.TRAP.of(cause.before.turn.seat)
            case trades.TradeOffered():
                yield BeatKind.TRADE.of(event.seat, event.partner)
            case trades.CardHeldOut() | trades.TradeRefused():
                yield BeatKind.TRADE.of(event.seat)
            case trades.CardHandedOver():
                yield BeatKind.TRADE.of(event.seat, event.taker)
            case rooms.Walked() if floor_of(event.place) > floor_of(seen.before.archaeologists[event.seat].place):
                yield BeatKind.PLACE.of(event.seat)
