"""What the events share: their two kinds, small changes to the state, and names for sentences."""

from typing import Any

from msgspec.structs import replace

from domain.games.butkintuch.content.schema import Pack
from domain.games.butkintuch.state import State
from domain.kernel.bags import minus, plus
from domain.kernel.event import Event, Outcome
from domain.kernel.seats import changed


class Fact(Event[State, Pack], frozen=True, omit_defaults=True):
    """Something that happened by a rule or a choice."""


class Fortune(Outcome[State, Pack], frozen=True, omit_defaults=True):
    """A roll or a draw."""


def with_seat(state: State, seat: int, **changes: Any) -> State:
    return replace(state, archaeologists=changed(state.archaeologists, seat, **changes))


def with_turn(state: State, **changes: Any) -> State:
    return replace(state, turn=replace(state.turn, **changes))


def gaining(state: State, seat: int, card: str, *, equipped: bool = False) -> State:
    """A card comes to a seat while everybody looks."""
    one = state.archaeologists[seat]
    if equipped:
        return with_seat(state, seat, equipped=plus(one.equipped, card))
    return with_seat(state, seat, hand=plus(one.hand, card), seen=tuple(plus(bag, card) for bag in one.seen))


def losing(state: State, seat: int, card: str, *, equipped: bool = False) -> State:
    """A card leaves a seat while everybody looks."""
    one = state.archaeologists[seat]
    if equipped:
        return with_seat(state, seat, equipped=minus(one.equipped, card))
    return with_seat(state, seat, hand=minus(one.hand, card), seen=tuple(minus(bag, card) for bag in one.seen))


def who(state: State, pack: Pack, seat: int) -> str:
    return pack.name_of(state.archaeologists[seat].card)


def what(pack: Pack, card: str | None) -> str:
    return pack.item[card].name if card in pack.item else "a face-down card"
