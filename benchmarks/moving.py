"""A move over the network, with 1,000 moves in the log: `questlog serve` against boardgame.io's server with FlatFile.

Each has one client, on one open connection, that sends a move as soon as the last is answered. The peer's game is a
trivial one, and it does not sync its files.
"""

import json
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median

import click

from benchmarks import growing
from benchmarks.figures import print_table, verdict
from service.cli.hosting import opened_site
from service.people import players
from service.play.table import open_unchecked
from service.settings import Settings
from tests.support.processes import Program, environment, free_port, serve

INTO = 1_000
TARGET = 2.5
HEADS = {"warhammer-quest": 300, "mummys-tomb": INTO, "adventurers": 60, "adventure-land": 60, "butkintuch": INTO}
"""Two games last for 1,000 moves if they are played at random. In the others, the rest were played and undone."""


@contextmanager
def peer(folder: Path) -> Iterator:
    """Gives a function that makes so many moves, and returns each one's milliseconds."""
    if not shutil.which("npm"):
        raise click.ClickException("The peer, boardgame.io, needs Node and npm.")
    shutil.copytree(Path(__file__).with_name("boardgame"), folder)
    subprocess.run(
        ["npm", "install", "--silent", "--no-audit", "--no-fund", "--ignore-scripts"], cwd=folder, check=True
    )
    port, pipes = str(free_port()), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with Program(["node", "peer.js", "serve", port, "games"], folder / "log") as server:
        server.until(lambda: "ready" in server.output, "boardgame.io was ready")
        with subprocess.Popen(["node", "peer.js", "play", port], cwd=folder, **pipes) as client:

            def play(moves: int) -> list[float]:
                print(moves, file=client.stdin, flush=True)
                return json.loads(client.stdout.readline())

            yield play


class Client:
    def __init__(self, http: HTTPConnection, token: str) -> None:
        self.http, self.headers, self.rng = http, {"Authorization": f"Bearer {token}"}, Random(1)

    def play(self, game_id: str, moves: int) -> list[float]:
        game, taken = self.ask("GET", f"/games/{game_id}")[0], []
        while game["decisions"] and len(taken) < moves:
            decision = game["decisions"][0]
            answer = {"decision": decision["id"], "move": self.rng.choice(decision["moves"])["id"]}
            game, ms = self.ask("POST", f"/games/{game_id}/moves", json.dumps(answer).encode())
            taken.append(ms)
        return taken

    def ask(self, method: str, route: str, body: bytes | None = None) -> tuple[dict, float]:
        started = time.perf_counter()
        self.http.request(method, f"/api/v1{route}", body, self.headers | {"Idempotency-Key": str(started)})
        response = self.http.getresponse()
        answer, ms = response.read(), 1000 * (time.perf_counter() - started)
        if response.status >= 300:
            raise click.ClickException(f"{method} {route} answered {response.status}: {answer!r}")
        return json.loads(answer), ms


def grown(player: str, ruleset: str, moves: int, rng: Random) -> str:
    """A game that has not ended."""
    for seed in range(1, 50):
        game = growing.new_game(player, ruleset, seed)
        if HEADS[ruleset] == INTO:
            growing.play(game, player, moves, rng, slips=1)
        else:
            growing.grow(game, player, moves, HEADS[ruleset], rng)
        if open_unchecked(game).game.ended is None:
            return game
    raise click.ClickException(f"No game of {ruleset} lasts long enough.")


def measure(folder: Path, quick: bool) -> None:
    into, rounds, rng = (310, 1, Random(1)) if quick else (INTO, 10, Random(1))
    with opened_site(Settings(folder / "data")):
        player, token = players.create_guest("Benchmark", "api")
        games = {ruleset: grown(player.id, ruleset, into, rng) for ruleset in HEADS}
        heads = {ruleset: open_unchecked(game).game.tip.at for ruleset, game in games.items()}
    with ExitStack() as running:
        their_moves = running.enter_context(peer(folder / "peer"))
        their_moves(into)
        server = running.enter_context(serve(folder / "log", environment(folder / "data")))
        client = Client(running.enter_context(closing(HTTPConnection("127.0.0.1", server.port))), token)
        time.sleep(0 if quick else 5)  # Its worker is still starting.
        theirs, ours = [], {ruleset: [] for ruleset in games}
        for _ in range(rounds):
            theirs += their_moves(10)
            for ruleset, game in games.items():
                ours[ruleset] += client.play(game, 10)
    usual = median(theirs)
    rows = [["boardgame.io, with a trivial game", f"{into:,}", f"{usual:.1f}", "", ""]]
    for ruleset, taken in ours.items():
        ratio = usual / median(taken)
        figures = f"{heads[ruleset]:,}", f"{median(taken):.1f}", f"{ratio:.1f}×"
        rows.append([f"`{ruleset}`", *figures, verdict(f"{TARGET}×", ratio >= TARGET)])
    print_table(["Server and game", "On the main line", "Median, ms", "Ratio", "Target"], rows)
