"""Branches: named heads in the tree of moves."""

from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter
from typing import Self

from msgspec import Struct

from events.records import EarlyEnd, MoveMade, Wait

MAIN = "main"
UNDONE = "undone-"
"""With a record's number after it, names the line that this record set aside."""


class Stretch(Struct, frozen=True, array_like=True):
    """From move `first` on, a path runs along `line`.

    A line is an unbroken run of moves, numbered by the record that began it. A line and a move number find a move
    in one look-up, however large the tree is.
    """

    line: int
    first: int


class SeedUse(Struct, frozen=True, array_like=True):
    """From move `first` on, luck comes from the seed that record `seed` committed to."""

    seed: int
    first: int


class Tip(Struct, frozen=True, omit_defaults=True):
    """How things stand after one move."""

    no: int
    at: int
    caption: str
    waiting: tuple[Wait, ...]
    winners: tuple[int, ...] | None
    pack: str | None = None
    ending: EarlyEnd | None = None

    @property
    def cut_short(self) -> EarlyEnd | None:
        """Set where people have ended a game that its rules would carry on."""
        return self.ending if self.ending and self.ending.is_outside_rules and self.winners is not None else None

    @classmethod
    def of(cls, no: int, move: MoveMade) -> Self:
        return cls(no, move.at, move.caption, move.waiting, move.winners, move.pack, move.ending)


UNSTARTED = Tip(0, -1, "", (), None)
_first = attrgetter("first")


class Branch(Struct, frozen=True, omit_defaults=True):
    id: int
    """The number of the record that made it."""
    name: str
    path: tuple[Stretch, ...]
    """Ends with the line that the next move goes on."""
    tip: Tip
    seeds: tuple[SeedUse, ...]
    """An undo leaves these alone, so the same moves meet the same luck again."""
    source: int | None = None
    """The branch that it left."""
    fork: int = 0
    """The move after which it left."""
    fresh: bool = False
    """Whether its luck differs from its source's."""
    archived: bool = False
    undone: bool = False
    """A line that was taken back. It can be read and branched from, but not played."""
    redo: int | None = None
    """The undone line that a redo would bring back."""
    held: tuple[tuple[Wait, int], ...] = ()
    """The decisions that stayed open through the last undo or redo, each with the line that its id names."""

    @property
    def playable(self) -> bool:
        return not (self.archived or self.undone)

    @property
    def head(self) -> int:
        return self.tip.at

    @property
    def line(self) -> int:
        return self.path[-1].line

    @property
    def seed(self) -> int:
        """The number of the record that committed to the luck of the next move."""
        return self.seed_at(self.head + 1)

    def seed_at(self, at: int) -> int:
        return self.seeds[bisect_right(self.seeds, at, key=_first) - 1].seed

    def line_at(self, at: int) -> int:
        return self.path[bisect_right(self.path, at, key=_first) - 1].line

    def stretches(self, first: int, last: int) -> Iterator[tuple[int, int, int]]:
        """The line, first move and last move of each piece of the path from `first` to `last`."""
        index = bisect_right(self.path, first, key=_first)
        while first <= last:
            end = min(last, self.path[index].first - 1) if index < len(self.path) else last
            yield self.path[index - 1].line, first, end
            first, index = end + 1, index + 1

    def path_to(self, at: int, line: int) -> tuple[Stretch, ...]:
        """The path that follows this one up to a move, and goes on along a new line."""
        return (*self.path[: bisect_right(self.path, at, key=_first)], Stretch(line, at + 1))

    def seeds_to(self, at: int, seed: int) -> tuple[SeedUse, ...]:
        """The luck that is this branch's up to a move, and a new seed's after it."""
        return (*self.seeds[: bisect_right(self.seeds, at, key=_first)], SeedUse(seed, at + 1))

    def held_through(self, fork: int, tip: Tip) -> tuple[tuple[Wait, int], ...]:
        """The open decisions that a jump to `tip`, which shares the moves up to `fork`, does not touch."""
        untouched = (wait for wait in self.tip.waiting if wait.since <= fork and wait in tip.waiting)
        return tuple((wait, self._line_of(wait)) for wait in untouched)

    def holds(self, line: int, at: int) -> bool:
        return at <= self.head and self.line_at(at) == line

    def decision_id(self, wait: Wait) -> str:
        """Never comes back: every rewind begins a new line."""
        return f"{self._line_of(wait)}-{wait.seat}-{wait.since}"

    def _line_of(self, wait: Wait) -> int:
        return next((line for held, line in self.held if held == wait), self.line)
