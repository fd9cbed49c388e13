"""Opens any moment of a game by folding its recorded events. No rule runs here."""

from collections.abc import Iterator
from typing import Generic

from domain.kernel.event import Event, P, S, fold
from domain.kernel.position import Position
from events.chain import decode_record
from events.codec import Codec
from events.fold.branches import Branch
from events.records import MoveMade
from events.store.record_rows import Log, StoredMove
from events.store.snapshots import nearest


class Replay(Generic[S, P]):
    def __init__(self, log: Log, codec: Codec[S, P]) -> None:
        self.log = log
        self.codec = codec

    def events(self, branch: Branch, first: int, last: int) -> list[Event[S, P]]:
        return self._events_in(self.log.bodies(branch, first, last))

    def state(self, branch: Branch, at: int) -> S:
        """The state after move `at`; before the set-up for -1."""
        if at < 0:
            return self.codec.ruleset.blank
        start, state = nearest(self.log.connection, self.log.game_id, self.codec, branch, at)
        return fold(state, self.events(branch, start + 1, at))

    def position(self, branch: Branch, at: int) -> Position[S, P]:
        start, state = nearest(self.log.connection, self.log.game_id, self.codec, branch, at)
        bodies = self.log.bodies(branch, min(start + 1, at), at)
        state = fold(state, self._events_in(bodies[: at - start]))
        move = decode_record(bodies[-1]).entry
        assert isinstance(move, MoveMade)
        return Position(state, self.codec.agenda(move.agenda), move.counters)

    def story(self, branch: Branch, first: int, last: int) -> Iterator[tuple[StoredMove, list[tuple[S, Event[S, P]]]]]:
        """Each move with its events, and each event with the state just before it."""
        state = self.state(branch, first - 1) if first <= last else self.codec.ruleset.blank
        for stored in self.log.moves(branch, first, last):
            facts = []
            for event in self.codec.events(stored.move.events):
                facts.append((state, event))
                state = event.evolve(state)
            yield stored, facts

    def _events_in(self, bodies: list[str]) -> list[Event[S, P]]:
        return [event for body in bodies for event in self.codec.events_in(body)]
