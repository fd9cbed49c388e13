"""Times rebuilding whole Warhammer Quest campaigns from SQLite: questlog's log against the `eventsourcing` package.

python -m benchmarks.rebuilding [--campaigns 6] [--rounds 15]
"""

import gc
import operator
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import reduce
from pathlib import Path
from statistics import median
from uuid import UUID, uuid4

import click
import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import DomainEvent
from eventsourcing.persistence import Mapper, StoredEvent

from benchmarks.figures import machine, print_table
from domain.games import RULESETS
from domain.kernel.event import Event, fold
from domain.kernel.ruleset import Setup
from events.rebuild import rebuild_game
from service.cli.operating import opened_site
from service.database import connection, db
from service.settings import Settings
from service.table import open_unchecked
from tests.support.playthrough import Playthrough
from tests.support.storing import store

RULESET = RULESETS["warhammer-quest"]
ANY_EVENT = reduce(operator.or_, RULESET.event_types)


class OurLog:
    """Reads from the set-up on, and never from a snapshot."""

    name = "questlog"

    def add(self, played: Playthrough) -> str:
        return store(played)

    def load(self, game_id: str) -> list[Event]:
        table = open_unchecked(game_id)
        main = table.branch("main")
        return table.replay.events(main, 0, main.head)


class Happened(DomainEvent):
    fact: dict


class StockPeer:
    """The package as it comes: a row for each event, with its own mapper and JSON transcoder."""

    name = "eventsourcing"

    def __init__(self, file: Path) -> None:
        self.application = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(file)})
        self.events = self.application.events

    def add(self, played: Playthrough) -> UUID:
        key, facts = uuid4(), (event for move in played.transitions for event in move.events)
        self.events.put([self.wrap(key, version, fact) for version, fact in enumerate(facts, 1)])
        return key

    def wrap(self, key: UUID, version: int, fact: Event) -> object:
        return Happened(key, version, Happened.create_timestamp(), msgspec.to_builtins(fact))

    def load(self, key: UUID) -> list[Event]:
        return msgspec.convert([event.fact for event in self.events.get(key)], list[ANY_EVENT])


class MsgspecMapper(Mapper):
    _decode = msgspec.json.Decoder(ANY_EVENT).decode

    def to_stored_event(self, domain_event):
        key, version, fact = domain_event
        return StoredEvent(key, version, "fact", msgspec.json.encode(fact))

    def to_domain_event(self, stored_event):
        return self._decode(stored_event.state)


class TunedPeer(StockPeer):
    """The package at its fastest: questlog's own decoder in place of its mapper, and no timestamps."""

    name = "eventsourcing with a msgspec mapper"

    def __init__(self, file: Path) -> None:
        super().__init__(file)
        self.events.mapper = MsgspecMapper(self.events.mapper.transcoder)

    def wrap(self, key: UUID, version: int, fact: Event) -> object:
        return key, version, fact

    def load(self, key: UUID) -> list[Event]:
        return list(self.events.get(key))


def milliseconds(work: Callable, each: Iterable) -> float:
    """Processor time: the files are cached, so nothing is waited for, and other programs disturb it less."""
    gc.collect()
    started = time.process_time()
    for one in each:
        work(one)
    return 1000 * (time.process_time() - started)


def time_once(log, keys: list) -> tuple[float, float, float]:
    """Loading, folding, and both together."""
    loaded = list(map(log.load, keys))
    return (
        milliseconds(log.load, keys),
        milliseconds(lambda events: fold(RULESET.blank, events), loaded),
        milliseconds(lambda key: fold(RULESET.blank, log.load(key)), keys),
    )


def rebuild_command(game_id: str) -> None:
    rebuild_game(connection(), game_id, RULESETS)
    db.session.commit()


@click.command(help=__doc__.splitlines()[0])
@click.option("--campaigns", type=click.IntRange(1), default=6, show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=15, show_default=True)
def main(campaigns: int, rounds: int) -> None:
    games = [Playthrough(RULESET, Setup("campaign", 2 + seed % 3), "standard", seed) for seed in range(campaigns)]
    moves = sum(len(played.moves) for played in games)
    events = sum(len(move.events) for played in games for move in played.transitions)
    ends = [played.states[-1] for played in games]
    with tempfile.TemporaryDirectory() as name, opened_site(Settings(folder := Path(name))):
        ours, *peers = logs = [OurLog(), StockPeer(folder / "stock.db"), TunedPeer(folder / "tuned.db")]
        keys = {log: list(map(log.add, games)) for log in logs}
        # Kept alive, every position of every game would slow the garbage collector, and so the peer most.
        del games
        for log in logs:
            if [fold(RULESET.blank, log.load(key)) for key in keys[log]] != ends:
                raise click.ClickException(f"{log.name} does not rebuild the games that were played.")
        taken = [{log: time_once(log, keys[log]) for log in logs} for _ in range(rounds)]
        command = median(milliseconds(rebuild_command, keys[ours]) for _ in range(rounds))
        db.engine.dispose()

    times = {log: [median(column) for column in zip(*(one[log] for one in taken), strict=True)] for log in logs}
    print(f"{machine()}\n{campaigns} campaigns, {moves:,} moves, {events:,} events; medians of {rounds} rounds\n")
    print_table(
        ["Store", "Load, ms", "Fold, ms", "Both, ms", "Events a second"],
        [
            [log.name, *(f"{ms:.1f}" for ms in times[log]), f"{round(1000 * events / times[log][2], -3):,.0f}"]
            for log in logs
        ],
    )
    for peer in peers:
        load, _, both = (theirs / mine for theirs, mine in zip(times[peer], times[ours], strict=True))
        print(f"Against {peer.name}: {both:.1f}× as fast; loading alone, {load:.1f}×.")
    print(f"`questlog rebuild`, which also writes projections and snapshots: {command / campaigns:.1f} ms a campaign.")


if __name__ == "__main__":
    main()
