"""The Procfile's processes, run by honcho on PostgreSQL and Redis."""

import json
import os
import re
import socket
import sqlite3
import subprocess
from contextlib import ExitStack, closing, contextmanager

import httpx
import pytest
import redis
from limits import parse

from service import limits
from service.adapters import change_feed
from tests.support.api import BOT, ME, Guest
from tests.support.processes import PATIENCE, ROOT, SCRIPTS, Server, free_port, is_running, wait_until
from tests.support.scraping import METRICS_TOKEN, scrape
from tests.support.site import on_postgresql, on_redis


@pytest.fixture
def honcho(env, tmp_path):
    env |= {"PATH": f"{SCRIPTS}{os.pathsep}{env['PATH']}", "HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    env |= {"PORT": str(free_port()), "QUESTLOG_BIND": "127.0.0.1", "WEB_CONCURRENCY": "2"}
    return [str(SCRIPTS / "honcho"), "--app-root", str(tmp_path), "--procfile", str(ROOT / "Procfile"), "start"]


def web_processes(site):
    """Each is the child of gunicorn's own."""
    found = [child for child in site.children() if "web.app:create_app()" in child.cmdline()]
    return [child for child in found if child.parent() in found]


@contextmanager
def only(serving, processes):
    """A connection that is made now, and kept, goes to this process."""
    others = [process for process in processes if process != serving]
    for process in others:
        process.suspend()
    try:
        yield
    finally:
        for process in others:
            process.resume()


def open_stream(site, guest, game):
    stream = socket.create_connection(("127.0.0.1", site.port), PATIENCE)
    head = f"GET /api/v1/games/{game['id']}/stream HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {guest.token}"
    stream.sendall(f"{head}\r\n\r\n".encode())
    hear(stream, b": following")
    return stream


def hear(stream, expected):
    heard = b""
    while expected not in heard:
        assert b" 429 " not in heard
        assert heard.count(b"still here") < 4, f"No {expected} came."
        heard += (more := stream.recv(4096))
        assert more, heard


@on_postgresql
@on_redis
def test_two_web_processes_and_a_worker_are_one_site(honcho, env, settings, redis_server, tmp_path):
    env |= {"QUESTLOG_RATE_LIMITS": "on", "QUESTLOG_METRICS_TOKEN": METRICS_TOKEN}

    with Server(honcho, tmp_path / "honcho.log", env, int(env["PORT"])) as site, ExitStack() as held:
        guest = Guest(site.http)
        site.until(lambda: len(web_processes(site)) == 2, "it had two web processes")
        first, second = processes = web_processes(site)
        game = guest.play_with_bots(guest.start(ME, BOT, ruleset="warhammer-quest", seed=1), moves=4)
        assert any(move["by_bot"] for move in guest.history(game)[1:])
        assert site.http.get("/").status_code == 200

        def by(process, request):
            with only(process, processes), httpx.Client(base_url=site.url, timeout=PATIENCE, trust_env=False) as http:
                guest.http = http
                return request()

        # A change in one process is announced through Redis, and reaches the other's streams.
        game = by(first, lambda: guest.start(ruleset="warhammer-quest", seed=1))
        streams = by(second, lambda: [held.enter_context(open_stream(site, guest, game)) for _ in range(25)])
        with redis.Redis.from_url(redis_server.url) as client, client.pubsub() as news:
            wait_until(lambda: client.pubsub_numsub(change_feed.CHANNEL)[0][1] == 1, "the second process to listen")
            news.subscribe(change_feed.CHANNEL)
            news.get_message(timeout=PATIENCE)
            assert by(first, lambda: guest.move(game))["at"] == 1
            assert news.get_message(timeout=PATIENCE)["data"].split()[0] == game["id"].encode()
        for stream in streams:
            hear(stream, b'"at":1}')

        # It holds more streams than database connections, and still takes a move. Each process counts both's moves.
        assert by(second, lambda: guest.move(game))["at"] == 2
        for process in processes:
            assert by(process, lambda: scrape(guest.http))["questlog_move_seconds_count"] == 6

        def import_nothing(times):
            return {guest.request("POST", "/imports", content=b"x").status_code for _ in range(times)}

        assert by(first, lambda: import_nothing(parse(limits.IMPORTS.allowed).amount)) == {422}
        assert by(second, lambda: import_nothing(1)) == {429}
        assert "Traceback" not in site.output

        redis_server.stop()
        assert by(first, lambda: guest.move(game))["at"] == 3
        hear(streams[0], b'"at":3}')
        assert by(first, lambda: scrape(guest.http))["questlog_up broker"] == 0
        redis_server.start()
        assert by(first, lambda: guest.move(game))["at"] == 4
        hear(streams[0], b'"at":4}')

        held.close()
        started = site.children()
        site.stop()
        wait_until(lambda: not any(map(is_running, started)), "every process to end")
    lines = [json.loads(line) for line in re.findall(r"\| (\{.*)", site.output)]
    moved = {line["pid"] for line in lines if line.get("game") == game["id"] and line["method"] == "POST"}
    assert moved == {first.pid, second.pid}
    assert guest.token not in site.output
    assert not settings.data_dir.exists()


def test_the_web_process_refuses_a_database_from_a_newer_release(honcho, env, settings):
    settings.data_dir.mkdir()
    with closing(sqlite3.connect(settings.database.database)) as database:
        database.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
        before = list(database.iterdump())

        env |= {"WEB_CONCURRENCY": "1"}
        done = subprocess.run([*honcho, "web"], env=env, capture_output=True, text=True, timeout=PATIENCE)

        assert done.returncode != 0
        assert "written by a newer questlog" in done.stdout
        assert "Traceback" not in done.stdout
        assert list(database.iterdump()) == before
