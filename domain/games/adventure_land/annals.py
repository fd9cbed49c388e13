"""The chronicle and the statistics of a game."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from domain.games.adventure_land.adventures.base import adventure_of, creature_points
from domain.games.adventure_land.content.schema import TILES, Pack
from domain.games.adventure_land.events import adventures, fights, land, turns
from domain.games.adventure_land.state import State
from domain.kernel.annals import Annals, Count, Sheet, Summary, highest
from domain.kernel.event import Event
from domain.kernel.seats import COLOURS
from domain.kernel.words import count, listed

_MEMORABLE = (
    adventures.KeyGained,
    adventures.HideoutDrawn,
    adventures.HideoutSeen,
    adventures.HideoutOpened,
    adventures.Trampled,
    adventures.KingFreed,
    adventures.DrivenOut,
    fights.FightWon,
    fights.FightLost,
    land.SweptAway,
    turns.GameEnded,
    turns.Scored,
)


class LandAnnals(Annals[State, Pack]):
    measures: ClassVar = {
        "fights_won": "Fights won",
        "adventurers_lost": "Adventurers lost",
        "companions": "Companions gathered",
        "swords": "Swords found",
        "herbs": "Herbs found",
        "gold": "Gold found",
        "journeys": "Journeys made",
    }
    merits = ("fights_won", "companions", "swords", "gold")
    gauge = "Points"

    def is_memorable(self, event: Event[State, Pack], state: State, pack: Pack) -> bool:
        return isinstance(event, _MEMORABLE)

    def summary(self, state: State, pack: Pack) -> Summary:
        if not state.players:
            return Summary()
        sheets = tuple(_sheet(state, pack, seat) for seat in range(state.seats))
        if state.ending is None:
            return Summary(None, f"In round {max(state.round, 1)}", sheets=sheets)
        won = bool(state.ending.winners) if adventure_of(state).cooperative else None
        return Summary(won, f"Ended after {count(state.round, 'round')}", turns.ending_in_words(state.ending), sheets)

    def readings(self, state: State, pack: Pack) -> Sequence[int]:
        return [_points(state, pack, seat) for seat in range(len(state.players))] if state.round else ()

    def remark(self, readings: Sequence[int], names: Sequence[str]) -> str:
        seat = highest(readings)
        return "" if seat is None else f"{names[seat]} is ahead, with {count(readings[seat], 'point')}"

    def counts(self, event: Event[State, Pack], state: State, pack: Pack) -> Iterable[Count]:
        match event:
            case land.Moved():
                return [Count(event.seat, "journeys")]
            case land.TileTaken():
                return [Count(event.seat, f"{TILES[event.terrain]}s")]
            case land.CompanionJoined():
                return [Count(state.adventurer(event.adventurer).seat, "companions")]
            case land.GoldTaken():
                return [Count(state.adventurer(event.adventurer).seat, "gold")]
            case land.SweptAway() | adventures.Trampled():
                return [Count(one.seat, "adventurers_lost") for one in state.party(event.party)]
            case fights.FightLost():
                return [Count(seat, "adventurers_lost") for seat in state.fray.seats]
            case fights.FightWon():
                return [Count(seat, "fights_won") for seat in state.fray.seats]
        return ()


def _points(state: State, pack: Pack, seat: int) -> int:
    """In an adventure without a score, those of the creatures that the seat has defeated."""
    score = adventure_of(state).score(state, pack, seat)
    return sum(score.values()) if score else creature_points(state, pack, seat)


def _sheet(state: State, pack: Pack, seat: int) -> Sheet:
    player, score = state.players[seat], adventure_of(state).score(state, pack, seat)
    facts = {
        "Points": str(sum(score.values())) if score else "",
        "Keys": listed(player.keys) if player.keys else "",
        "Defeated": listed(map(pack.name_of, player.defeated)) if player.defeated else "none",
        "Adventurers left": str(sum(one.seat == seat for one in state.adventurers)),
    }
    return Sheet(COLOURS[seat], tuple((label, value) for label, value in facts.items() if value), seat)
