"""The chronicle and the statistics of a race through the temple."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from domain.games.adventurers.content.schema import Pack
from domain.games.adventurers.events import actions, perils, turns
from domain.games.adventurers.events.base import who
from domain.games.adventurers.state import State, Status
from domain.kernel.annals import Annals, Count, Sheet, Summary, highest
from domain.kernel.dice import pips
from domain.kernel.event import Event
from domain.kernel.words import capital, count, listed

_MEMORABLE = (
    turns.AdventurerEntered,
    turns.AbilityUsed,
    turns.HaulCounted,
    turns.GameEnded,
    actions.AlcoveOpened,
    actions.Escaped,
    perils.Eliminated,
    perils.ExitSealed,
)


class TempleAnnals(Annals[State, Pack]):
    measures: ClassVar = {
        "score": "Haul brought out",
        "treasures": "Treasures found",
        "dropped": "Treasures dropped",
        "alcoves": "Alcoves opened",
        "glyphs": "Glyphs deciphered",
        "actions": "Actions rolled",
        "spaces": "Spaces moved",
        "planks": "Planks broken",
        "escapes": "Escapes",
        "deaths": "Adventurers lost",
    }
    merits = ("score", "treasures", "alcoves", "glyphs", "spaces")
    gauge = "Treasures carried"

    def is_memorable(self, event: Event[State, Pack], state: State, pack: Pack) -> bool:
        return isinstance(event, _MEMORABLE) or (isinstance(event, perils.WallsMoved) and event.met)

    def summary(self, state: State, pack: Pack) -> Summary:
        if not state.turn:
            return Summary()
        sheets = tuple(_sheet(state, pack, seat) for seat in range(len(state.players)))
        if state.winners is None:
            return Summary(outcome=f"In turn {state.turn}", sheets=sheets)
        out = sum(player.status is Status.ESCAPED for player in state.players)
        return Summary(outcome=f"{out or 'Nobody'} got out in {count(state.turn, 'turn')}", sheets=sheets)

    def readings(self, state: State, pack: Pack) -> Sequence[int]:
        return [len(player.treasures) for player in state.players] if state.turn else ()

    def remark(self, readings: Sequence[int], names: Sequence[str]) -> str:
        seat = highest(readings)
        return "" if seat is None else f"{names[seat]} carries the most, {count(readings[seat], 'treasure')}"

    def counts(self, event: Event[State, Pack], state: State, pack: Pack) -> Iterable[Count]:
        match event:
            case turns.HaulCounted():
                return [Count(event.seat, "score", event.score)]
            case turns.ActionsRolled():
                return [Count(seat, "actions", given) for seat, given in enumerate(event.actions) if given]
            case actions.AlcoveOpened():
                return [Count(event.seat, "alcoves"), Count(event.seat, "treasures")]
            case actions.BridgeTested():
                return [Count(event.seat, "planks", sum(die < event.load for die in pips(event.outcomes)))]
            case actions.TreasureFound():
                return [Count(event.seat, "treasures")]
            case actions.TreasureDiscarded():
                return [Count(event.seat, "dropped")]
            case actions.GlyphDeciphered():
                return [Count(event.seat, "glyphs")]
            case actions.Moved():
                return [Count(event.seat, "spaces")]
            case actions.Escaped():
                return [Count(event.seat, "escapes")]
            case perils.Eliminated():
                return [Count(event.seat, "deaths")]
        return ()


def _sheet(state: State, pack: Pack, seat: int) -> Sheet:
    player = state.players[seat]
    facts = [("Now", capital(player.status)), ("Treasures", str(len(player.treasures)))]
    if player.score is not None:
        facts.append(("Haul", str(player.score)))
    if player.losses:
        facts.append(("Lost", listed(f"{pack.name_of(x.adventurer)} ({perils.DOOMS[x.doom]})" for x in player.losses)))
    return Sheet(who(state, pack, seat), tuple(facts), seat)
