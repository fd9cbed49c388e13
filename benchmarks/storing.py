"""Rebuilding Warhammer Quest campaigns as `questlog rebuild` does, against the `eventsourcing` package.

Both fold every event with the same code. questlog also writes the game's projections and snapshots, and commits.
"""

import gc
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import click

from benchmarks.figures import print_table, verdict
from benchmarks.stores import RULESET, StockPeer, TunedPeer
from domain.games import RULESETS
from domain.kernel.ruleset import Setup
from events.store.rebuild import rebuild_game
from service.adapters.database import connection, db
from service.cli.hosting import opened_site
from service.play.table import open_unchecked
from service.settings import Settings
from tests.support.playthrough import Playthrough
from tests.support.storing import store

TARGET = 2


def milliseconds(work: Callable, keys: list) -> float:
    """For one campaign, by the clock, so that the wait for the disk counts."""
    gc.collect()
    started = time.perf_counter()
    for key in keys:
        work(key)
    return 1000 * (time.perf_counter() - started) / len(keys)


def rebuild(game_id: str) -> None:
    rebuild_game(connection(), game_id, RULESETS)
    db.session.commit()


def final_state(game_id: str) -> object:
    table = open_unchecked(game_id)
    return table.replay.state(main := table.branch("main"), main.head)


def measure(folder: Path, quick: bool) -> None:
    campaigns, rounds = (1, 1) if quick else (6, 31)
    games = [Playthrough(RULESET, Setup("campaign", 2 + seed % 3), "standard", seed) for seed in range(campaigns)]
    moves = sum(len(played.moves) for played in games)
    events = sum(len(move.events) for played in games for move in played.transitions)
    ends = [played.states[-1] for played in games]
    with opened_site(Settings(folder)):
        ours = [store(played) for played in games]
        peers = {peer: list(map(peer.add, games)) for peer in (StockPeer(folder / "a.db"), TunedPeer(folder / "b.db"))}
        # Kept alive, every position of every game would slow the garbage collector, and so the peer most.
        del games
        work = {"questlog": (rebuild, ours)} | {peer.name: (peer.rebuild, keys) for peer, keys in peers.items()}
        taken = [{name: milliseconds(*each) for name, each in work.items()} for _ in range(rounds)]
        rebuilt = [list(map(final_state, ours)), *(list(map(peer.rebuild, keys)) for peer, keys in peers.items())]
    if any(states != ends for states in rebuilt):
        raise click.ClickException("A store does not give back the games that were played.")
    own, stock, tuned = (median(one[name] for one in taken) for name in work)
    print(f"{campaigns} campaigns, {moves:,} moves, {events:,} events.\n")
    print_table(
        ["Store", "One campaign, ms", "Ratio", "Target"],
        [
            ["questlog", f"{own:.1f}", "", ""],
            [StockPeer.name, f"{stock:.1f}", f"{stock / own:.1f}×", verdict(f"{TARGET}×", stock / own >= TARGET)],
            [TunedPeer.name, f"{tuned:.1f}", f"{tuned / own:.1f}×", ""],
        ],
    )
