"""What it costs to look back on a campaign of 600 moves, against its table page and against one of 150.

Pages are asked for in turn, through the whole web stack in one process. A process keeps the beats of the lines that it
has told, so each page is timed both as the first of its process and as a later one.
"""

import os
import statistics
import tempfile
import time
from itertools import count
from pathlib import Path
from random import Random

import click

from benchmarks import growing
from benchmarks.figures import machine, print_table, verdict
from service.adapters.database import db
from service.cli.hosting import opened_site
from service.people import players
from service.settings import Settings
from service.story import told_line
from web.app import create_app

SHORT, LONG = 150, 600
MOST_TIMES_THE_TABLE = 3
PAGES = {
    "The outline": "/history?panel=outline",
    "A search that finds": "/history?panel=search&q=hero+fell",
    "A search that finds nothing": "/history?panel=search&q=dragon",
    "The chronicle": "/chronicle",
    "The highlights": "/history/marks",
}


class Site:
    def __init__(self, folder: Path) -> None:
        with opened_site(settings := Settings(folder)):
            db.engine.dispose()
        self.app = create_app(settings)
        self.http = self.app.test_client()
        with self.app.app_context():
            player, token = players.create_guest("Benchmark", "browser")
            self.player = player.id
        self.http.set_cookie(self.app.config["TOKEN_COOKIE_NAME"], token)

    def campaign(self, moves: int) -> str:
        """The first that lasts so long."""
        with self.app.app_context():
            games = ((growing.new_game(self.player, "warhammer-quest", seed), Random(seed)) for seed in count(1))
            return next(game for game, rng in games if growing.play(game, self.player, moves, rng) == moves)

    def milliseconds(self, game: str, page: str, *, first: bool) -> float:
        if first:
            told_line.forget()
        start = time.process_time()
        response = self.http.get(f"/games/{game}{page}")
        if response.status_code != 200:
            raise click.ClickException(f"{page} answered {response.status_code}.")
        return 1000 * (time.process_time() - start)


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(1), default=21, show_default=True)
def main(rounds: int) -> None:
    os.environ["QUESTLOG_RATE_LIMITS"] = "off"
    click.echo(machine())
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        short, long = site.campaign(SHORT), site.campaign(LONG)
        asked = [
            (game, page, first) for page in ("", *PAGES.values()) for game in (short, long) for first in (True, False)
        ]
        runs = [[site.milliseconds(game, page, first=first) for game, page, first in asked] for _ in range(rounds + 1)]
    taken = dict(zip(asked, map(statistics.median, zip(*runs[1:], strict=True)), strict=True))
    table = taken[long, "", False]

    def against_the_table(milliseconds: float) -> str:
        ratio = milliseconds / table
        return f"{milliseconds:.0f} ms, {verdict(f'{ratio:.1f}×', ratio <= MOST_TIMES_THE_TABLE)}"

    rows = [
        (
            name,
            against_the_table(taken[long, page, True]),
            against_the_table(taken[long, page, False]),
            f"{taken[long, page, True] / taken[short, page, True]:.1f}×",
        )
        for name, page in PAGES.items()
    ]
    headings = ("Page", "Asked for first", "Later", f"Against {SHORT} moves")
    print_table(headings, [("The table", "", f"{table:.0f} ms", ""), *rows])


if __name__ == "__main__":
    main()
