"""Bots play a side branch to its end, as a job."""

import pytest

from domain.kernel.errors import RulesError
from service.ai import play_outs
from tests.support.api import BOT, ME
from tests.support.calls import call, consent, edit, export, finish, fork, promote, read, undo, upload
from tests.support.processes import wait_until


def play_out(guest, branch, status=202):
    return call(guest, branch, "play-outs", status, branch=branch["branch"], moment=branch["moment"])


@pytest.fixture
def move_by_move(monkeypatch):
    monkeypatch.setattr(play_outs, "SLICE_SECONDS", 0)


def test_a_real_worker_plays_one_quest_and_leaves_the_seats_and_the_main_line_alone(guest, start_worker):
    game = guest.start(ME, BOT, ruleset="warhammer-quest", seed=2)
    branch = fork(guest, game, "What if")
    play_out(guest, branch)
    play_out(guest, branch)

    start_worker()
    wait_until(lambda: guest.get(f"/games/{game['id']}/play-outs", branch="What if").status_code == 200, "the bots")

    after = guest.await_turn(branch)
    assert after["caption"].lower().endswith("after quest 1")
    assert [seat["kind"] for seat in after["seats"]] == ["player", "bot"]
    assert not [move for move in guest.history(game) if move["seat"] == 0]
    assert play_out(guest, branch, 200)["status"] == "idle"


def test_a_double_tap_is_one_job_whose_moves_count_for_nobody_and_survive_an_export(guest, solo, work):
    career, branch = guest.get("/statistics").json(), fork(guest, solo, "What if")
    play_out(guest, branch), play_out(guest, branch)
    assert work(1) == 1
    work()

    assert guest.look(branch)["result"]
    assert guest.look(solo)["head"] == 0
    assert guest.get("/statistics").json() == career
    assert guest.look(upload(guest, export(guest, solo)) | {"branch": "What if"})["result"]
    call(guest, solo, "play-outs", 409, branch="What if")


@pytest.mark.parametrize(
    "interrupt",
    [
        promote,
        lambda guest, branch: undo(guest, branch, to=0),
        lambda guest, branch: edit(guest, branch, archived=True),
    ],
)
def test_a_promotion_an_undo_or_archiving_stops_it(guest, solo, work, move_by_move, interrupt):
    play_out(guest, branch := fork(guest, solo, "What if"))
    work(2)
    assert guest.look(branch)["head"] == 2

    version = interrupt(guest, branch)["version"]
    work()

    assert guest.look(solo)["version"] == version


def test_the_main_line_a_logbook_and_table_dice_are_refused(guest, solo):
    play_out(guest, solo, 422)
    for setup in ({"variant": "logbook"}, {"dice": "table"}):
        play_out(guest, fork(guest, guest.start(ruleset="warhammer-quest", **setup), "What if"), 422)


def test_rivals_get_it_and_the_chance_to_win_once_the_main_line_has_ended(guest, friend, stranger, duel):
    fork(guest, duel, "What if", status=202)
    branch = guest.move(consent(friend, duel), "draw")
    play_out(guest, branch, 403)
    assert "chance" not in str(read(guest, duel, "compare", a="main", b="What if")["summary"])

    finish(duel, guest, friend)

    assert "Host’s chance to win" in read(guest, duel, "compare", a="main", b="What if")["summary"][2]
    play_out(stranger, branch, 403)
    play_out(guest, branch)


def test_bots_that_cannot_go_on_say_why_and_can_be_asked_again(guest, solo, work, monkeypatch):
    def refuse(*arguments):
        raise RulesError("No.")

    play_out(guest, branch := fork(guest, solo, "What if"))
    with monkeypatch.context() as patch:
        patch.setattr("domain.kernel.engine.Engine.decide", refuse)
        work()
    assert "the rules refuse every move" in read(guest, solo, "play-outs", branch="What if")["failure"]

    play_out(guest, branch)
    work()

    assert guest.look(branch)["result"]


def test_a_result_that_bots_played_out_is_nobodys_after_a_promotion(guest, solo, work):
    play_out(guest, branch := fork(guest, solo, "What if"))
    work()
    promote(guest, branch)

    (career,) = guest.items("/statistics")

    assert (career["overall"]["finished"], career["overall"]["won"], career["seconds"]) == (0, 0, 0)
    assert career["best_moments"] == career["quests"] == []


def test_a_quest_that_bots_played_out_stays_out_of_the_career_when_its_holder_plays_on(guest, work, play_bots):
    play_out(guest, branch := fork(guest, game := guest.start(ME, BOT, ruleset="warhammer-quest", seed=2), "What if"))
    work()
    promote(guest, branch)
    play_bots(game)
    guest.move(game)

    (career,) = guest.items("/statistics")

    assert career["quests"] == []
    assert career["overall"]["totals"]["moves"] == 1


def test_whoever_takes_over_from_a_play_out_has_the_result(guest, solo, work, move_by_move):
    play_out(guest, branch := fork(guest, solo, "What if"))
    work(2)
    promote(guest, branch)
    guest.items("/statistics")
    finish(solo, guest)

    assert guest.items("/statistics")[0]["overall"]["won"] == 1
