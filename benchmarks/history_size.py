"""What a long history costs: 100,000 moves on 100 branches, against 1,000 moves on one.

Each game has a database of its own. Both are asked in turn, through the whole web stack in one process.
"""

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import click
from flask import Flask

from benchmarks import growing
from benchmarks.figures import machine, print_table
from domain.games import RULESETS
from service.adapters.database import db
from service.cli.hosting import opened_site
from service.people import players
from service.play.table import open_table
from service.settings import Settings
from service.timeline import branches, undo
from web.app import create_app

SMALL = 1_000
TARGET = 1.5


class Site:
    """A site that holds one game."""

    def __init__(self, folder: Path, database_url: str | None, ruleset: str) -> None:
        settings = Settings(folder, database_url, None)
        with opened_site(settings):
            db.engine.dispose()
        self.app: Flask = create_app(settings)
        self.http, self.rng = self.app.test_client(), Random(1)
        self.heads: dict[str, int] = {}
        self.firsts: dict[str, int] = {}
        with self.app.app_context():
            player, token = players.create_guest("Benchmark", "api")
            self.player, self.headers = player.id, {"Authorization": f"Bearer {token}"}
            self.game = growing.new_game(self.player, ruleset, 1)

    def grow(self, moves: int, lines: int) -> None:
        """Where a branch ends before it has its share, it is undone to its start and played again."""
        with self.app.app_context():
            for number in range(lines):
                name, first = "main", 0
                if number:
                    source, name = self.rng.choice(list(self.heads)), f"branch {number}"
                    first = self.rng.randrange(self.heads[source])
                    branches.make_branch(self.game, self.player, name, first, source)
                left = moves // lines
                while left := left - self.play(name, first, left):
                    aside = undo.undo(self.game, self.player, name, first).version
                    self.heads[f"undone-{aside}"], self.firsts[f"undone-{aside}"] = self.heads[name], first

    def play(self, name: str, first: int, most: int) -> int:
        made = growing.play(self.game, self.player, most, self.rng, name)
        self.heads[name], self.firsts[name] = open_table(self.game, self.player).branch(name).head, first
        return made

    def moment(self) -> tuple[str, int]:
        """Every stored move is as likely as any other."""
        (name,) = self.rng.choices(list(self.heads), [head - self.firsts[name] for name, head in self.heads.items()])
        return name, self.rng.randint(self.firsts[name] + 1, self.heads[name])

    def open_moment(self, _: int) -> float:
        name, at = self.moment()
        return self.timed(200, "GET", "", query_string={"branch": name, "at": at})

    def make_branch(self, number: int) -> float:
        name, at = self.moment()
        return self.timed(201, "POST", "/branches", json={"name": f"new {number}", "from": name, "at": at})

    def timed(self, status: int, method: str, route: str, **request: object) -> float:
        start = time.perf_counter()
        response = self.http.open(f"/api/v1/games/{self.game}{route}", method=method, headers=self.headers, **request)
        seconds = time.perf_counter() - start
        if response.status_code != status:
            raise click.ClickException(f"{method} {route} answered {response.status_code}: {response.text}")
        return seconds


def compare(small: Site, large: Site, action: Callable[[Site, int], float], times: int) -> list[tuple[float, float]]:
    """The milliseconds in each game: the median, and the 95th percentile."""
    taken: dict[Site, list[float]] = {small: [], large: []}
    for number in range(times):
        for site in (small, large) if number % 2 else (large, small):
            taken[site].append(1000 * action(site, number))
    little, much = (statistics.quantiles(taken[site], n=100) for site in (small, large))
    return [(little[49], much[49]), (little[94], much[94])]


@click.command(help=__doc__)
@click.option("--ruleset", type=click.Choice(list(RULESETS)), default="warhammer-quest", show_default=True)
@click.option("--moves", type=click.IntRange(SMALL), default=100_000, show_default=True)
@click.option("--branches", "lines", type=click.IntRange(1, 500), default=100, show_default=True)
@click.option("--databases", nargs=2, metavar="URL URL", help="Two empty PostgreSQL databases. Default: SQLite.")
def main(ruleset: str, moves: int, lines: int, databases: tuple[str, str] | None) -> None:
    os.environ["QUESTLOG_RATE_LIMITS"] = "off"
    click.echo(machine())
    with tempfile.TemporaryDirectory() as folder:
        urls = databases or (None, None)
        small, large = (Site(Path(folder, str(number)), url, ruleset) for number, url in enumerate(urls))
        for site, size in ((small, (SMALL, 1)), (large, (moves, lines))):
            site.grow(*size)
            stored = sum(head - site.firsts[name] for name, head in site.heads.items())
            click.echo(f"{stored:,} moves on {size[1]} branch(es) and {len(site.heads) - size[1]} undone line(s)")
        opening = compare(small, large, Site.open_moment, 2_000)
        branching = compare(small, large, Site.make_branch, 200)
    rows = [
        (f"{what}, {figure}", f"{little:.2f} ms", f"{much:.2f} ms", f"{much / little:.2f}×")
        for what, figures in (("Open a moment", opening), ("Make a branch", branching))
        for figure, (little, much) in zip(("median", "95th percentile"), figures, strict=True)
    ]
    print_table(("", f"{SMALL:,} moves", f"{moves:,} moves", "Ratio"), rows)
    if any(much > TARGET * little for little, much in (opening[0], branching[0])):
        raise click.ClickException(f"A median ratio is above the target of {TARGET}.")


if __name__ == "__main__":
    main()
