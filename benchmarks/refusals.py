"""What it costs `questlog serve` to refuse a request that is past a limit. It needs Linux.

python -m benchmarks.refusals
"""

import io
import re
import resource
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random

import click
import httpx

from benchmarks import growing
from benchmarks.figures import machine, print_table
from service import limits
from service.adapters import jobs
from service.cli.hosting import opened_site
from service.settings import Settings
from service.timeline import branches
from tests.support.api import Guest
from tests.support.processes import Server, environment, serve

MIB = 2**20
FLOOD = 500
HEADROOM = 192 * MIB
"""The kernel gives the web process no more than this beyond what it has, while it refuses."""
MOVES_IN_THE_LARGEST_UPLOAD = 27_000


def megabytes(server: Server, field: str) -> float:
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) / 1000


def cost(server: Server, what: str, status: int, send: Callable[[], httpx.Response], times: int = 1) -> list[str]:
    Path(f"/proc/{server.process.pid}/clear_refs").write_text("5")  # Brings the peak down to what is resident now.
    held, used = megabytes(server, "VmHWM"), server.processor_seconds()
    free = server.process.rlimit(resource.RLIMIT_DATA)
    server.process.rlimit(resource.RLIMIT_DATA, (server.process.memory_info().data + HEADROOM, free[1]))
    for _ in range(times):
        if (answer := send()).status_code != status:
            raise click.ClickException(f"{what}: {answer.status_code}, and not {status}. {answer.text[:200]}")
    server.process.rlimit(resource.RLIMIT_DATA, free)
    rise, seconds = megabytes(server, "VmHWM") - held, server.processor_seconds() - used
    return [what, f"{times:,}", str(status), f"{rise:.0f}", f"{1000 * seconds / times:,.0f}"]


def zip_bomb() -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("pack.yaml", bytes(200 * MIB))
    return file.getvalue()


def full_games(player: str) -> tuple[str, str]:
    """A finished game with all the branches and jobs that it may have, and one that is too long to upload."""
    full, long = (growing.new_game(player, "warhammer-quest", seed) for seed in (1, 2))
    growing.play(full, player, 10_000, Random(1))
    for number in range(limits.BRANCHES - 1):
        branches.make_branch(full, player, f"Branch {number}", 0)
    for number in range(limits.JOBS_A_GAME):
        jobs.add(full, jobs.Kind.HINT, 0, str(number))
    growing.grow(long, player, MOVES_IN_THE_LARGEST_UPLOAD, 100, Random(1))
    return f"/games/{full}", f"/games/{long}"


def measure(server: Server, guest: Guest, full: str, export: bytes) -> list[list[str]]:
    row, chat = partial(cost, server), partial(guest.post, f"{full}/chat")

    def upload(route: str, content: bytes) -> Callable[[], httpx.Response]:
        return partial(guest.post, route, content=content)

    rows = [
        row("A body of 100 MiB", 413, upload("/games", bytes(100 * MIB))),
        row("An import of 100 MiB, in chunks", 413, partial(guest.post, "/imports", content=iter([bytes(MIB)] * 100))),
        row("JSON nested 65,000 deep", 422, upload("/games", b"[" * 65_000), FLOOD),
        row("A chat message of 60,000 characters", 422, partial(chat, {"text": "x" * 60_000}), 20),
        row("A branch too many", 422, partial(guest.post, f"{full}/branches", {"name": "More"}), FLOOD),
        row("A review, with the game's queue full", 429, partial(guest.get, f"{full}/review"), FLOOD),
    ]
    with ExitStack() as held:
        for _ in range(limits.STREAMS_EACH):
            signed = {"Authorization": f"Bearer {guest.token}"}
            held.enter_context(server.http.stream("GET", f"/api/v1{full}/stream", headers=signed))
        rows.append(row("A stream too many", 429, partial(guest.get, f"{full}/stream"), FLOOD))
    while chat({"text": "Hello"}).status_code == 201:
        pass
    return [
        *rows,
        row("A chat message past its rate", 429, partial(chat, {"text": "Hello"}), FLOOD),
        row("A zip that would unpack to 200 MiB", 422, upload("/packs", zip_bomb())),
        row("An import of 32 MiB that is no export", 422, upload("/imports", bytes(limits.IMPORT_BYTES))),
        row("An export of 32 MiB whose end is cut off", 422, upload("/imports", export[: limits.IMPORT_BYTES])),
    ]


@click.command(help=__doc__.splitlines()[0])
def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        data, log = Path(folder, "data"), Path(folder, "log")
        env = environment(data, QUESTLOG_RATE_LIMITS="on")
        with serve(log, env, "--no-worker") as server:
            guest = Guest(server.http)
            with opened_site(Settings(data, rate_limits=False)):
                full, long = full_games(guest.id)
            export = guest.get(f"{long}/export").content
        # A fresh process holds no spare memory in which a refusal's could hide.
        with serve(log, env, "--no-worker") as server:
            guest.http = server.http
            guest.get(full)
            server.until(lambda: list(data.glob("backups/*.backup")), "it had made its daily backup")
            print(f"{machine()}. The web process holds {megabytes(server, 'VmRSS'):.0f} MB at first.\n")
            headings = ["Request", "Times", "Answer", "Rise in peak memory, MB", "Processor, ms each"]
            print_table(headings, measure(server, guest, full, export))


if __name__ == "__main__":
    main()
