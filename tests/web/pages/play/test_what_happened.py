"""What the table tells its reader: the news of a tap, and the story so far for somebody who comes back."""

import pytest

from tests.support.api import BOT, ME, body
from tests.support.pages import Reader


@pytest.fixture
def host(app, guest) -> Reader:
    return Reader.of(app, guest)


def test_the_result_of_my_tap_stays_in_sight_when_bots_have_moved_since(host, play_bots):
    mine = host.start("me", "bot:standard", seed="1").press("Roll").text("#headline")
    assert "Trader 0 rolls" in mine

    play_bots(host.game)

    assert host.open(host.url).text("#headline") == mine
    assert "Trader 1 rolls" in host.text("#besides")
    assert [beat["data-at"] for beat in host.page.select("#beats > li")] == ["1", "2", "3"]


def test_a_move_that_was_undone_is_not_news(host, play_bots):
    host.start("me", "bot:standard", seed="1").press("Rest")

    assert host.press("Undo").text("#headline") == "The game is set up."


def test_moves_that_are_sent_together_are_made_together_or_not_at_all(guest, host):
    game = guest.move(guest.start(ME, ME), "rest")
    host.open(f"/games/{game['id']}?seat=1")
    rest = host.control("Rest")
    value, card = rest["value"], guest.look(game, seat=1)["view"]["traders"][1]["hand"][0]

    rest["value"] = f"{value}|bid:no-such-card"
    assert host.press(rest, 422).at == 1
    rest["value"] = f"{value}|bid:{card}"
    assert host.press(rest).at == 3
    assert host.press("Take back your last move").at == 1


def test_somebody_who_comes_back_after_days_gets_the_story_so_far(guest, host, play_bots, wait):
    game = guest.move(guest.start(ME, BOT, BOT, variant="long", seed=1), "rest")
    play_bots(game)
    assert not host.open(f"/games/{game['id']}").page.select("#welcome-back")

    wait(days=21)

    assert "You last played 21 days ago Round 1 of 20." in host.open(host.url).text("#welcome-back")
    assert host.follow("Replay from there").page.find(id="browser")["data-at"] == "0"


def test_a_player_whose_seat_is_with_a_bot_reads_the_story_before_taking_it_back(
    guest, friend, host, allies, play_bots
):
    body(guest.request("PUT", f"/games/{allies['id']}/seats/0", json=BOT))
    while (game := friend.look(allies))["view"]["stage"] != "settlement":
        play_bots(friend.move(game) if game["decisions"] else game)

    story = host.open(f"/games/{game['id']}").text("#welcome-back")

    assert "High Water" in story
    assert "moves were made in your name" in story
    assert guest.look(game)["my_seats"] == []
    host.press("Take Warden back")
    assert guest.look(game)["my_seats"] == [0]


def test_on_a_shared_device_back_shows_the_cover_and_the_arrow_never_points_at_the_other_persons_move(host):
    first = host.start("me", "me", seed="1").follow("I am").url
    assert host.press("Rest").page.select("#undo-at-hand")

    host.follow("Hide my cards and pass the device")
    cover = host.url
    assert host.open(first).page.select("#handover")

    host.open(cover).open(host.page.select("#handover a.primary")[0]["href"])
    assert host.page.select("#board")
    assert not host.page.select("#undo-at-hand")
    assert host.open(first).page.select("#handover")


def test_the_cover_holds_through_another_game_and_on_the_history(host):
    first = host.start("me", "me", seed="1").follow("I am").url
    host.open(first.replace("?", "/history?")).follow("Look as another seat")
    host.start("me", "me", seed="2").follow("I am")

    assert host.open(first).page.select("#handover")


def test_a_teller_that_fails_closes_no_table_and_refuses_no_last_move(guest, host, toy, monkeypatch, caplog):
    monkeypatch.setattr(toy, "teller", object())

    game = guest.play(guest.start(ME, ME, options={"rounds": 1}))

    assert game["result"]["reason"].startswith("The game is over")
    assert host.open(f"/games/{game['id']}").text("#headline").startswith("The game is over")
    assert "The teller of bazaar failed" in caplog.text
