"""A move, a page and the list of games on a site of the usual size, and on one with ten times the games and moves.

Each site has a database of its own. Both are asked in turn, through the whole web stack in one process.
"""

import time
from pathlib import Path
from random import Random
from statistics import median

import click

from benchmarks import growing
from benchmarks.figures import print_table, verdict
from service.people import players
from service.settings import Settings
from web.app import create_app

TARGET = 1.3
GAMES, MINE, MOVES = 125, 25, 45
"""On the usual site, of the player who is measured, and in each campaign that they move in."""
CAMPAIGNS = 12
"""So many of the player's games wait for them on either site, so both lists show as much."""


class Site:
    def __init__(self, folder: Path, scale: int, quick: bool) -> None:
        app, self.rng = create_app(Settings(folder, rate_limits=False)), Random(1)
        self.http, self.campaigns, self.taken = app.test_client(), [], {}
        with app.app_context():
            (me, token), other = players.create_guest("Me", "api"), players.create_guest("Other", "api")[0]
            self.headers = {"Authorization": f"Bearer {token}"}
            self.http.set_cookie(app.config["TOKEN_COOKIE_NAME"], players.issue_token(me, "browser"))
            for number in range(scale * (2 if quick else GAMES)):
                player, is_played_on = me if number < scale * MINE else other, number < CAMPAIGNS
                game = growing.new_game(player.id, "warhammer-quest", number, bots=0 if is_played_on else 4)
                growing.play(game, player.id, scale * MOVES if is_played_on else MOVES, self.rng, slips=0)
                self.campaigns += [game] * is_played_on

    def visit(self, number: int) -> None:
        game = self.campaigns[number % len(self.campaigns)]
        for decision in self.http.get(f"/api/v1/games/{game}", headers=self.headers).json["decisions"][:1]:
            answer = {"decision": decision["id"], "move": self.rng.choice(decision["moves"])["id"]}
            self.timed("A move", "POST", f"/api/v1/games/{game}/moves", json=answer)
            self.timed("The table's page", "GET", f"/games/{game}")
        self.timed("The list of games: 20 from the API", "GET", "/api/v1/games?limit=20")
        self.timed("The list of games: the home page", "GET", "/")

    def timed(self, work: str, method: str, path: str, **request: object) -> None:
        started = time.perf_counter()
        response = self.http.open(path, method=method, headers=self.headers, **request)
        self.taken.setdefault(work, []).append(1000 * (time.perf_counter() - started))
        if response.status_code >= 300:
            raise click.ClickException(f"{method} {path} answered {response.status_code}: {response.text}")


def measure(folder: Path, quick: bool) -> None:
    usual, large = Site(folder / "usual", 1, quick), Site(folder / "large", 10, quick)
    for number in range(2 if quick else 20 * CAMPAIGNS):
        for site in (usual, large) if number % 2 else (large, usual):
            site.visit(number)
    rows = []
    for work in usual.taken:
        little, much = median(usual.taken[work]), median(large.taken[work])
        met = verdict(f"{TARGET}×", much <= TARGET * little)
        rows.append([work, f"{little:.1f}", f"{much:.1f}", f"{much / little:.2f}×", met])
    print(f"{GAMES} games of {MOVES} moves, against {10 * GAMES:,}, of which those played on have {10 * MOVES}.\n")
    print_table(["Work", "Usual, ms", "Ten times, ms", "Ratio", "At most"], rows)
