"""Appending, rebuilding and opening a past moment of Warhammer Quest campaigns, against the `eventsourcing` package."""

import gc
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random
from statistics import fmean, median

import click

from benchmarks.figures import print_table, verdict
from benchmarks.stores import RULESET, OurLog, StockPeer, TunedPeer
from domain.kernel.event import fold
from domain.kernel.ruleset import Setup
from service.adapters.database import db
from service.cli.hosting import opened_site
from service.settings import Settings
from tests.support.playthrough import Playthrough

MOMENTS = 300
TARGETS = {"Rebuild": 10, "Open a past moment": 3, "Append a move": 1.5}


def milliseconds(work: Callable, each: Iterable) -> float:
    """Processor time: the files are cached, so nothing is waited for, and other programs disturb it less."""
    gc.collect()
    started = time.process_time()
    for one in each:
        work(one)
    return 1000 * (time.process_time() - started)


def append(logs: list, games: list[Playthrough]) -> tuple[dict, dict]:
    """Each log's keys, and its mean move by the clock. The logs take turns, so that they meet the same disk."""
    keys, taken = {log: [] for log in logs}, {log: [] for log in logs}
    for played in games:
        adding = {log: log.adding(played) for log in logs}
        for log in logs:
            keys[log].append(next(adding[log]))
        for first in range(0, len(played.moves), 50):
            for log in logs:
                for _ in played.moves[first : first + 50]:
                    started = time.perf_counter()
                    next(adding[log])
                    taken[log].append(1000 * (time.perf_counter() - started))
    return keys, {log: fmean(taken[log]) for log in logs}


def read(log, keys: list, moments: list[tuple[int, int]]) -> dict[str, float]:
    loaded = list(map(log.load, keys))
    return {
        "Rebuild": milliseconds(lambda key: fold(RULESET.blank, log.load(key)), keys) / len(keys),
        "… its loading": milliseconds(log.load, keys) / len(keys),
        "… its folding": milliseconds(lambda events: fold(RULESET.blank, events), loaded) / len(keys),
        "Open a past moment": milliseconds(lambda one: log.moment(keys[one[0]], one[1]), moments) / len(moments),
    }


def measure(folder: Path, quick: bool) -> None:
    campaigns, rounds, rng = (1, 1, Random(1)) if quick else (6, 31, Random(1))
    games = [Playthrough(RULESET, Setup("campaign", 2 + seed % 3), "standard", seed) for seed in range(campaigns)]
    moves = sum(len(played.moves) for played in games)
    events = sum(len(move.events) for played in games for move in played.transitions)
    moments = [(n % campaigns, rng.randrange(len(games[n % campaigns].states))) for n in range(MOMENTS)]
    due = [played.states[-1] for played in games], [games[number].states[at] for number, at in moments]
    with opened_site(Settings(folder)), db.engine.connect() as connection:
        ours, stock, tuned = logs = [OurLog(connection), StockPeer(folder / "stock.db"), TunedPeer(folder / "tuned.db")]
        keys, appending = append(logs, games)
        # Kept alive, every position of every game would slow the garbage collector, and so the peer most.
        del games
        for log in logs:
            ends = [fold(RULESET.blank, log.load(key)) for key in keys[log]]
            if (ends, [log.moment(keys[log][number], at) for number, at in moments]) != due:
                raise click.ClickException(f"{log.name} does not give back the games that were played.")
        taken = [{log: read(log, keys[log], moments) for log in logs} for _ in range(rounds)]
    times = {work: {log: median(one[log][work] for one in taken) for log in logs} for work in taken[0][ours]}
    times["Append a move"] = appending
    print(
        f"{campaigns} campaigns, {moves:,} moves, {events:,} events. Times are ms, for one campaign, moment or move.\n"
    )
    print_table(
        ["Work", ours.name, stock.name, "Ratio", "Target", tuned.name, "Ratio"],
        [
            [
                *(work, f"{ms[ours]:.2f}", f"{ms[stock]:.2f}", f"{ms[stock] / ms[ours]:.1f}×"),
                verdict(f"{TARGETS[work]}×", ms[stock] / ms[ours] >= TARGETS[work]) if work in TARGETS else "",
                *(f"{ms[tuned]:.2f}", f"{ms[tuned] / ms[ours]:.1f}×"),
            ]
            for work, ms in times.items()
        ],
    )
