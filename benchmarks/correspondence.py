"""How long a game takes when each person looks in once a day, with orders and without.

python -m benchmarks.correspondence [RULESET]...

A visit is a look that finds a decision waiting. It is idle if the person begins no turn in it.
"""

import logging
import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from random import Random
from typing import Any

import click
import httpx
from flask import Flask
from msgspec import Struct

from benchmarks.correspondents import Look, Wishes
from benchmarks.figures import print_table
from domain.games import RULESETS
from domain.kernel.ai.levels import bot_move
from domain.kernel.ruleset import Ruleset, Seen
from domain.kernel.steps import Choice
from events.fold.branches import MAIN
from service.adapters.database import db
from service.adapters.jobs import Kind
from service.cli.hosting import opened_site
from service.hosting import tasks
from service.play.table import open_unchecked
from service.settings import Settings
from tests.support.api import ME, OPEN, Guest, body
from web.app import create_app

MOST_DAYS = 2_000
STOPS = ("notable", "decisive")
HEADINGS = ("Game", "Orders", "Days", "Visits", "Visits a turn", "Idle visits", "Turns by order", "Won")


class Figures(Struct):
    days: int
    visits: int
    idle_visits: int
    turns: int
    ordered_turns: int
    won: int
    """Of the contests, such as a campaign's quests, those that had a winner."""
    contests: int


def way_to_plan(ruleset: Ruleset[Any, Any]) -> Callable[[Look], Wishes]:
    module = f"benchmarks.correspondents.{type(ruleset).__module__.split('.')[2]}"
    return import_module(module).plan if find_spec(module) else lambda look: Wishes()


class Correspondence:
    """One game. With no `stop` it has neither orders nor standing orders."""

    def __init__(self, app: Flask, ruleset: str, people: int, seed: int, stop: str | None) -> None:
        self.app, self.ruleset, self.stop = app, RULESETS[ruleset], stop
        self.arrivals, self.ties = Random(f"arrivals {seed}"), Random(f"ties {seed}")
        http = httpx.Client(transport=httpx.WSGITransport(app), base_url="http://localhost", trust_env=False)
        self.people = [Guest(http, f"Person {seat + 1}") for seat in range(people)]
        host, *friends = self.people
        pace = "days" if stop else "live"
        self.game = host.start(ME, *[OPEN] * len(friends), ruleset=ruleset, seed=seed, pace=pace)
        self.path = f"/games/{self.game['id']}"
        for friend in friends:
            friend.join(host.look(self.game))
        self.visits: list[list[int]] = []
        """For each, the heads at which the person moved."""

    def play(self) -> Figures:
        for day in range(1, MOST_DAYS):
            for seat in self.arrivals.sample(range(len(self.people)), len(self.people)):
                if self.look_in(seat)["result"]:
                    return self.figures(day)
        raise click.ClickException(f"A game of {self.ruleset.title} had not ended after {MOST_DAYS} days.")

    def look_in(self, seat: int) -> dict[str, Any]:
        person, heads = self.people[seat], []
        game = self.once_settled(person)
        while True:
            while game["decisions"]:
                heads.append(game["head"])
                answer = {"decision": game["decisions"][0]["id"], "move": self.standard_move(seat)}
                game = body(person.post(f"{self.path}/moves", answer), 201)
                if self.work():
                    game = person.look(game)
            if self.stop and not game["result"]:
                self.leave_orders(seat, game)
                game = self.once_settled(person)
            if not game["decisions"]:
                break
        if heads:
            self.visits.append(heads)
        return game

    def leave_orders(self, seat: int, game: dict[str, Any]) -> None:
        person = self.people[seat]
        with self.app.app_context():
            table = open_unchecked(game["id"])
            main = table.branch(MAIN)
            pack, known = table.pack_of(main.tip), self.ruleset.known_to(table.replay.state(main, main.head), seat)
        look = Look(game, body(person.get(f"{self.path}/orders")), self.ruleset, pack, seat, known)
        wishes = way_to_plan(self.ruleset)(look)
        sent = {"orders": list(wishes.orders), "stop": self.stop}
        standing = {} if wishes.standing is None else {"standing": list(wishes.standing)}
        body(person.request("PUT", f"{self.path}/orders", json=sent | standing))

    def standard_move(self, seat: int) -> str:
        with self.app.app_context():
            table = open_unchecked(self.game["id"])
            main = table.branch(MAIN)
            position = table.replay.position(main, main.head)
            decision = next(one for one in table.decisions(main, position) if one.seat == seat)
            return bot_move("standard", self.ruleset, table.pack_of(main.tip), position.state, decision, self.ties)

    def work(self) -> bool:
        """Does what a worker would. Returns whether there was anything."""
        done = False
        while True:
            with self.app.app_context():
                if not tasks.do_job([Kind.ORDER]):
                    return done
            done = True

    def once_settled(self, person: Guest) -> dict[str, Any]:
        self.work()
        return person.look(self.game)

    def figures(self, days: int) -> Figures:
        """The finished game is gone through again, for the planner to say where each turn began."""
        moves = {move["n"] - 1: move for move in self.people[0].history(self.game) if move["seat"] is not None}
        planner = self.ruleset.planner
        began: dict[tuple[int, str], int] = {}
        with self.app.app_context():
            table = open_unchecked(self.game["id"])
            main = table.branch(MAIN)
            engine, end = table.engine(main), table.replay.state(main, main.head)
            for head, move in moves.items():
                position = table.replay.position(main, head)
                decision = next(one for one in engine.decisions(position) if one.seat == move["seat"])
                if isinstance(decision.step, Choice):
                    known = self.ruleset.known_to(position.state, decision.seat)
                    seen = Seen(decision.seat, known, engine.pack, decision.step, decision.options)
                    if (turn := planner.turn(seen)) is not None and planner.opens_turn(seen):
                        began.setdefault((decision.seat, turn), head)
        starts, results = set(began.values()), self.ruleset.results(end)
        idle = sum(starts.isdisjoint(heads) for heads in self.visits)
        ordered = sum(moves[head]["ordered"] for head in starts)
        won = sum(bool(result.winners) for result in results)
        return Figures(days, len(self.visits), idle, len(starts), ordered, won, len(results))


@contextmanager
def site() -> Iterator[Flask]:
    with tempfile.TemporaryDirectory() as folder:
        with opened_site(settings := Settings(Path(folder), rate_limits=False)):
            db.engine.dispose()
        app = create_app(settings)
        logging.disable(logging.INFO)
        yield app


def row(ruleset: str, stop: str | None, games: Sequence[Figures]) -> list[str]:
    """Counts are medians. Shares are of all the games together."""

    def median(field: str) -> str:
        return f"{statistics.median(getattr(game, field) for game in games):g}"

    def ratio(part: str, whole: str, form: str) -> str:
        parts, wholes = (sum(getattr(game, field) for game in games) for field in (part, whole))
        return format(parts / wholes, form) if wholes else "–"

    return [
        RULESETS[ruleset].short_title,
        f"stop at `{stop}`" if stop else "none",
        median("days"),
        median("visits"),
        ratio("visits", "turns", ".2f"),
        median("idle_visits"),
        ratio("ordered_turns", "turns", ".0%"),
        ratio("won", "contests", ".0%"),
    ]


@click.command(help=__doc__.splitlines()[0])
@click.argument("rulesets", nargs=-1, type=click.Choice(list(RULESETS)))
@click.option("--games", default=20, show_default=True, help="For each row, with the seeds from 1.")
@click.option("--people", default=3, show_default=True)
@click.option("--stop", "stops", multiple=True, type=click.Choice(["none", *STOPS]), help="Only this row.")
def main(rulesets: Sequence[str], games: int, people: int, stops: Sequence[str]) -> None:
    rows = []
    with site() as app:
        for ruleset in rulesets or RULESETS:
            for stop in [None if name == "none" else name for name in stops or ("none", *STOPS)]:
                played = []
                for seed in range(1, games + 1):
                    played.append(Correspondence(app, ruleset, people, seed, stop).play())
                    click.echo(f"{ruleset}, stop {stop}, seed {seed}: {played[-1]}", err=True)
                rows.append(row(ruleset, stop, played))
    print_table(HEADINGS, rows)


if __name__ == "__main__":
    main()
