"""Checks a log's rolls and draws against its seeds, without the rules."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from domain.kernel.chance import SeededLuck, commitment
from domain.kernel.errors import IllegalMove
from domain.kernel.event import Event, Outcome
from events.codec import Codec
from events.fold.invariants import Nonsense, require
from events.records import BranchMade, GameCreated, Imported, MoveMade, Record, SeedOpened


class LuckReport(Struct):
    """Counts of rolls and draws, on all branches."""

    derived: int = 0
    """Derived again from an open seed, with the same result."""
    sealed: int = 0
    """Not checkable, since their seed is still secret."""
    typed: int = 0
    """Typed in from real dice or cards."""


class LuckCheck:
    """Give it every record, in order. It raises `Nonsense` at one that the committed luck cannot have given."""

    def __init__(self, codec: Codec[Any, Any], records: Sequence[Record]) -> None:
        self.report = LuckReport()
        self.commitments: dict[int, str] = {}
        self.seeds: dict[int, bytes] = {}
        self._codec = codec
        self._counters: dict[int | None, dict[str, int]] = {None: {}}
        for record in records:
            match record.entry:
                case GameCreated() | Imported() | BranchMade() as entry if entry.commitment is not None:
                    self.commitments[record.no] = entry.commitment
                case SeedOpened() as opened if seed := self._kept(opened):
                    self.seeds[opened.seed] = seed

    def check(self, record: Record) -> None:
        match record.entry:
            case SeedOpened() as opened:
                require(self._kept(opened), "the opened seed is not the one that was committed to")
            case MoveMade() as move:
                require(move.parent in self._counters, "the move follows no other")
                self._counters[record.no] = self._move(move, self._codec.events(move.events))

    def _kept(self, opened: SeedOpened) -> bytes | None:
        try:
            seed = bytes.fromhex(opened.value)
        except ValueError:
            return None
        return seed if len(seed) == 32 and commitment(seed) == self.commitments.get(opened.seed) else None

    def _move(self, move: MoveMade, events: Sequence[Event[Any, Any]]) -> dict[str, int]:
        outcomes = {place: event.outcomes for place, event in enumerate(events) if isinstance(event, Outcome)}
        require([fate.event for fate in move.fates] == list(outcomes), "the move's rolls and its events do not match")
        counters, seed = dict(self._counters[move.parent]), self.seeds.get(move.seed)
        for fate in move.fates:
            odds, came = fate.odds, outcomes[fate.event]
            require(odds.count > 0, "a roll or draw has no outcome")
            if odds.weights:
                weighed = odds.count == 1 and len(odds.weights) == len(odds.faces) and min(odds.weights) >= 0
                require(weighed and any(odds.weights), "a weighted draw takes one card, and has a weight for each")
            require(fate.counter == counters.get(odds.stream, 0), f"“{odds.stream}” skips or repeats some of its luck")
            counters[odds.stream] = fate.counter + odds.count
            try:
                odds.check(came)
            except IllegalMove as error:
                raise Nonsense(f"an outcome is impossible. {error}") from None
            if fate.typed:
                self.report.typed += 1
            elif seed is None:
                self.report.sealed += 1
            else:
                due = SeededLuck(seed).outcomes(odds, fate.counter)
                require(due == came, f"the dice do not follow the seed: it gives {due}, and the log says {came}")
                self.report.derived += 1
        require(counters == move.counters, "the move's count of luck used is wrong")
        return move.counters
