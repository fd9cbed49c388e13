"""`questlog serve` as a real process: what it starts, and that all of it stops."""

import signal

import psutil
import pytest

from tests.support.api import BOT, ME, Guest
from tests.support.processes import PATIENCE, is_running, wait_until


def all_ended(processes) -> bool:
    return wait_until(lambda: not any(map(is_running, processes)), "every process to end")


def play_a_turn(server) -> tuple[Guest, dict]:
    guest = Guest(server.http)
    return guest, guest.await_turn(guest.start(BOT, ME))


def test_it_says_where_it_is_listens_on_loopback_alone_and_can_leave_the_worker_out(serve, settings):
    server = serve("--no-worker")

    listening = [socket.laddr for socket in server.process.net_connections() if socket.status == psutil.CONN_LISTEN]
    assert listening == [("127.0.0.1", server.port)]
    assert f"{server.url}/" in server.output
    assert str(settings.data_dir) in server.output
    assert server.children() == []
    assert settings.data_dir.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=lambda stop: stop.name)
def test_a_signal_stops_the_site_and_its_worker_quietly(serve, stop):
    server = serve(toy=True)
    play_a_turn(server)
    (worker,), greeting = server.children(), server.output

    server.process.send_signal(stop)

    assert server.process.wait(PATIENCE) == 0
    assert not is_running(worker)
    assert server.output == greeting
    assert len(greeting.splitlines()) == 2


def test_a_signal_while_the_worker_is_still_starting_stops_both(serve):
    server = serve()
    (worker,) = server.until(server.children, "a worker was started")

    assert server.stop() == 0
    assert not is_running(worker)
    assert "Traceback" not in server.output


def test_a_killed_server_leaves_no_worker_and_the_next_one_goes_on_with_the_game(serve):
    first = serve(toy=True)
    guest, game = play_a_turn(first)
    workers, game = first.children(), guest.move(game, "roll")
    saved = guest.history(game)

    first.process.kill()
    assert all_ended(workers)
    guest.http = serve(toy=True, port=first.port).http

    assert guest.history(game)[: len(saved)] == saved
    assert guest.play_with_bots(game)["status"] == "finished"


def test_a_folder_of_the_users_with_the_name_of_one_of_ours_does_no_harm(serve, tmp_path):
    for name in ("events", "service", "web"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").write_text("raise SystemExit('This is not questlog.')")

    server = serve(toy=True, QUESTLOG_DATA_DIR=str(tmp_path / "Zoë's 100% games? #1"))

    assert play_a_turn(server)[1]["at"] == 1
    assert {"broker.db", "questlog.db"} <= {file.name for file in (tmp_path / "Zoë's 100% games? #1").iterdir()}
