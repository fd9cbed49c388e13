"""The review through the API: when it opens, what it finds, and that it can always be made again."""

import pytest

from events.store.schema import analyses
from service.adapters.models import Job
from service.ai import bot_turns, reviews
from service.hosting.purge import archive_as_operator, purge
from tests.support.api import BOT, ME, OPEN
from tests.support.calls import consent, finish, fork, moves, promote, read, undo
from tests.support.rows import rows
from tests.support.site import on_both_databases
from tests.support.toy.steps import Act


@pytest.fixture
def reviewed(guest, work):
    def review(game):
        read(guest, game, "review", 202, branch=game["branch"])
        work()
        return read(guest, game, "review", branch=game["branch"])

    return review


def one_round(guest, *first_moves, seed=1):
    return guest.play(moves(guest, guest.start(options={"rounds": 1}, seed=seed), *first_moves))


@on_both_databases
def test_it_has_a_point_for_each_move_and_ends_on_the_result(guest, reviewed):
    game = guest.play(moves(guest, guest.start(seed=2), "roll", "roll"))

    review = reviewed(game)

    assert [point["at"] for point in review["points"]] == list(range(game["head"] + 1))
    assert all(0 < chance < 1 for chance in review["points"][0]["chances"])
    assert all(margin > 0 for margin in review["points"][0]["margins"])
    assert review["points"][-1]["chances"] == [seat in game["result"]["winners"] for seat in range(2)]


def test_it_shows_its_progress_and_comes_out_the_same_however_often_it_is_stopped(guest, work, reviewed, monkeypatch):
    at_one_go, game = reviewed(one_round(guest, "roll", "roll")), one_round(guest, "roll", "roll")
    monkeypatch.setattr(reviews, "SLICE_SECONDS", 0)
    progress = []

    while (answer := guest.get(f"/games/{game['id']}/review")).status_code == 202:
        progress.append(answer.json()["progress"])
        assert work(1)

    assert len(progress) > 9
    assert progress == sorted(set(progress))
    assert answer.json() == at_one_go


def test_a_rebuild_drops_it_and_it_is_made_again_on_demand(app, guest, reviewed, questlog):
    review = reviewed(game := one_round(guest))

    assert questlog("rebuild").returncode == 0

    assert rows(app, analyses) == []
    assert reviewed(game) == review


def test_a_purge_leaves_nothing_of_it(app, guest, work, monkeypatch):
    monkeypatch.setattr(reviews, "SLICE_SECONDS", 0)
    read(guest, game := one_round(guest), "review", 202)
    work(1)
    assert rows(app, analyses)

    with app.app_context():
        archive_as_operator(game["id"])
        purge(game["id"])

    assert rows(app, analyses) == rows(app, Job.__table__) == []


def test_it_follows_an_undo_a_branch_and_a_change_of_main_line(guest, reviewed):
    first = reviewed(game := one_round(guest, "rest", "rest"))
    side = guest.play(moves(guest, fork(guest, game, "side", 0), "roll", "rest"))
    second = reviewed(side)
    assert second["points"][1] != first["points"][1]

    promote(guest, side)
    assert read(guest, game, "review") == second
    assert read(guest, game, "review", branch="former main") == first

    undo(guest, game, to=0)
    read(guest, game, "review", 403)
    third = reviewed(guest.play(moves(guest, game, "draw", "rest")))
    assert third["points"][1] not in (first["points"][1], second["points"][1])


def test_rivals_get_none_while_the_main_line_goes_on_even_of_a_branch_that_has_ended(guest, friend):
    friend.join(game := guest.start(ME, OPEN, options={"rounds": 1}))
    fork(guest, game, "ahead", status=202)
    finish(consent(friend, game), guest, friend)

    for branch in ("main", "ahead"):
        assert "when the game has ended" in read(guest, game, "review", 403, branch=branch)["message"]
    finish(game, guest, friend)
    read(friend, game, "review", 202)


def test_a_later_branch_between_rivals_keeps_its_secrets(guest, friend):
    friend.join(game := guest.start(ME, OPEN, options={"rounds": 1}))
    later = fork(guest, finish(game, guest, friend), "later", 0, luck="fresh")

    assert "played to its end" in read(guest, game, "review", 403, branch="later")["message"]
    finish(later, guest, friend)
    assert "secrets" in read(guest, game, "review", 403, branch="later")["message"]


def test_a_move_that_the_rules_no_longer_offer_is_passed_over(guest, reviewed, monkeypatch):
    monkeypatch.setattr("domain.kernel.ai.review.LEAST_SWING", 0)
    monkeypatch.setattr("domain.kernel.ai.review.TurningPoint.has_cause", True)
    assert {1, 2} <= {point["at"] for point in reviewed(one_round(guest, "roll", "roll"))["turning_points"]}
    game = one_round(guest, "roll", "roll")
    monkeypatch.setattr(Act, "options", lambda *_: {"rest": "rest", "draw": "draw"})

    review = reviewed(game)

    assert len(review["points"]) == 5
    assert {1, 2}.isdisjoint(point["at"] for point in review["turning_points"])


def test_rules_that_fail_on_an_old_game_still_leave_its_graph(guest, toy, reviewed, monkeypatch, caplog):
    game = one_round(guest)
    monkeypatch.setattr(toy, "standard_move", lambda *_: 1 / 0)

    assert len(reviewed(game)["points"]) == 5
    assert "passes over a move" in caplog.text


@pytest.mark.usefixtures("quick_quests")
def test_a_campaigns_quests_are_reviewed_one_by_one_while_it_goes_on(app, guest, reviewed):
    game = guest.start(BOT, BOT, ruleset="warhammer-quest", seed=3)
    read(guest, game, "review", 403)
    while "Quest 3" not in guest.look(game)["caption"]:
        with app.app_context():
            bot_turns.play(game["id"], 0)

    review = reviewed(game)

    first, second = review["contests"]
    assert [one["title"][:8] for one in (first, second)] == ["Quest 1:", "Quest 2:"]
    assert [point["at"] for point in review["points"]] == list(range(second["last"] + 1))
    for quest in (first, second):
        assert "Settlement" in guest.look(game, at=quest["last"])["caption"]
        assert review["points"][quest["last"]]["chances"] == [bool(quest["winners"])] * 2
    assert 0 < review["points"][first["last"] + 1]["chances"][0] < 1


def test_a_logbook_has_none(guest):
    read(guest, guest.start(ruleset="warhammer-quest", variant="logbook"), "review", 422)
