"""What a game tells its players. It is given only events and states that the reader may see."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic

from msgspec import Struct

from domain.kernel.event import Event, P, S
from domain.kernel.telling.beats import Beat, Weight
from domain.kernel.telling.kinds import BeatKind
from domain.kernel.telling.voice import Person, Voice
from domain.kernel.words import listed


class SeenEvent(Struct, Generic[S, P], frozen=True):
    event: Event[S, P]
    before: S
    after: S


class SeenMove(Struct, Generic[S, P], frozen=True):
    seat: int | None
    """Who made it. None for the set-up and for a correction."""
    label: str
    events: Sequence[SeenEvent[S, P]]
    before: S
    after: S
    pack: P
    voice: Voice[S]
    winners: tuple[int, ...] | None
    """Set where the game has ended after it."""

    def who(self, seat: int) -> Person:
        """As the seat was called when the move began, or else when it ended."""
        was_named = self.voice.role_name(self.before, seat) is not None
        return self.voice.who(seat, self.before if was_named else self.after)


class Aim(Struct, frozen=True):
    """Both parts share two lines of a phone."""

    text: str
    """What the reader must do to win, and how far they have got."""
    time_left: str = ""
    """What will end the game or the quest, such as `4 rounds left`."""


class Score(Struct, frozen=True):
    seat: int
    cells: tuple[str, ...]


class Ending(Struct, frozen=True):
    reason: str
    """One sentence, with the cause."""
    columns: tuple[str, ...] = ()
    scores: tuple[Score, ...] = ()
    """The best first."""


class Teller(Generic[S, P]):
    """As it stands it serves a game that has none of its own, with a beat for each move."""

    told: ClassVar[frozenset[type[Any]]] = frozenset()
    bookkeeping: ClassVar[frozenset[type[Any]]] = frozenset()
    """A game lists each kind of its events in one of these two. Bookkeeping makes no beat."""

    def beats(self, move: SeenMove[S, P]) -> Iterable[Beat]:
        """In order. Each gathers the events of one cause. A game's end is its last, is decisive, and touches all."""
        if move.winners is not None:
            yield Beat(
                self.ending(move.after, move.pack, move.voice, move.winners).reason,
                Weight.DECISIVE,
                move.voice.everybody,
            )
        elif move.seat is not None:
            sentences = (seen.event.sentence(seen.before, move.pack) for seen in move.events if not seen.event.opens)
            text = " ".join(filter(None, sentences)) or f"{move.who(move.seat).does('choose')} “{move.label}”."
            yield Beat(text, touches=(move.seat,))

    def kinds(self, known: S) -> frozenset[BeatKind]:
        """Those that its beats can have in this game. The listener adds the end, with its win or loss."""
        return frozenset()

    def aim(self, known: S, pack: P, voice: Voice[S]) -> Aim | None:
        """While the game goes on."""
        return None

    def standing(self, known: S, pack: P, voice: Voice[S]) -> str | None:
        """Where the game stands, in a sentence or two, for somebody who comes back after days."""
        return None

    def ending(self, known: S, pack: P, voice: Voice[S], winners: tuple[int, ...]) -> Ending:
        people = [voice.who(seat, known) for seat in winners]
        if len(people) == 1:
            return Ending(f"The game is over, and {people[0].does('win')}.")
        return Ending(f"The game is over, and {listed(map(str, people))} win." if people else "Nobody wins.")
