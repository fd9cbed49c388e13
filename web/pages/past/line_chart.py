"""The geometry of a line chart of one measure through a game. Both axes run from 0 to 100."""

from dataclasses import dataclass
from functools import cached_property
from itertools import count

from service.story.measures import Measure
from service.story.statistics import Statistics

_GRID_LINES = 5


@dataclass(frozen=True)
class Course:
    statistics: Statistics
    measure: Measure

    @cached_property
    def ticks(self) -> range:
        """Round amounts, from 0 to one that no line goes over."""
        most = max(1, *(totals[self.measure.id] for point in self.statistics.points for totals in point.seats))
        steps = (lead * 10**power for power in count() for lead in (1, 2, 5))
        step = next(step for step in steps if step * _GRID_LINES >= most)
        return range(0, most + step, step)

    def x(self, at: int) -> float:
        return round(100 * at / max(1, self.statistics.points[-1].at), 2)

    def y(self, amount: int) -> float:
        return round(100 - 100 * amount / self.ticks[-1], 2)

    def line(self, seat: int) -> str:
        points = self.statistics.points
        return " ".join(f"{self.x(point.at)},{self.y(point.seats[seat][self.measure.id])}" for point in points)
