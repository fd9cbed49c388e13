"""Deadlines, and being away. In a round of the toy game each seat acts in turn, and then all bid."""

from datetime import datetime, timedelta

import pytest

from service.adapters.database import now
from service.hosting import outages, tasks
from tests.support import calls
from tests.support.api import BOT, ME, OPEN, Guest, body
from tests.support.calls import export, upload
from tests.support.forging import Forgery


@pytest.fixture
def later(app, wait, work):
    """`later(hours=25)` moves the clock on, and lets a worker do what is then due."""

    def go_on(**length):
        wait(**length)
        with app.app_context():
            tasks.sweep()
        work()

    return go_on


@pytest.fixture
def timed(guest, friend):
    """It is the host's turn, and they have a day."""
    friend.join(game := guest.start(ME, OPEN, variant="long", seed=1, deadline_hours=24, visibility="link"))
    return game


def overdue(guest, game):
    return [move["seat"] for move in guest.history(game) if move["overdue"]]


def hours_left(guest, game, seat=0):
    falls = guest.look(game)["seats"][seat].get("deadline")
    return falls and round((datetime.fromisoformat(falls) - now()) / timedelta(hours=1))


def go_away(guest, days, status=200):
    return body(guest.request("PUT", "/me/absence", json={"until": f"{now() + timedelta(days=days):%F}"}), status)


def test_a_bot_makes_the_one_overdue_move_and_the_seat_stays(guest, friend, timed, later, host, other):
    later(hours=23)
    assert overdue(guest, timed) == []
    assert "A bot moves for you in 1 hour" in host.open(f"/games/{timed['id']}").text("#deadline")

    later(hours=2)
    later(minutes=1)

    game = guest.look(timed)
    assert (overdue(friend, timed), game["head"], game["my_seats"]) == ([0], 1, [0])
    assert (hours_left(guest, timed, 0), hours_left(guest, timed, 1)) == (None, 24)
    assert "1 move was made in your name" in host.open(f"/games/{timed['id']}").text("#welcome-back")
    assert f"in {guest.name}’s name" in other.open(f"/games/{timed['id']}").text("#news")
    assert "A bot made this move" in other.open(f"/games/{timed['id']}/history").text("#told")


def test_a_turn_of_several_steps_costs_one_deadline(guest, friend, later):
    heroes = [role["id"] for role in guest.items("/rulesets")[0]["roles"][:2]]
    game = guest.start(ME, OPEN, ruleset="warhammer-quest", seed=1, options={"heroes": heroes}, deadline_hours=24)
    friend.join(game)
    steps = []
    for _ in range(5):
        head = friend.play(game)["head"]
        later(hours=25)
        made = guest.history(game)[head + 1 :]
        has_next_turn = any(event.get("opens") == "turn" for event in made[-1]["events"])
        assert has_next_turn or friend.look(game)["decisions"]
        steps.append(len(made))

    assert max(steps) > 1
    assert set(overdue(guest, game)) == {0}


def test_an_order_comes_before_the_bot(guest, timed, later):
    calls.give_orders(guest, timed, "rest")
    later(hours=25)
    assert [(move["ordered"], move["overdue"]) for move in guest.history(timed)[1:]] == [(True, False)]


def test_the_clock_starts_when_the_last_seat_is_taken(guest, friend, later):
    game = guest.start(ME, OPEN, deadline_hours=24)
    later(days=3)
    friend.join(game)
    later(hours=1)
    assert hours_left(guest, game) == 23


def test_an_open_request_and_the_archive_stop_the_clock(guest, friend, timed, later):
    calls.call(friend, timed, "proposals", 202, kind="export")
    later(days=2)
    assert hours_left(guest, timed) is None
    calls.consent(guest, timed)
    later(hours=1)
    assert hours_left(guest, timed) == 23

    for archived in (True, False):
        later(days=0 if archived else 5)
        body(guest.request("PATCH", f"/games/{timed['id']}", json={"archived": archived}))
    later(hours=2)
    assert (hours_left(guest, timed), overdue(guest, timed)) == (22, [])


def test_a_rivals_notes_and_renaming_leave_the_clock_alone(guest, friend, timed, later):
    later(hours=20)
    calls.call(friend, timed, "notes", 201, text="Still here")
    body(friend.request("PATCH", f"/games/{timed['id']}", json={"title": "Slow"}))
    assert hours_left(guest, timed) == 4


def test_with_table_dice_the_server_rolls_an_overdue_roll_but_makes_no_draw(guest, later):
    game = guest.start(ME, ME, dice="table", secrets_may_show=True, deadline_hours=1)
    assert game["decisions"][0]["kind"] == "chance"
    later(days=1)
    assert (guest.look(game)["head"], hours_left(guest, game)) == (game["head"], None)

    while (asked := game["decisions"][0])["kind"] == "chance":
        game = calls.call(guest, game, "moves", 201, decision=asked["id"], outcomes=asked["faces"][: asked["count"]])
    guest.move(game, "roll")
    later(hours=2)
    assert [move["label"] for move in guest.history(game) if move["overdue"]] == ["Let the server roll"]


def test_a_table_that_everybody_has_left_is_not_played_out(guest, later, play_bots, host):
    game = guest.start(ME, BOT, variant="long", seed=1, deadline_hours=1)
    for _ in range(6):
        later(hours=2)
        play_bots(game)

    assert overdue(guest, game) == [0, 0, 0]
    assert "until somebody moves" in host.open(f"/games/{game['id']}").text("#deadline")
    guest.move(game)
    play_bots(game)
    assert hours_left(guest, game) == 1


@pytest.mark.parametrize(("days_off", "moved"), [(2, [0]), (7, [])])
def test_after_a_long_outage_deadlines_start_afresh(app, guest, timed, wait, later, days_off, moved):
    with app.app_context():
        outages.note_running()
        wait(days=days_off)
        outages.note_start()
    later(hours=1)
    assert overdue(guest, timed) == moved


def test_a_move_that_keeps_failing_is_given_up_and_the_table_says_so(timed, later, host, monkeypatch):
    monkeypatch.setattr("service.ai.overdue_turns.stand_in_answer", lambda *_: 1 / 0)
    for _ in range(4):
        later(hours=25)
    assert "could not make the overdue move" in host.open(f"/games/{timed['id']}").text("#deadline")


def test_an_absence_holds_the_deadline_and_shows_to_the_table_alone(http, guest, friend, timed, later):
    until = go_away(guest, 5)["away_until"]
    later(days=5)

    assert overdue(guest, timed) == []
    assert friend.look(timed)["seats"][0]["away_until"] == friend.items("/games")[0]["seats"][0]["away_until"] == until
    assert "away_until" not in Guest(http).look(timed)["seats"][0]
    later(days=2)
    assert overdue(guest, timed) == [0]
    assert "away_until" not in friend.look(timed)["seats"][0]


def test_coming_back_early_gives_one_whole_deadline(guest, timed, later):
    go_away(guest, 30)
    later(days=3)
    assert body(guest.request("DELETE", "/me/absence"))["away_until"] is None
    later(hours=23)
    body(guest.request("DELETE", "/me/absence"))
    assert overdue(guest, timed) == []
    later(hours=2)
    assert overdue(guest, timed) == [0]


@pytest.mark.parametrize("days", [-1, 91])
def test_an_absence_is_neither_past_nor_endless(guest, days):
    go_away(guest, days, 422)


def test_being_away_and_the_deadline_are_set_on_the_pages(guest, timed, host, other):
    table, until = f"/games/{timed['id']}", now() + timedelta(days=4)
    host.open(table).press("I am away", until=f"{until:%F}")
    assert f"{guest.name} is away until {until.day} {until:%B}." in other.open(table).text("#deadline")
    host.open("/account").press("I am back")
    assert "away" not in other.open(table).text("#deadline")

    host.open(f"{table}/seats").press("Save the settings", pace="days", deadline_hours="0")
    assert (guest.look(timed)["pace"], guest.look(timed)["deadline_hours"]) == ("days", None)


@pytest.mark.parametrize("hours", [-1, 10**15])
def test_a_file_with_an_impossible_deadline_is_refused(guest, toy, hours):
    file = Forgery(export(guest, guest.start()))
    file.append(guest.id, type="SettingsChanged", deadline_hours=hours)

    upload(guest, file.sealed(), 422)
