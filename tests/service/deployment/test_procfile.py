"""The Procfile's processes, run by honcho on PostgreSQL and Redis."""

import os
import subprocess

from tests.support.api import BOT, ME, Guest
from tests.support.processes import PATIENCE, ROOT, SCRIPTS, Server, free_port, is_running, wait_until
from tests.support.site import on_postgresql, on_redis


@on_postgresql
@on_redis
def test_release_then_web_and_worker_play_a_game_with_no_data_folder(env, settings, tmp_path):
    port = free_port()
    honcho = [str(SCRIPTS / "honcho"), "--app-root", str(tmp_path), "--procfile", str(ROOT / "Procfile"), "start"]
    env |= {"PATH": f"{SCRIPTS}{os.pathsep}{env['PATH']}", "HOME": str(tmp_path)}
    env |= {"PORT": str(port), "QUESTLOG_BIND": "127.0.0.1", "WEB_CONCURRENCY": "2"}

    release = subprocess.run([*honcho, "release"], env=env, capture_output=True, text=True, timeout=PATIENCE)
    assert release.returncode == 0, release.stdout + release.stderr

    with Server([*honcho, "web", "worker"], tmp_path / "honcho.log", env, port) as site:
        guest = Guest(site.http)
        game = guest.play_with_bots(guest.start(ME, BOT, ruleset="warhammer-quest", seed=1), moves=10)

        assert any(move["by_bot"] for move in guest.history(game)[1:])
        assert site.http.get("/").status_code == 200
        started = site.children()
        site.stop()
        wait_until(lambda: not any(map(is_running, started)), "every process to end")
        assert "Traceback" not in site.output
    assert not settings.data_dir.exists()
