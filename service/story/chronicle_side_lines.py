"""The branches and undone lines that leave a line of play."""

from bisect import bisect_left

from msgspec import Struct

from events.fold.branches import Branch
from service.play.moments import moment_id
from service.play.table import Table
from service.story.line_names import LineNames, Milestone


class SideLine(Struct):
    branch: str
    title: str
    origin: Milestone
    """Who made it, when and where."""
    undone: bool
    at: int
    """The last move that it shares with the line that is told."""
    moves: int
    """How many it has of its own."""
    caption: str
    """Where it stands at its end."""
    moment: str
    """Of its end."""


def side_lines(table: Table, told: Branch) -> list[SideLine]:
    """In the order of play. A line that has no move of its own has no story."""
    names = LineNames(table)
    parted = ((_last_shared(told, other), other) for other in table.journal.branches() if other.id != told.id)
    return [
        SideLine(
            branch=other.name,
            title=names.title(other),
            origin=names.origin(other),
            undone=other.undone,
            at=at,
            moves=other.head - at,
            caption=other.tip.caption,
            moment=moment_id(other.head, other.tip.no),
        )
        for at, other in sorted(parted, key=lambda pair: (pair[0], pair[1].id))
        if other.head > at
    ]


def _last_shared(one: Branch, other: Branch) -> int:
    moves = range(min(one.head, other.head) + 1)
    return max(0, bisect_left(moves, True, key=lambda at: one.line_at(at) != other.line_at(at)) - 1)
