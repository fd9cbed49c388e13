"""The geometry of the picture of a chapter's course. Both axes run from 0 to 100."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from service.story.chronicle import ChapterCourse

_LABEL_WIDTH = 9
_FIRST_LABEL_WIDTH = 24
_APART = 1.6
"""Seats with the same figure are drawn so far apart that each line shows."""


@dataclass(frozen=True)
class ChapterPlot:
    course: ChapterCourse

    @cached_property
    def top(self) -> int:
        return max(1, *(amount for reading in self.course.readings for amount in reading.seats))

    def x(self, at: int) -> float:
        first, last = self.course.readings[0].at, self.course.readings[-1].at
        return round(100 * (min(max(at, first), last) - first) / max(1, last - first), 1)

    def line(self, seat: int) -> str:
        """Level from one reading until the move before the next."""
        shift, readings = _APART * (seat - (len(self.course.names) - 1) / 2), self.course.readings
        points = [(readings[0].at, readings[0].seats[seat])]
        for was, now in pairwise(readings):
            if now.seats[seat] != was.seats[seat]:
                points += [(now.at - 1, was.seats[seat]), (now.at, now.seats[seat])]
        points.append((readings[-1].at, readings[-1].seats[seat]))
        return " ".join(f"{self.x(at)},{100 - 100 * amount / self.top + shift:.1f}" for at, amount in points)

    @property
    def labels(self) -> list[tuple[float, str]]:
        """As many rounds as there is room for: the first in full, the others by their number."""
        found: list[tuple[float, str]] = []
        free = 0.0
        for start in self.course.rounds:
            if (x := self.x(start.at)) >= free:
                title = start.title.partition(":")[0]
                free = x + (_LABEL_WIDTH if found else _FIRST_LABEL_WIDTH)
                found.append((x, title.rpartition(" ")[2] if found else title))
        return found

    @property
    def words(self) -> str:
        """What the picture shows, for somebody who cannot see it."""
        course = self.course
        seats = (
            f"{name} from {course.readings[0].seats[seat]} to {course.readings[-1].seats[seat]}"
            for seat, name in enumerate(course.names)
        )
        return f"{course.title}: {', '.join(seats)}."
