"""questlog's log and the `eventsourcing` package behind one face. Both are on SQLite, and sync every commit."""

import operator
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from uuid import UUID, uuid4

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import DomainEvent
from eventsourcing.persistence import Mapper, StoredEvent
from sqlalchemy import Connection

from domain.games import RULESETS
from domain.kernel.event import Event, fold
from events.codec import codec_of, encode
from events.store.replay import Replay
from events.store.snapshots import EVERY, due_snapshots
from events.store.stored_ledger import Journal
from service.adapters.database import db, now
from service.people import players
from service.play import games
from service.play.table import open_unchecked
from tests.support.playthrough import Playthrough
from tests.support.storing import store

RULESET = RULESETS["warhammer-quest"]
CODEC = codec_of(RULESET)
ANY_EVENT = reduce(operator.or_, RULESET.event_types)


class OurLog:
    """It needs an application context."""

    name = "questlog"

    def __init__(self, connection: Connection) -> None:
        self.connection, self.host = connection, players.create_guest("Host", "api")[0].id

    def adding(self, played: Playthrough) -> Iterator[str]:
        """Gives the game's key, first when it is set up and then after each move, which is worked out beforehand."""
        model = open_unchecked(store(played, self.host))
        main = model.branch("main")
        moves = [(one.move, CODEC.events(one.move.events)) for one in model.journal.log.moves(main, 1, main.head)]
        seats = [games.WantedSeat("me")] * played.setup.seats
        key = games.create_game(self.host, games.NewGame(RULESET.id, seats, seed=played.seed)).id
        db.session.rollback()
        journal, states = Journal.open(self.connection, key), played.states
        yield key
        for move, events in moves:
            journal.append(msgspec.structs.replace(move, events=msgspec.Raw(encode(events))), self.host, now())
            journal.snapshots += due_snapshots(CODEC, 0, move.at, states[move.at])
            journal.save()
            self.connection.commit()
            yield key

    def load(self, key: str) -> list[Event]:
        """From the set-up on, and never from a snapshot."""
        journal = Journal.open(self.connection, key)
        main = journal.named("main")
        return Replay(journal.log, CODEC).events(main, 0, main.head)

    def moment(self, key: str, at: int) -> object:
        journal = Journal.open(self.connection, key)
        return Replay(journal.log, CODEC).state(journal.named("main"), at)


class Happened(DomainEvent):
    fact: dict


class StockPeer:
    """The package as it comes: a row for each event, with its own mapper and JSON transcoder."""

    name = "`eventsourcing`"

    def __init__(self, file: Path) -> None:
        settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(file)}
        self.application = Application(env=settings | {"IS_SNAPSHOTTING_ENABLED": "y"})
        self.events, self.snapshots = self.application.events, self.application.snapshots
        self._versions: dict[UUID, list[int]] = {}
        """Of each move's last event. The package numbers events, not moves, and is given this for nothing."""

    def adding(self, played: Playthrough) -> Iterator[UUID]:
        key, version = uuid4(), 0
        versions = self._versions[key] = []
        for at, move in enumerate(played.transitions):
            self.events.put([self.wrap(key, number, fact) for number, fact in enumerate(move.events, version + 1)])
            versions.append(version := version + len(move.events))
            if at % EVERY == 0:
                self.snapshots.put([self.wrap(key, version, move.position.state)])
            yield key

    def load(self, key: UUID, after: int | None = None, last: int | None = None) -> list[Event]:
        return msgspec.convert([event.fact for event in self.events.get(key, gt=after, lte=last)], list[ANY_EVENT])

    def moment(self, key: UUID, at: int) -> object:
        last = self._versions[key][at]
        version, state = self.unwrap(next(self.snapshots.get(key, lte=last, desc=True, limit=1)))
        return fold(state, self.load(key, version, last))

    def wrap(self, key: UUID, version: int, fact: object) -> object:
        return Happened(key, version, Happened.create_timestamp(), msgspec.to_builtins(fact))

    def unwrap(self, snapshot: Happened) -> tuple[int, object]:
        return snapshot.originator_version, msgspec.convert(snapshot.fact, type(RULESET.blank))


class EventMapper(Mapper):
    _decode = msgspec.json.Decoder(ANY_EVENT).decode

    def to_stored_event(self, domain_event):
        key, version, fact = domain_event
        return StoredEvent(key, version, "fact", encode(fact))

    def to_domain_event(self, stored_event):
        return self._decode(stored_event.state)


class StateMapper(EventMapper):
    def to_domain_event(self, stored_event):
        return stored_event.originator_version, CODEC.state(stored_event.state)


class TunedPeer(StockPeer):
    """The package at its fastest: questlog's own decoder in place of its mapper, and no timestamps."""

    name = "`eventsourcing` with questlog's codec"

    def __init__(self, file: Path) -> None:
        super().__init__(file)
        transcoder = self.events.mapper.transcoder
        self.events.mapper, self.snapshots.mapper = EventMapper(transcoder), StateMapper(transcoder)

    def load(self, key: UUID, after: int | None = None, last: int | None = None) -> list[Event]:
        return list(self.events.get(key, gt=after, lte=last))

    def wrap(self, key: UUID, version: int, fact: object) -> object:
        return key, version, fact

    def unwrap(self, snapshot: tuple[int, object]) -> tuple[int, object]:
        return snapshot
