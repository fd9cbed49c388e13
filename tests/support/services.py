"""Fixtures for PostgreSQL, Redis and Chromium. Where one is missing, its tests skip and say what to install."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import pytest
import redis

from tests.support.processes import Program, free_port


def _as_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def _postgresql_programs() -> Path:
    on_path = shutil.which("initdb")
    found = [Path(on_path).resolve()] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not found:
        pytest.skip("Needs PostgreSQL: `apt-get install postgresql` or `brew install postgresql`.")
    return found[-1].parent


@pytest.fixture(scope="session")
def postgresql_server() -> Iterator[str]:
    """The URL of a server of this test process's own, without a database name."""
    programs, port = _postgresql_programs(), free_port()
    # Not under pytest's own temporary folder, which another user cannot enter.
    with tempfile.TemporaryDirectory(prefix="questlog-postgresql-") as folder:
        user = []
        if _as_root():
            shutil.chown(folder, "postgres")
            user = ["runuser", "-u", "postgres", "--"]

        def run(program: str, *arguments: str) -> None:
            command = [*user, programs / program, "-D", f"{folder}/data", *arguments]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout + done.stderr

        run("initdb", "--username=questlog", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        options = f"-p {port} -h 127.0.0.1 -k {folder} -c fsync=off"
        run("pg_ctl", "--wait", "--log", f"{folder}/log", "--options", options, "start")
        yield f"postgresql://questlog@127.0.0.1:{port}"
        run("pg_ctl", "--wait", "--mode=immediate", "stop")


class RedisServer:
    """It keeps nothing on disk, so `stop` and `start` lose every message."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"
        self.start()

    def start(self) -> None:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        self._program = Program(command, self._folder / "redis.log")
        self._program.until(self._answers, "Redis answered")

    def stop(self) -> None:
        self._program.kill()

    def _answers(self) -> bool:
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.ping()
        return False


@pytest.fixture
def redis_server(tmp_path) -> Iterator[RedisServer]:
    if not shutil.which("redis-server"):
        pytest.skip("Needs Redis: `apt-get install redis-server` or `brew install redis`.")
    server = RedisServer(tmp_path)
    yield server
    server.stop()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if found is None:
        pytest.skip("Needs Chromium on the PATH: `apt-get install chromium`.")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=found, args=["--disable-gpu", "--disable-quic"])
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A tab of a browser that nobody has used."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        yield context.new_page()
