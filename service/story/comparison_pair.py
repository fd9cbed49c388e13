"""The two lines of a comparison: what its reader may know of them, where they parted, and where they are alike."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.event import Event, Span
from events.fold.branches import MAIN, Branch
from events.records import MoveMade
from service.play.listeners import listener_of
from service.play.table import Table

_REORDERED = 20
"""So many moves are searched for a seat's own choice, where several seats decided at once."""


class Side(Struct, frozen=True):
    """A line up to one move."""

    branch: Branch
    at: int
    is_free: bool = False
    """Whether an earlier move may stand in for `at`, to be like the other side's."""


class Pair:
    """A secret shows only if it is open on both lines: else what is known of one would give the other's away."""

    def __init__(self, table: Table, a: Side, b: Side, seat: int | None = None) -> None:
        self.table, self.a, self.b = table, a, b
        self.seat = next(iter(table.my_seats), None) if seat is None else seat
        for side in (a, b):
            table.eyes(side.branch, self.seat)
        self.sees_all = table.shows_all(a.branch) and table.shows_all(b.branch)
        self.listener = listener_of(table, self.seat, sees_all=self.sees_all)
        self.comparer = table.ruleset.comparer_of(table.game.variant)
        self._states: dict[tuple[int, int], Any] = {}

    def state(self, branch: Branch, at: int) -> Any:
        """With every secret."""
        if (key := (branch.line_at(at), at)) not in self._states:
            self._states[key] = self.table.replay.state(branch, at)
        return self._states[key]

    def known(self, side: Side) -> Any:
        return self.listener.known(self.state(side.branch, side.at))

    def pack(self, side: Side) -> Any:
        return self.table.pack_of(self.table.journal.tip(side.branch, side.at))

    def name(self, side: Side, seat: int) -> str:
        return str(self.listener.voice(self.pack(side)).who(seat, self.known(side)))

    def moves(self, side: Side, first: int) -> Iterator[MoveMade]:
        return (stored.move for stored in self.table.journal.log.moves(side.branch, first, side.at))

    def label(self, move: MoveMade) -> str:
        return (move.public_label or move.label) if self._is_hidden(move) else move.label

    def events(self, move: MoveMade) -> list[Event[Any, Any]]:
        events = self.table.codec.events(move.events)
        return list(events) if self.sees_all else [seen for one in events if (seen := one.seen_by(self.seat))]

    @cached_property
    def parting(self) -> int | None:
        """The first move that differs, or None if one side follows from the other.

        A move that was made again, to the same effect, does not differ. Two that the reader may not see may differ,
        whatever they were, and count unless a choice that the reader can see differs before anything else does.
        """
        a, b = self.a.branch, self.b.branch
        both = range(min(self.a.at, self.b.at) + 1)
        first = bisect_left(both, True, key=lambda at: a.line_at(at) != b.line_at(at))
        unseen = None
        for one, other in zip(self.moves(self.a, first), self.moves(self.b, first), strict=False):
            if (one.seat, self.label(one)) != (other.seat, self.label(other)):
                return one.at
            if self.events(one) != self.events(other):
                return unseen or one.at
            if self._is_hidden(one) or self._is_hidden(other):
                unseen = unseen or one.at
        return unseen

    def first_other_choice(self) -> tuple[MoveMade, MoveMade] | None:
        """Where seats moved in another order: the first time soon after that one of them chose differently."""
        a, b = (list(islice(self.moves(side, self.shared + 1), _REORDERED)) for side in (self.a, self.b))
        pairs = (
            (one, other)
            for seat in range(len(self.table.game.seats))
            for one, other in zip(*([move for move in line if move.seat == seat] for line in (a, b)), strict=False)
            if self.label(one) != self.label(other)
        )
        return min(pairs, key=lambda pair: max(move.at for move in pair), default=None)

    @property
    def shared(self) -> int:
        """The last move that both have."""
        return min(self.a.at, self.b.at) if self.parting is None else self.parting - 1

    @cached_property
    def alike(self) -> tuple[Side, Side]:
        """The latest moments of the same quest and round, as far as the sides are free."""
        a, b = self.a, self.b
        if self.parting is None:
            is_unplayed = a.is_free and b.is_free and min(a, b, key=lambda side: side.at).branch.name != MAIN
            return (replace(a, at=self.shared), replace(b, at=self.shared)) if is_unplayed else (a, b)
        if self._has_ended(a) and self._has_ended(b) and self._settled(a) == self._settled(b):
            return a, b
        if (self._stage(a), a.at) <= (self._stage(b), b.at):
            return self._matched(a, b)
        b, a = self._matched(b, a)
        return a, b

    @cached_property
    def told(self) -> tuple[Side, Side]:
        """How far each line's course is told: a free one no further than the end of the other's quest."""
        if self.parting is None:
            return self.a, self.b
        return self._cut(self.a, self.b), self._cut(self.b, self.a)

    def _matched(self, behind: Side, ahead: Side) -> tuple[Side, Side]:
        if not ahead.is_free:
            return behind, ahead
        ahead = self._like(ahead, behind)
        # A quest that ended sooner on one line lacks the other's last rounds.
        if behind.is_free and self._stage(ahead) < self._stage(behind):
            behind = self._like(behind, ahead)
        return behind, ahead

    def _like(self, side: Side, model: Side) -> Side:
        """As many moves into the stage as the model is; or the last move before, if the side lacks that stage."""
        stage = self._stage(model)
        moves = self._moves_in(side, stage)
        into = model.at - self._moves_in(model, stage).start
        at = moves.stop - 1 if self._has_ended(model) else min(moves.start + into, moves.stop - 1)
        return replace(side, at=max(at, self.shared + 1))

    def _moves_in(self, side: Side, stage: tuple[int, ...]) -> range:
        def stage_at(at: int) -> tuple[int, ...]:
            return self._stage(replace(side, at=at))

        moves = range(side.at + 1)
        first = bisect_left(moves, stage, self.shared + 1, key=stage_at)
        return range(first, bisect_right(moves, stage, first, key=stage_at))

    def _cut(self, side: Side, other: Side) -> Side:
        wanted = self._settled(other) + self._is_in_contest(other)
        if not side.is_free or self._settled(side) < wanted or self._has_ended(other):
            return side
        if self._settled(side) == wanted and not self._is_in_contest(side):
            return side
        moves = range(side.at + 1)
        return replace(
            side, at=bisect_left(moves, wanted, self.shared + 1, key=lambda at: self._settled(replace(side, at=at)))
        )

    def _is_in_contest(self, side: Side) -> bool:
        """False if a quest has ended since the parting, and the next has not begun."""
        if self._settled(side) == self._settled(replace(side, at=self.shared)):
            return True
        for stored in self.table.journal.log.backwards(side.branch, self.shared + 1, side.at):
            if any(opening.span is Span.ROUND for opening in stored.move.opens):
                return self._settled(replace(side, at=stored.move.at)) == self._settled(side)
        return False

    def _stage(self, side: Side) -> tuple[int, ...]:
        return self.comparer.stage(self.known(side))

    def _settled(self, side: Side) -> int:
        return len(self.table.ruleset.results(self.state(side.branch, side.at)))

    def _has_ended(self, side: Side) -> bool:
        return self.table.journal.tip(side.branch, side.at).winners is not None

    def _is_hidden(self, move: MoveMade) -> bool:
        return move.public_label is not None and not self.sees_all and move.seat != self.seat
