"""Events: the facts that a game is made of."""

from collections.abc import Iterable
from enum import IntEnum
from typing import ClassVar, Generic, Self, TypeVar

from domain.kernel.stored import Stored

S = TypeVar("S")
"""A game's state: frozen structs and tuples all the way down."""

P = TypeVar("P")
"""A game's content pack."""


class Span(IntEnum):
    """A stretch of play. The start of a longer one also starts the shorter ones."""

    TURN = 1
    ROUND = 2
    CHAPTER = 3


class Event(Stored, Generic[S, P], frozen=True):
    """A small fact in the past tense."""

    opens: ClassVar[Span | None] = None
    """The stretch of play that this event starts."""

    reveals: ClassVar[bool] = False
    """Whether it shows somebody what was hidden from them. Rolls and draws need not say so."""

    warns: ClassVar[bool] = False
    """Whether it tells of trouble that a correction would leave, which a preview sets apart."""

    def evolve(self, state: S) -> S:
        """The state after this fact. It decides nothing and sees no pack, so that old games outlive new rules."""
        return state

    def amend(self, draft: S) -> S:
        """As `evolve`, for a fold. If the state has a method `draft_for_fold`, this changes that copy in place."""
        return self.evolve(draft)

    def sentence(self, state: S, pack: P) -> str:
        """The fact in words, given the state just before it. Both may have had their secrets blanked."""
        raise NotImplementedError

    def heading(self, state: S, pack: P) -> str:
        """A short name for the stretch of play that this event opens."""
        return self.sentence(state, pack).rstrip(".")

    def seen_by(self, seat: int | None) -> Self | None:
        """This event with None in each field that `seat` (None: a watcher) may not see; None to hide all of it."""
        return self


class Outcome(Event[S, P], frozen=True):
    """The event that records a roll or a draw."""

    outcomes: tuple[str, ...]


def fold(state: S, events: Iterable[Event[S, P]]) -> S:
    """The state after these events. A draft is made only for an event that has an `amend` of its own."""
    remaining = iter(events)
    for event in remaining:
        if type(event).amend is not Event.amend:
            return _fold_into_draft(state, (event, *remaining))
        state = event.evolve(state)
    return state


def _fold_into_draft(state: S, events: Iterable[Event[S, P]]) -> S:
    if draft := getattr(state, "draft_for_fold", None):
        state = draft()
    for event in events:
        state = event.amend(state)
    return state
