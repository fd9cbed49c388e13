"""The `eventsourcing` package on SQLite, holding Warhammer Quest campaigns."""

import operator
from functools import reduce
from pathlib import Path
from uuid import UUID, uuid4

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import DomainEvent
from eventsourcing.persistence import Mapper, StoredEvent

from domain.games import RULESETS
from domain.kernel.event import Event, fold
from events.codec import encode
from tests.support.playthrough import Playthrough

RULESET = RULESETS["warhammer-quest"]
ANY_EVENT = reduce(operator.or_, RULESET.event_types)


class Happened(DomainEvent):
    fact: dict


class StockPeer:
    """The package as it comes: a row for each event, with its own mapper and JSON transcoder."""

    name = "`eventsourcing`"

    def __init__(self, file: Path) -> None:
        self.application = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(file)})
        self.events = self.application.events

    def add(self, played: Playthrough) -> UUID:
        key, facts = uuid4(), (fact for move in played.transitions for fact in move.events)
        self.events.put([self.wrap(key, version, fact) for version, fact in enumerate(facts, 1)])
        return key

    def rebuild(self, key: UUID) -> object:
        return fold(RULESET.blank, self.load(key))

    def load(self, key: UUID) -> list[Event]:
        return msgspec.convert([event.fact for event in self.events.get(key)], list[ANY_EVENT])

    def wrap(self, key: UUID, version: int, fact: object) -> object:
        return Happened(key, version, Happened.create_timestamp(), msgspec.to_builtins(fact))


class EventMapper(Mapper):
    _decode = msgspec.json.Decoder(ANY_EVENT).decode

    def to_stored_event(self, domain_event):
        key, version, fact = domain_event
        return StoredEvent(key, version, "fact", encode(fact))

    def to_domain_event(self, stored_event):
        return self._decode(stored_event.state)


class TunedPeer(StockPeer):
    """The package at its fastest: questlog's own decoder in place of its mapper, and no timestamps."""

    name = "`eventsourcing` with questlog's codec"

    def __init__(self, file: Path) -> None:
        super().__init__(file)
        self.events.mapper = EventMapper(self.events.mapper.transcoder)

    def load(self, key: UUID) -> list[Event]:
        return list(self.events.get(key))

    def wrap(self, key: UUID, version: int, fact: object) -> object:
        return key, version, fact
