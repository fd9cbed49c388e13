"""What the events share: their two kinds, small changes to the state, and names for sentences."""

from typing import Any

from msgspec.structs import replace

from domain.games.mummys_tomb.content.schema import Pack
from domain.games.mummys_tomb.state import Roll, State, Upshot
from domain.kernel.bags import plus
from domain.kernel.event import Event, Outcome
from domain.kernel.seats import COLOURS, changed
from domain.kernel.words import listed

ROLLS_KEPT = 3


class Fact(Event[State, Pack], frozen=True, omit_defaults=True):
    """Something that happened by a rule or a choice."""


class Fortune(Outcome[State, Pack], frozen=True, omit_defaults=True):
    """A roll or a draw."""


def with_explorer(state: State, seat: int, **changes: Any) -> State:
    explorers = list(state.explorers)
    explorers[seat] = replace(explorers[seat], **changes)
    return replace(state, explorers=tuple(explorers))


def discarding(state: State, *cards: str) -> State:
    return replace(state, discards=plus(state.discards, *cards))


def off_the_table(state: State, *cards: str) -> State:
    return replace(state, encounter=tuple([laid for laid in state.encounter if laid.card not in cards]))


def rolling(state: State, roll: Roll) -> State:
    return replace(state, rolls=(*state.rolls, roll)[-ROLLS_KEPT:], roll_open=True)


def noting(state: State, words: str, card: str | None = None) -> State:
    """Add to what the newest roll has caused, if this follows from it."""
    if not state.roll_open:
        return state
    upshots = (*state.rolls[-1].upshots, Upshot(words, card))
    return replace(state, rolls=changed(state.rolls, len(state.rolls) - 1, upshots=upshots))


def who(state: State, pack: Pack, seat: int) -> str:
    character = state.explorers[seat].character
    return pack.character[character].name if character else COLOURS[seat]


def names(pack: Pack, cards: tuple[str, ...]) -> str:
    return listed(map(pack.name_of, cards))


def because(pack: Pack, cause: str | None) -> str:
    """The end of a sentence, which names the card that brought it about."""
    return f" ({pack.name_of(cause)})." if cause else "."
