"""The chronicle and the statistics of a game."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from domain.games.mummys_tomb.content.pyramid import CHAMBER, space_name
from domain.games.mummys_tomb.content.schema import Attribute, Kind, Pack
from domain.games.mummys_tomb.events import cards, course, explorers, mummy
from domain.games.mummys_tomb.events.base import names, who
from domain.games.mummys_tomb.reckoning import scores_of
from domain.games.mummys_tomb.state import State
from domain.kernel.annals import Annals, Count, Sheet, Summary, highest
from domain.kernel.event import Event
from domain.kernel.words import count

_MEMORABLE = (
    course.ExplorerEntered,
    course.GameEnded,
    cards.DiscoveryTaken,
    cards.DiscoveriesLost,
    cards.DecoyWon,
    explorers.Held,
    explorers.LivesLost,
    explorers.Died,
    explorers.PlacesTraded,
    mummy.MummyAttacked,
)


def standing(state: State, pack: Pack) -> str:
    """Where the game stands, in words that anybody may read."""
    if state.winners:
        return f"{who(state, pack, state.winners[0])} found the Elixir in round {state.round}"
    if state.winners is not None:
        return f"The tomb kept its Elixir after {count(state.round, 'round')}"
    if not state.round:
        return "Gathering at the tomb"
    whose = "the Mummy" if state.turn is None else who(state, pack, state.turn)
    return f"Round {state.round} of {state.rounds}: {whose}’s turn"


class PyramidAnnals(Annals[State, Pack]):
    measures: ClassVar = {
        "steps": "Spaces walked",
        "discoveries": "Discoveries taken",
        "dangers_played": "Dangers played on rivals",
        "diversions": "Movement cards played on rivals",
        "lives_lost": "Lives lost",
        "tests_passed": "Tests passed",
        "tests_failed": "Tests failed",
        "holds": "Times captured or held up",
        "leaves_bid": "Leaves bid",
        "bids_won": "Bids won",
        "attacks": "Attacks with the Mummy",
    }
    merits = ("discoveries", "tests_passed", "dangers_played", "bids_won")
    gauge = "Level of the pyramid"

    def is_memorable(self, event: Event[State, Pack], state: State, pack: Pack) -> bool:
        return isinstance(event, _MEMORABLE) or (isinstance(event, explorers.Moved) and event.space == CHAMBER)

    def summary(self, state: State, pack: Pack) -> Summary:
        if not state.round:
            return Summary()
        won = bool(state.winners) if state.solo and state.winners is not None else None
        sheets = tuple(_sheet(state, pack, seat) for seat in range(len(state.explorers)))
        return Summary(won, standing(state, pack), sheets=sheets)

    def readings(self, state: State, pack: Pack) -> Sequence[int]:
        if not state.round:
            return ()
        return [pack.pyramid.space[one.space].level if one.space else 0 for one in state.explorers]

    def remark(self, readings: Sequence[int], names: Sequence[str]) -> str:
        seat = highest(readings)
        return "" if seat is None else f"{names[seat]} has climbed highest, to level {readings[seat]}"

    def counts(self, event: Event[State, Pack], state: State, pack: Pack) -> Iterable[Count]:
        match event:
            case explorers.Moved(gait=explorers.Gait.WALK):
                yield Count(event.seat, "steps")
            case cards.DiscoveryTaken():
                yield Count(event.seat, "discoveries")
            case cards.EncounterLaid() if event.seat != state.facing and event.kind is not Kind.DISCOVERY:
                yield Count(event.seat, "dangers_played")
            case cards.MovementPlayed() if event.seat != event.on:
                yield Count(event.seat, "diversions")
            case explorers.LivesLost():
                yield Count(event.seat, "lives_lost", event.amount)
            case explorers.TestsRolled():
                yield Count(event.seat, "tests_passed", len(event.tests) - len(event.failed))
                yield Count(event.seat, "tests_failed", len(event.failed))
            case explorers.Held():
                yield Count(event.seat, "holds")
            case mummy.BidsOpened():
                yield from (Count(seat, "leaves_bid", bid) for seat, bid in enumerate(event.bids) if bid)
                if event.winner is not None:
                    yield Count(event.winner, "bids_won")
            case mummy.MummyAttacked() if event.by is not None:
                yield Count(event.by, "attacks")


def _sheet(state: State, pack: Pack, seat: int) -> Sheet:
    one = state.explorers[seat]
    scores = (f"{name.capitalize()} {score}" for name, score in zip(Attribute, scores_of(one, pack), strict=True))
    facts = (
        ("Lives", str(one.lives)),
        ("Place", space_name(one.space) if one.space else "Dead"),
        ("Attributes", ", ".join(scores)),
        ("Discoveries", names(pack, one.discoveries)),
    )
    return Sheet(who(state, pack, seat), facts, seat)
