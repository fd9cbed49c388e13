"""One contest's review as the page shows it: the graph, whose axes run from 0 to 100, and the turning points."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from domain.kernel.ai.review import ChancePoint, Draft
from events.fold.branches import Branch
from service.ai.reviews import Contest
from service.ai.turning_points import ToldTurningPoint, told
from service.play.table import Table
from service.story.history import ToldMove, caption_at, full_label, round_starts, tell

_ROWS = 20
STORY_LENGTH = 260
MARKER_GAPS = {"narrow": 14, "wide": 5}
"""Of the graph's width: more than a marker takes on the smallest screen of each kind in review.css."""


@dataclass(frozen=True)
class Turn:
    point: ToldTurningPoint
    move: ToldMove
    label: str
    """In full, where the history would tell others only that a move was sealed."""
    caption: str
    """Where the game stood just before."""

    @property
    def story(self) -> str:
        """As many whole sentences as a card has room for."""
        sentences = [event.text for event in self.move.events if event.text and not event.opens]
        fitting = max(1, sum(length <= STORY_LENGTH for length in accumulate(map(len, sentences))))
        return " ".join([*sentences[:fitting], *["…"] * (fitting < len(sentences))])


@dataclass(frozen=True)
class Chances:
    table: Table
    branch: Branch
    contest: Contest
    draft: Draft

    @property
    def sides(self) -> range:
        """The seats that have a line. A party has one."""
        return range(1 if self.table.cooperative else len(self.table.game.seats))

    @cached_property
    def turns(self) -> list[Turn]:
        table, branch = self.table, self.branch
        return [
            Turn(
                told(table, branch, point, self.contest.last),
                next(tell(table, branch, None, point.at, point.at)),
                full_label(table, branch, point.at),
                caption_at(table, branch, point.at - 1),
            )
            for point in self.draft.with_cause
        ]

    @property
    def markers(self) -> dict[str, list[float]]:
        """For each kind of screen, where the turns' numbers stand above the graph."""
        places = [self.x(point.at) for point in self.draft.with_cause]
        return {screen: spread(places, gap) for screen, gap in MARKER_GAPS.items()}

    @property
    def round_starts(self) -> list[int]:
        return round_starts(self.table, self.branch, self.contest.first + 1, self.contest.last - 1)

    @property
    def rows(self) -> list[ChancePoint]:
        """For the table that stands in for the graph: evenly spread, with the turning points and the end."""
        marked = {self.contest.last, *(point.at for point in self.draft.with_cause)}
        every = max(1, len(self.draft.points) // _ROWS)
        return [point for place, point in enumerate(self.draft.points) if place % every == 0 or point.at in marked]

    def x(self, at: int) -> float:
        return round(100 * (at - self.contest.first) / max(1, self.contest.last - self.contest.first), 2)

    def y(self, chance: float) -> float:
        return round(100 - 100 * min(max(chance, 0.0), 1.0), 1)

    def line(self, seat: int) -> str:
        return " ".join(self._edge(seat, 0))

    def band(self, seat: int) -> str:
        return " ".join([*self._edge(seat, 1), *reversed(self._edge(seat, -1))])

    def _edge(self, seat: int, margins: int) -> list[str]:
        return [
            f"{self.x(point.at)},{self.y(point.chances[seat] + margins * point.margins[seat])}"
            for point in self.draft.points
        ]


def spread(places: list[float], gap: float) -> list[float]:
    """Each near its place and in the same order, on the graph, and at least `gap` from the next."""
    order = sorted(range(len(places)), key=places.__getitem__)
    wanted = [places[one] for one in order]
    rightwards = _pushed_left(_pushed_right(wanted, gap), gap)
    leftwards = _pushed_right(_pushed_left(wanted, gap), gap)
    found = {one: round((right + left) / 2, 2) for one, right, left in zip(order, rightwards, leftwards, strict=True)}
    return [found[one] for one in range(len(places))]


def _pushed_right(places: list[float], gap: float) -> list[float]:
    return list(accumulate((max(place, 0.0) for place in places), lambda last, place: max(place, last + gap)))


def _pushed_left(places: list[float], gap: float) -> list[float]:
    mirrored = _pushed_right([100 - place for place in reversed(places)], gap)
    return [100 - place for place in reversed(mirrored)]
