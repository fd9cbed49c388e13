"""The chronicle and the statistics of an expedition."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from domain.games.butkintuch.content.schema import Pack
from domain.games.butkintuch.events import harm, items, rooms, trades, turns
from domain.games.butkintuch.events.base import who
from domain.games.butkintuch.layout import place_name
from domain.games.butkintuch.state import FULL_HEALTH, FULL_SANITY, State
from domain.kernel.annals import Annals, Count, Sheet, Summary, lowest
from domain.kernel.event import Event
from domain.kernel.words import listed

_MEMORABLE = (
    harm.TreasureTaken,
    harm.TreasureDropped,
    harm.Died,
    harm.WentInsane,
    harm.CameToSenses,
    harm.CurseForced,
    trades.CardHandedOver,
    rooms.TilesRanOut,
    turns.GameEnded,
)


def caption(state: State, pack: Pack) -> str:
    if state.ending in turns.LOSSES:
        return turns.LOSSES[state.ending]
    if state.carrier is not None:
        carrier = who(state, pack, state.carrier)
        return (
            f"{carrier} escaped with the treasure"
            if state.ending
            else f"Round {state.round}: {carrier} has the treasure"
        )
    if not state.round:
        return "Rolling to go first"
    return f"Round {state.round}: {'the treasure has been dropped' if state.disturbed else 'the descent'}"


class TombAnnals(Annals[State, Pack]):
    measures: ClassVar = {
        "tiles_laid": "Tiles laid",
        "items_found": "Items found",
        "hazards_met": "Hazards met",
        "damage_dealt": "Damage dealt",
        "health_lost": "Health lost",
        "sanity_lost": "Sanity lost",
        "cards_traded": "Cards traded away",
        "treasure_taken": "Times the treasure was taken",
        "deaths": "Deaths",
    }
    merits = ("tiles_laid", "items_found", "damage_dealt", "cards_traded")
    gauge = "Health left"

    def is_memorable(self, event: Event[State, Pack], state: State, pack: Pack) -> bool:
        return isinstance(event, _MEMORABLE) or (isinstance(event, harm.Attacked) and event.target == state.carrier)

    def summary(self, state: State, pack: Pack) -> Summary:
        if not state.round:
            return Summary()
        sheets = []
        for seat, one in enumerate(state.archaeologists):
            facts = {
                "Health": f"{one.health} of {FULL_HEALTH}" if one.health else "Dead",
                "Sanity": f"{one.sanity} of {FULL_SANITY}",
                "At": place_name(state.layout, one.place),
                "Equipped": listed(map(pack.name_of, one.equipped)),
            }
            sheets.append(Sheet(pack.name_of(one.card), tuple(facts.items()), seat))
        return Summary(outcome=caption(state, pack), sheets=tuple(sheets))

    def readings(self, state: State, pack: Pack) -> Sequence[int]:
        return [one.health for one in state.archaeologists] if state.round else ()

    def remark(self, readings: Sequence[int], names: Sequence[str]) -> str:
        seat = lowest(readings)
        return "" if seat is None else f"{names[seat]} is down to {readings[seat]} health"

    def counts(self, event: Event[State, Pack], state: State, pack: Pack) -> Iterator[Count]:
        match event:
            case rooms.TileLaid():
                yield Count(event.seat, "tiles_laid")
            case items.ItemFound():
                yield Count(event.seat, "items_found")
            case rooms.HazardMet():
                yield Count(event.seat, "hazards_met")
            case harm.Attacked():
                yield Count(event.seat, "damage_dealt", min(event.damage, state.archaeologists[event.target].health))
            case harm.ConditionChanged():
                changes = {"health_lost": event.health, "sanity_lost": event.sanity}
                yield from (Count(event.seat, measure, -change) for measure, change in changes.items() if change < 0)
            case trades.CardHandedOver():
                yield Count(event.seat, "cards_traded")
            case harm.TreasureTaken():
                yield Count(event.seat, "treasure_taken")
            case harm.Died():
                yield Count(event.seat, "deaths")
