"""Plays Warhammer Quest campaigns beside standard bots on a real `questlog serve`, for its delays and its memory.

python -m benchmarks.serving [--campaigns 3] [--database-url URL] [--redis-url URL]
"""

import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median, quantiles

import click
import psutil

from benchmarks.figures import machine, print_table
from tests.support.api import BOT, ME, Guest, body
from tests.support.processes import Server, environment, serve

HEALTH = "`GET /healthz`, for scale"
SAVED = "A person's move is saved and answered"
SEEN = "A bot's reply is seen by the person who moved"
FOLLOWED = "A bot's move follows another bot's"
POLL_SECONDS = 0.01


def play(guest: Guest, seats: int, seed: int) -> Iterator[tuple[str, float]]:
    """One campaign, in which the person moves at random. Gives each delay, in seconds."""
    rng = Random(seed)
    game = guest.await_turn(guest.start(ME, *[BOT] * (seats - 1), ruleset="warhammer-quest", seed=seed))
    while game["decisions"]:
        decision = game["decisions"][0]
        answer = {"decision": decision["id"], "move": rng.choice(decision["moves"])["id"]}
        # A person's move falls anywhere in the worker's cycle of polling the embedded broker.
        time.sleep(rng.uniform(0, 0.05))
        sent = time.perf_counter()
        game = body(guest.post(f"/games/{game['id']}/moves", answer), 201)
        yield SAVED, time.perf_counter() - sent
        if not game["decisions"] and not game["result"]:
            while guest.look(game)["head"] == game["head"]:
                time.sleep(POLL_SECONDS)
            yield SEEN, time.perf_counter() - sent
            game = guest.await_turn(game)
        sent = time.perf_counter()
        guest.http.get("/healthz").raise_for_status()
        yield HEALTH, time.perf_counter() - sent
    for before, move in pairwise(guest.history(game)[1:]):
        if before["by_bot"] and move["by_bot"]:
            yield (
                FOLLOWED,
                (datetime.fromisoformat(move["time"]) - datetime.fromisoformat(before["time"])).total_seconds(),
            )


def open_pages(guest: Guest) -> None:
    """Loads the templates, as a player's browser would."""
    game = guest.start(ME, ME, ruleset="warhammer-quest", visibility="link")
    guest.play(game, 50)
    for path in ("/", f"/games/{game['id']}", f"/games/{game['id']}/history"):
        guest.http.get(path).raise_for_status()


def peak_megabytes(process: psutil.Process) -> float:
    """The most that was ever resident, where the system keeps that; elsewhere, what is resident now."""
    status = Path(f"/proc/{process.pid}/status")
    if status.exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    return process.memory_info().rss / 1e6


def print_memory(server: Server) -> None:
    site, worker = peak_megabytes(server.process), sum(map(peak_megabytes, server.children()))
    print(f"Peak resident memory: site {site:.0f} MB + worker {worker:.0f} MB = {site + worker:.0f} MB.")


@click.command(help=__doc__.splitlines()[0])
@click.option("--campaigns", type=click.IntRange(1), default=3, show_default=True)
@click.option("--database-url", help="A scratch PostgreSQL database. Default: SQLite in a temporary folder.")
@click.option("--redis-url", help="A scratch Redis database. Default: the embedded broker.")
def main(campaigns: int, database_url: str | None, redis_url: str | None) -> None:
    delays = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        env = environment(Path(name) / "data", DATABASE_URL=database_url, REDIS_URL=redis_url)
        with serve(Path(name) / "serve.log", env) as server:
            guest = Guest(server.http)
            open_pages(guest)
            # The worker is up once it has played a game.
            guest.await_turn(guest.start(BOT, BOT, ruleset="warhammer-quest", variant="delve"))
            for seed in range(campaigns):
                for what, seconds in play(guest, 2 + seed % 3, seed):
                    delays[what].append(1000 * seconds)

            print(f"{machine()}\n{campaigns} campaigns\n")
            rows = []
            for what in (SEEN, FOLLOWED, SAVED, HEALTH):
                ms = delays[what]
                figures = median(ms), quantiles(ms, n=100, method="inclusive")[-1], max(ms)
                rows.append([what, f"{len(ms):,}", *(f"{figure:.0f}" for figure in figures)])
            print_table(["Delay", "Count", "Median, ms", "99th percentile, ms", "Longest, ms"], rows)
            print_memory(server)


if __name__ == "__main__":
    main()
