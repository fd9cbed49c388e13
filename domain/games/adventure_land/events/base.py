"""What the events share: their two kinds, small changes to the state, and names for sentences."""

from collections.abc import Container, Sequence
from typing import Any

from msgspec.structs import replace

from domain.games.adventure_land.content.schema import Pack
from domain.games.adventure_land.state import Adventurer, Party, Player, State
from domain.kernel.event import Event, Outcome
from domain.kernel.seats import COLOURS, changed
from domain.kernel.words import count, listed


class Fact(Event[State, Pack], frozen=True, omit_defaults=True):
    """Something that happened by a rule or a choice."""


class Fortune(Outcome[State, Pack], frozen=True, omit_defaults=True):
    """A roll or a draw."""


def players_with(state: State, seat: int, **changes: Any) -> tuple[Player, ...]:
    return changed(state.players, seat, **changes)


def adventurers_with(state: State, ids: Container[str], **changes: Any) -> tuple[Adventurer, ...]:
    return tuple([replace(one, **changes) if one.id in ids else one for one in state.adventurers])


def adventurers_without(state: State, ids: Container[str]) -> tuple[Adventurer, ...]:
    return tuple([one for one in state.adventurers if one.id not in ids])


def with_gold(state: State, adventurer_id: str, amount: int, *, carried: bool) -> State:
    one = state.adventurer(adventurer_id)
    if carried:
        return replace(state, adventurers=adventurers_with(state, (one.id,), gold=one.gold + amount))
    return replace(state, players=players_with(state, one.seat, gold=state.players[one.seat].gold + amount))


def names(seats: Sequence[int]) -> str:
    return listed(COLOURS[seat] for seat in seats)


def party_name(party: Party) -> str:
    """Such as `Red’s adventurer with 2 companions`."""
    owners = names([one.seat for one in party])
    who = f"{owners}’s adventurer" if len(party) == 1 else f"the troop of {owners}"
    along = {"companion": sum(one.companions for one in party), "gold": sum(one.gold for one in party)}
    train = [count(amount, what) for what, amount in along.items() if amount]
    return f"{who} with {listed(train)}" if train else who


def foe_name(pack: Pack, foe: str | None) -> str:
    return f"the {pack.name_of(foe) if foe else 'giant'}"
