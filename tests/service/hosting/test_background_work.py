"""No kind of background work holds up another or goes on failing for ever, on a real worker."""

from dataclasses import replace
from itertools import pairwise

import pytest
from sqlalchemy import update

from events.store.schema import games, snapshots, totals
from service.adapters import jobs
from service.adapters.models import Job
from service.calls import turn_notices
from service.story import game_totals
from tests.support.api import BOT, ME, Guest, body
from tests.support.calls import fork, read, undo
from tests.support.mail_and_webhooks import SilentHook, running
from tests.support.processes import wait_until
from tests.support.rows import execute, rows
from tests.support.site import on_both_stacks

pytestmark = on_both_stacks


def test_a_bot_answers_while_six_notices_wait_on_a_silent_webhook(app, http, guest, start_worker):
    with running(SilentHook) as silent:
        app.extensions["settings"] = replace(app.extensions["settings"], webhook_hosts=(silent.host,), notice_delay=0)
        with app.app_context():
            turn_notices.sweep()
        for called in (Guest(http) for _ in range(6)):
            body(called.request("PATCH", "/me", json={"webhook": f"http://{silent.host}/"}))
            called.start()
        worker = start_worker(QUESTLOG_WEBHOOK_HOSTS=silent.host, QUESTLOG_NOTICE_DELAY="0", TOY_PATIENT_WITH_HOOKS="1")
        worker.until(lambda: silent.connections == 4, "every sender waited on the webhook")

        game = guest.play_with_bots(guest.start(ME, BOT, {"kind": "bot", "level": "strong"}, options={"rounds": 1}))

        assert game["status"] == "finished"
        assert [job.failure for job in rows(app, Job.__table__) if job.kind == "notice"] == [None] * 6


def test_a_bot_whose_move_never_ends_makes_another(guest, start_worker):
    start_worker(TOY_LOOPS_ON="roll draw")

    game = guest.await_turn(guest.start(BOT, ME))

    assert (guest.history(game)[1]["label"], game["warning"]) == ("Rest", None)


def test_a_bot_with_no_move_left_tells_the_table_why_and_what_to_do(guest, start_worker, questlog):
    worker = start_worker(TOY_LOOPS_ON="roll draw rest")
    game = guest.move(guest.start(ME, BOT), "rest")

    warning = wait_until(lambda: guest.look(game)["warning"], "the warning")

    assert warning.startswith("The bot in seat 2 cannot go on: its moves set off effects that never end")
    assert "undo a move, take the seat" in warning
    assert questlog("jobs").stdout.startswith(f"{game['id']}\tmove\tgiven up after try 1\tits moves set off")
    assert worker.output.count("was given up") == 1
    assert undo(guest, game)["warning"] is None


def test_a_job_that_always_fails_is_given_up_after_growing_pauses_until_the_operator_retries(
    guest, start_worker, questlog, tmp_path
):
    game, tries = guest.play(guest.start(options={"rounds": 1})), tmp_path / "tries"
    read(guest, game, "review", 202)
    broken = start_worker(TOY_CANNOT_REVIEW=str(tries))

    broken.until(lambda: guest.get(f"/games/{game['id']}/review").status_code != 202, "it gave up")

    assert "could not be made: questlog met an error" in read(guest, game, "review", 409)["message"]
    pauses = [later - earlier for earlier, later in pairwise(map(float, tries.read_text().split()))]
    assert [pause >= least for pause, least in zip(pauses, (0.1, 0.4, 1.6), strict=True)] == [True] * (jobs.TRIES - 1)
    broken.stop()
    start_worker()
    assert "1 job(s)" in questlog("jobs", "--retry").stdout
    wait_until(lambda: guest.get(f"/games/{game['id']}/review").status_code == 200, "the review")
    wait_until(lambda: questlog("jobs").stdout == "No background work has failed.\n", "the failure to go")


def test_snapshots_of_an_older_version_are_taken_again(app, guest, start_worker):
    game = guest.play(guest.start(variant="long", seed=1), 45)
    guest.play(fork(guest, game, "Side", 25), 20)
    undo(guest, game, to=10)
    taken = rows(app, snapshots)
    execute(app, update(snapshots).values(version="0-old", state=b"{}"))

    start_worker()

    assert len(taken) == 4
    wait_until(lambda: rows(app, snapshots) == taken, "today's snapshots")


def test_the_worker_counts_still_games_so_that_statistics_fold_none(app, guest, start_worker, monkeypatch):
    played = [guest.play(guest.start(seed=seed)) for seed in range(3)]
    moves = sum(game["head"] for game in played)
    execute(app, update(games).values(updated=games.c.updated - 3_600_000))

    start_worker()

    wait_until(lambda: len(rows(app, totals)) == 3, "the totals")
    monkeypatch.setattr(game_totals, "open_unchecked", lambda *_: pytest.fail("A game was opened."))
    (career,) = guest.items("/statistics")
    assert (career["overall"]["games"], career["overall"]["totals"]["moves"]) == (3, moves)
