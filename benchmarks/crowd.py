"""1,000 live games on the Procfile's processes, PostgreSQL and Redis: each has a stream, and a move every 10 seconds.

Moves are sent at set times, however slow the last answer was, and each is timed from when it was due. One game in
eleven also seats a `standard` bot, whose moves come on top. A first round, in which the pools of connections
fill, must succeed but is not timed.
"""

import asyncio
import gc
import os
import resource
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import TypedDict

import msgspec
import psutil

from benchmarks import growing
from benchmarks.figures import print_table, verdict
from domain.games import RULESETS
from service.cli.hosting import opened_site
from service.people import players
from service.settings import Settings
from tests.support.processes import SCRIPTS, Program, Server, environment, free_port, procfile
from tests.support.services import PostgresServer, RedisServer

GAMES, EVERY = 1_000, 10
MOST_TIMES_IDLE, MOST_MEGABYTES = 20, 1_500
PATIENCE = 30


class Shown(TypedDict):
    version: int
    decisions: list[dict]


_read = msgspec.json.Decoder(Shown).decode


class Player:
    def __init__(self, number: int, port: int) -> None:
        self.port, self.rng = port, Random(number)
        player, self.token = players.create_guest(f"Player {number}", "api")
        self.game = growing.new_game(player.id, list(RULESETS)[number % len(RULESETS)], number, number % 11 == 0)
        growing.play(self.game, player.id, self.rng.randrange(10, 30), self.rng)
        self.shown: dict = {}
        self.turn_came = 0.0
        self.sent: dict[int, float] = {}
        self.heard: dict[int, float] = {}
        """When each version of the game was asked for, and when its stream told of it."""

    async def send(self, method: str, route: str, body: bytes = b"") -> tuple:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        head = f"{method} /api/v1/games/{self.game}{route} HTTP/1.0\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}"
        named = f"Authorization: Bearer {self.token}\r\nIdempotency-Key: {self.rng.random()}"
        writer.write(f"{head}\r\n{named}\r\n\r\n".encode() + body)
        status = (await reader.readuntil(b"\r\n\r\n")).split()[1]
        if not status.startswith(b"2"):
            raise ConnectionError(f"{method} {route} answered {status.decode()}")
        return reader, writer

    async def ask(self, method: str, route: str = "", body: bytes = b"") -> None:
        async with asyncio.timeout(PATIENCE):
            reader, writer = await self.send(method, route, body)
            self.shown = _read(await reader.read())
        writer.close()

    async def await_turn(self) -> None:
        async with asyncio.timeout(PATIENCE):
            while not self.shown.get("decisions"):
                await asyncio.sleep(0.5 if self.shown else 0)
                await self.ask("GET")
                self.turn_came = time.perf_counter()

    async def move(self, due: float) -> float:
        await self.await_turn()
        due = max(due, self.turn_came)
        await asyncio.sleep(due - time.perf_counter())
        decision = self.shown["decisions"][0]
        answer = {"decision": decision["id"], "move": self.rng.choice(decision["moves"])["id"]}
        await self.ask("POST", "/moves", msgspec.json.encode(answer))
        self.sent[self.shown["version"]] = due
        return 1000 * (time.perf_counter() - due)

    async def listen(self, reader: asyncio.StreamReader, _held_open: asyncio.StreamWriter) -> None:
        async for line in reader:
            if line.startswith(b"id: "):
                self.heard[int(line[4:])] = time.perf_counter()

    async def play(self, start: float, every: float, moves: int) -> list[float]:
        first = start + self.rng.uniform(0, every)
        await self.move(first)
        self.sent.clear()
        return [await self.move(first + number * every) for number in range(1, moves + 1)]


def memory_of(programs: list[Program]) -> float:
    total = 0
    for process in [process for program in programs for process in (program.process, *program.children())]:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 1e6


async def crowd_in(crowd: list[Player], every: float, moves: int, programs: list[Program]) -> list[list[str]]:
    """The first of the programs is the web processes'."""
    for player in crowd:
        await player.await_turn()
    idle = median([await player.move(time.perf_counter()) for player in crowd[:400]])
    streams = []
    for player in crowd:
        streams.append(asyncio.create_task(player.listen(*await player.send("GET", "/stream"))))
    start, used = time.perf_counter() + every / 2, programs[0].processor_seconds()
    played = await asyncio.gather(*(player.play(start, every, moves) for player in crowd), return_exceptions=True)
    await asyncio.sleep(2)
    megabytes, used = memory_of(programs), programs[0].processor_seconds() - used
    taken = [ms for one in played if isinstance(one, list) for ms in one]
    news = [1000 * (one.heard[no] - sent) for one in crowd for no, sent in one.sent.items() if no in one.heard]
    errors = 2 * len(crowd) * moves - len(taken) - len(news) + sum(stream.done() for stream in streams)
    for failure in {repr(one) for one in played if isinstance(one, Exception)}:
        print(failure)
    slow = quantiles(taken, n=100)[98]
    return [
        ["Moves", f"{len(taken):,}", ""],
        ["Moves that failed, news that never came, streams that closed", str(errors), verdict("0", not errors)],
        ["A move on the idle site, median", f"{idle:.1f} ms", ""],
        ["A move, median", f"{median(taken):.1f} ms", ""],
        [
            "A move, 99th percentile",
            f"{slow:.0f} ms, {slow / idle:.1f}× idle",
            verdict(f"{MOST_TIMES_IDLE}×", slow <= MOST_TIMES_IDLE * idle),
        ],
        ["From a move to its stream, median and 99th", f"{median(news):.0f}, {quantiles(news, n=100)[98]:.0f} ms", ""],
        ["The web processes' processor time for each move", f"{1000 * used / len(crowd) / (moves + 1):.1f} ms", ""],
        [
            "Memory of all processes (PSS), with every stream still open",
            f"{megabytes:.0f} MB",
            verdict("1.5 GB", megabytes < MOST_MEGABYTES),
        ],
    ]


def measure(folder: Path, quick: bool) -> None:
    games, every, moves = (20, 0.5, 2) if quick else (GAMES, EVERY, 6)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most := resource.getrlimit(resource.RLIMIT_NOFILE)[1]), most))
    with ExitStack() as running:
        running.callback((postgres := PostgresServer(syncs=True)).remove)
        running.callback((redis := RedisServer(folder)).stop)
        settings, port = Settings(folder / "data", f"{postgres.url}/postgres", redis.url), free_port()
        with opened_site(settings):
            crowd = [Player(number, port) for number in range(games)]
        env = environment(folder / "data", DATABASE_URL=settings.database_url, REDIS_URL=redis.url, PORT=str(port))
        env |= {"PATH": f"{SCRIPTS}{os.pathsep}{env['PATH']}", "HOME": str(folder), "QUESTLOG_RATE_LIMITS": "on"}
        env |= {"QUESTLOG_BIND": "127.0.0.1", "WEB_CONCURRENCY": "2"}
        worker = running.enter_context(Program(procfile("worker"), folder / "worker.log", env))
        web = running.enter_context(Server(procfile("web"), folder / "web.log", env, port))
        gc.freeze()  # The client's own pauses would count against the site.
        rows = asyncio.run(crowd_in(crowd, every, moves, [web, worker, postgres.program, redis.program]))
    print_table([f"{games:,} games and streams, two web processes and a worker", "Figure", "Target"], rows)
