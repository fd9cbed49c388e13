"""Bots when served: searches, moves that fail, and the queue of long jobs."""

import pytest
from sqlalchemy import update

from domain.kernel.errors import IllegalMove
from events.store.schema import games
from service import limits
from service.adapters import jobs, queue
from service.adapters.models import Job
from service.ai import bot_turns, reviews
from service.hosting import tasks
from tests.support.api import BOT, ME, Guest
from tests.support.calls import call, read, undo
from tests.support.processes import QUESTLOG, WITH_TOY, Program, wait_until
from tests.support.rows import execute, rows
from tests.support.toy.steps import Act

STRONG = {"kind": "bot", "level": "strong"}


def quick_task(app, game):
    with app.app_context():
        bot_turns.play(game["id"], 0)


def test_the_quick_task_leaves_a_search_to_one_long_job_however_often_it_is_swept(app, guest, work, monkeypatch):
    game, calls = guest.start(STRONG, ME), []
    monkeypatch.setattr(queue, "call_to_work", lambda: calls.append(1))

    for _ in range(3):
        quick_task(app, game)

    assert (guest.look(game)["head"], len(calls)) == (0, 1)
    assert work() == 1
    assert guest.look(game)["head"] == 1
    assert rows(app, Job.__table__) == []


@pytest.mark.parametrize(("mishap", "logged"), [("late", "ran out of time"), ("broken", "failed")])
def test_a_search_that_goes_wrong_is_logged_and_standard_moves(
    guest, toy, play_bots, monkeypatch, caplog, mishap, logged
):
    if mishap == "late":
        monkeypatch.setattr(limits, "SEARCH_SECONDS", 0)
    else:
        monkeypatch.setattr(toy, "sample", lambda *_: 1 / 0)

    play_bots(game := guest.start(STRONG, ME))

    assert guest.history(game)[1]["label"] == "Roll"
    assert logged in caplog.text


def test_a_job_for_a_turn_that_was_undone_does_nothing(app, guest, work):
    quick_task(app, game := guest.move(guest.start(ME, STRONG), "rest"))
    undone = undo(guest, game)

    assert work() == 1
    assert guest.look(game) == undone


def test_a_job_whose_worker_died_is_taken_again_when_its_lease_ends(app, guest, work, monkeypatch):
    quick_task(app, game := guest.start(STRONG, ME))
    with app.app_context():
        assert jobs.take(review_first=False)
    assert work() == 0

    later = jobs.now() + jobs.LEASE
    monkeypatch.setattr(jobs, "now", lambda: later)

    assert work() == 1
    assert guest.look(game)["head"] == 1


def test_a_strong_bot_waits_for_one_slice_at_most_however_many_reviews_are_ahead(app, guest, work, monkeypatch):
    monkeypatch.setattr(reviews, "SLICE_SECONDS", 0)
    for _ in range(3):
        read(guest, guest.play(guest.start(options={"rounds": 1})), "review", 202)
    quick_task(app, game := guest.start(STRONG, ME))

    work(2)

    assert guest.look(game)["head"] == 1
    assert [job.kind for job in rows(app, Job.__table__)] == ["review"] * 3


def test_a_job_that_fails_holds_up_no_other(app, guest, work, monkeypatch, caplog):
    monkeypatch.setattr(tasks.reviews, "work_on", lambda *_: 1 / 0)
    read(guest, guest.play(guest.start(options={"rounds": 1})), "review", 202)
    quick_task(app, game := guest.start(STRONG, ME))

    assert work() == 2
    assert guest.look(game)["head"] == 1
    assert "will be tried again" in caplog.text


def test_a_job_that_kills_its_worker_every_time_is_given_up(app, guest, work, wait):
    quick_task(app, game := guest.start(STRONG, ME))
    for _ in range(jobs.TRIES):
        with app.app_context():
            assert jobs.take(review_first=False)
        wait(seconds=jobs.LEASE.total_seconds())

    assert work() == 1
    assert "its worker stopped each time" in guest.look(game)["warning"]


def test_a_review_that_makes_progress_is_never_given_up(app, guest, work, monkeypatch):
    monkeypatch.setattr(reviews, "SLICE_SECONDS", 0)
    read(guest, game := guest.play(guest.start(options={"rounds": 2})), "review", 202)

    assert work() > jobs.TRIES
    assert read(guest, game, "review")["points"]


def test_a_bot_whose_own_choosing_fails_makes_a_legal_move(app, guest, toy, work, monkeypatch):
    monkeypatch.setattr(toy, "standard_move", lambda *_: 1 / 0)
    quick_task(app, game := guest.start(BOT, ME))

    assert work() == 1
    assert guest.look(game)["head"] == 1


def test_a_bot_does_not_go_round_for_ever_on_the_moves_that_are_left(app, guest, work, monkeypatch):
    def choose(step, play, option):
        if option != "rest":
            raise IllegalMove("Never.")
        play.then(step)

    monkeypatch.setattr(Act, "choose", choose)
    game = guest.start(BOT, ME)

    for _ in range(3):
        quick_task(app, game)
        work()

    assert guest.look(game)["head"] == 0
    assert "the rules refuse every move that would get it any further" in guest.look(game)["warning"]


def test_a_turn_that_was_given_up_is_swept_no_more_and_is_tried_again_after_a_week(app, guest, work, wait, monkeypatch):
    def sweep_and_play():
        woken = []
        with app.app_context(), monkeypatch.context() as patch:
            patch.setattr(queue, "wake_bots", lambda *turn: woken.append(turn))
            jobs.forget_old_failures()
            tasks.sweep()
        for _ in woken:
            quick_task(app, game)
        return len(woken) + work()

    with monkeypatch.context() as broken:
        broken.setattr(Act, "choose", _refuse)
        game, done = guest.start(BOT, ME), []
        for _ in range(4):
            wait(seconds=10)
            done.append(sweep_and_play())
    wait(days=8)

    assert done == [2, 1, 0, 0]
    assert sweep_and_play() > 0
    assert (guest.look(game)["head"], guest.look(game)["warning"]) == (1, None)


def test_a_bot_whose_move_cannot_be_saved_makes_another(app, guest, work, monkeypatch):
    label = Act.label
    monkeypatch.setattr(Act, "label", lambda *asked: label(*asked) if asked[-1] == "rest" else 1 / 0)
    quick_task(app, game := guest.start(BOT, ME))

    assert work() == 1
    assert guest.history(game)[1]["label"] == "Rest"


@pytest.mark.parametrize("can_be_opened", [True, False])
def test_a_turn_that_the_quick_task_never_finishes_is_left_to_a_job(app, guest, work, wait, can_be_opened):
    game = guest.start(BOT, ME)
    if not can_be_opened:
        execute(app, update(games).values(summary="{"))

    for _ in range(jobs.TRIES + 1):
        wait(seconds=31)
        with app.app_context():
            tasks.sweep()
        work()

    if can_be_opened:
        assert guest.look(game)["head"] == 1
    else:
        assert [(job.tries, job.given_up) for job in rows(app, Job.__table__)] == [(jobs.TRIES, True)]


def _refuse(*_):
    raise IllegalMove("Never.")


def test_serve_plays_a_strong_bot_gives_a_hint_and_makes_the_review_with_one_worker(serve):
    server = serve(toy=True)
    guest = Guest(server.http)
    game = guest.await_turn(guest.start(STRONG, ME, options={"rounds": 1}))
    asked = call(guest, game, "hints", 202, decision=game["decisions"][0]["id"])["decision"]

    assert wait_until(lambda: guest.get(f"/games/{game['id']}/hints", decision=asked).json()["moves"], "the hint")
    guest.play_with_bots(game)
    points = wait_until(lambda: guest.get(f"/games/{game['id']}/review").json().get("points"), "the review")

    assert len(points) == 5
    assert len(server.children()) == 1
    assert len(server.output.splitlines()) == 2


@pytest.mark.parametrize(("database_url", "redis_url"), [("postgresql", "redis")], indirect=True)
def test_a_search_that_hangs_holds_up_no_quick_bot_and_its_turn_comes_after_a_kill(app, guest, env, tmp_path):
    thinking = tmp_path / "thinking"
    hanging = env | WITH_TOY | {"TOY_SEARCHES_FOR_EVER": str(thinking)}
    with Program([QUESTLOG, "worker"], tmp_path / "doomed.log", hanging) as doomed:
        slow = guest.start(STRONG, ME)
        doomed.until(thinking.exists, "the search began")

        assert guest.play_with_bots(guest.start(BOT, ME, options={"rounds": 1}))["status"] == "finished"
        assert guest.look(slow)["head"] == 0

    with Program([QUESTLOG, "worker"], tmp_path / "next.log", env | WITH_TOY):
        assert guest.await_turn(slow)["head"] == 1
