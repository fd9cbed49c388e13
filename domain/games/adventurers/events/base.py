"""What the events share: their two kinds, a change to one player, and names for sentences."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from domain.games.adventurers.content.schema import Pack
from domain.games.adventurers.state import State
from domain.kernel.event import Event, Outcome
from domain.kernel.seats import COLOURS, changed
from domain.kernel.words import listed


class Fact(Event[State, Pack], frozen=True, omit_defaults=True):
    """Something that happened by a rule or a choice."""


class Fortune(Outcome[State, Pack], frozen=True, omit_defaults=True):
    """A roll or a draw."""


def with_player(state: State, seat: int, **changes: Any) -> State:
    return replace(state, players=changed(state.players, seat, **changes))


def after_action(state: State, seat: int, **changes: Any) -> State:
    return with_player(state, seat, actions=state.players[seat].actions - 1, **changes)


def without(cards: tuple[str | None, ...], *taken: str) -> tuple[str | None, ...]:
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)


def who(state: State, pack: Pack, seat: int) -> str:
    adventurer = state.players[seat].adventurer
    return pack.name_of(adventurer) if adventurer else COLOURS[seat]


def said(dice: Iterable[object]) -> str:
    return listed(map(str, dice))
