"""What a game tells a comparison of two lines. It is given only events and states that the reader may see."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Generic

from msgspec import Struct

from domain.kernel.event import Event, P, S
from domain.kernel.words import count, listed

_COMMON_OPENINGS = ("The", "A", "An", "All", "Every", "Everybody", "No", "Nobody", "Quest", "Round", "Time", "With")
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b(?:Dr|Mr|Ms|St))(?<!\bMrs)(?<!\b(?:Prof|Capt))[.!] ")


class Trait(Struct, frozen=True):
    """One thing that is so at a moment. Its subject, verb and words make a sentence: `Warden has 3 wounds`."""

    subject: int | str
    """A seat, or words such as `the boulder`."""
    topic: str
    """Pairs it with the same subject's trait on the other line. It is never shown."""
    verb: str
    words: str
    weight: float
    """How much a difference matters, for each unit of `amount`. A life or a death is about 20."""
    amount: int = 0


class Holding(Struct, frozen=True):
    """What somebody has by name. A comparison tells only the names that the other line lacks."""

    subject: int | str
    topic: str
    verb: str
    names: tuple[str, ...]
    weight: float
    """For each name."""


class Course(Struct, Generic[S, P], frozen=True):
    """A line, from where it parted from the other."""

    start: S
    end: S
    events: Iterable[Event[S, P]]
    pack: P
    name: Callable[[int], str]
    ending: str | None
    """Why the game ended, if it has."""


class Comparer(Generic[S, P]):
    """As it stands it serves a game that has none of its own, whose lines are matched move for move."""

    def stage(self, known: S) -> tuple[int, ...]:
        """How far play has got, such as the quest and the round. It never falls, and equal stages are alike."""
        return ()

    def stage_name(self, known: S) -> str:
        """Such as `round 4`."""
        return ""

    def next_win(self, known: S) -> str:
        """What the chance to win is of, where that is not the game: `quest 3`."""
        return ""

    def losses(self, course: Course[S, P]) -> Iterable[str]:
        """Who was lost on the way, each in a clause: `Warden fell`."""
        return ()

    def went(self, course: Course[S, P]) -> str:
        """How the line went, in clauses with no full stop."""
        stage = self.stage_name(course.end)
        if course.ending is None:
            return clauses([*self.losses(course), f"play stands in {stage}" if stage else "play goes on"])
        ended = clauses([*self.losses(course), f"the game ended in {stage}" if stage else "the game ended"])
        return f"{ended}: {'; '.join(as_clauses(course.ending))}"

    def traits(self, known: S, pack: P) -> Iterable[Trait | Holding]:
        return ()


def tally(subject: int | str, amount: int, noun: str, weight: float, verb: str = "has") -> Trait:
    """Such as `has 3 wounds`, or `has no wounds`."""
    words = count(amount, noun)
    return Trait(subject, noun, verb, words if amount else f"no{words.removeprefix('0')}", weight, amount)


def how_often(seats: Iterable[int], name: Callable[[int], str], did: str) -> list[str]:
    """Such as `Warden and Fowler fell`, and `Scout fell twice`."""
    by_times: dict[int, list[str]] = {}
    for seat, times in sorted(Counter(seats).items()):
        by_times.setdefault(times, []).append(name(seat))
    return [f"{listed(names)} {did}{_times(times, len(names))}" for times, names in sorted(by_times.items())]


def _times(times: int, people: int) -> str:
    if times == 1:
        return ""
    return f" {'twice' if times == 2 else f'{times} times'}{' each' if people > 1 else ''}"


def clauses(parts: Sequence[str]) -> str:
    """Semicolons keep three or more apart, since each may hold a list of names."""
    *first, last = parts
    if not first:
        return last
    return f"{first[0]}, and {last}" if len(first) == 1 else f"{'; '.join(first)}; and {last}"


def as_clauses(text: str) -> list[str]:
    """Each of its sentences, fit to stand inside another. A name keeps its capital."""
    parts = _SENTENCE_END.split(text.rstrip(".!"))
    return [part[0].lower() + part[1:] if part.split(" ")[0] in _COMMON_OPENINGS else part for part in parts]
