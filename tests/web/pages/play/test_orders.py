"""Planning turns at the table, without scripts."""

import pytest

from tests.support.api import ME, OPEN
from tests.support.calls import give_orders, orders
from tests.support.pages import Reader


@pytest.fixture
def host(app, guest):
    return Reader.of(app, guest)


@pytest.fixture
def other(app, friend):
    return Reader.of(app, friend)


def planned(reader):
    return reader.texts(".queue li:not(.free) span")


def test_two_taps_plan_two_turns_and_the_log_marks_what_they_played(guest, rivals, other, work):
    other.open(f"/games/{rivals['id']}")
    assert other.text("#to-plan") == "Plan your next turns"

    other.press("Rest").press("Roll").press("At any news")
    assert (planned(other), other.text("#to-plan")) == (["1. Rest", "2. Roll"], "2 turns planned")

    guest.move(rivals, "rest")
    work()
    assert "Rest By order" in other.open(other.url).text("#move-2")
    assert planned(other) == ["1. Roll"]
    assert planned(other.press("Take out “Roll”")) == []


def test_a_form_that_is_sent_twice_plans_once_and_an_old_one_brings_no_order_back(guest, friend, rivals, other, work):
    page = other.open(f"/games/{rivals['id']}").page
    other.press("Rest").page = page
    assert planned(other.press("Rest")) == ["1. Rest"]

    guest.move(rivals, "rest")
    work()
    other.press(other.page.select_one("[name=add][value=draw]"), 409)

    assert "have changed" in other.text("#plan .fault")
    assert orders(friend, rivals)["orders"] == []


def test_a_standing_order_is_saved_without_touching_the_queue(friend, rivals, other):
    give_orders(friend, rivals, "roll")

    other.open(f"/games/{rivals['id']}").press("Save the standing orders", standing="bid:bot")

    assert (orders(friend, rivals)["standing"], planned(other)) == (["bid:bot"], ["1. Roll"])


def test_the_table_says_why_orders_stopped(guest, rivals, host, work, monkeypatch):
    monkeypatch.setattr("tests.support.toy.steps.FULL_HAND", 0)
    give_orders(guest, rivals, "draw")
    work()

    assert (
        host.open(f"/games/{rivals['id']}").text("#stopped-0") == "Your orders stopped. “Draw” can no longer be played."
    )


def test_a_rivals_plan_is_not_on_the_page(friend, rivals, host):
    give_orders(friend, rivals, "roll")

    assert not host.open(f"/games/{rivals['id']}").page.select("#allies-plans, .queue li:not(.free)")


def test_the_page_starts_at_the_decisive_weight_also_after_a_standing_order_has_played(app, guest, friend, other, work):
    friend.join(game := guest.start(ME, OPEN, variant="long", pace="days"))
    guest.move(game, "rest"), friend.move(game, "rest")
    work()

    other.open(f"/games/{game['id']}").press("Roll")

    assert orders(friend, game)["stop"] == "decisive"


def test_the_page_takes_no_order_that_would_be_played_at_once(rivals, host):
    assert all(one.has_attr("disabled") for one in host.open(f"/games/{rivals['id']}").page.select("[name=add]"))
    assert "waiting for you" in host.text("#plan")


def test_the_news_starts_where_the_orders_were_left(guest, friend, allies, other, work, play_bots):
    def go_on():
        (guest if guest.look(allies)["decisions"] else friend).move(allies)
        play_bots(allies)
        work()

    while not (offered := orders(friend, allies)["offered"]):
        go_on()
    assert "begins" in other.open(f"/games/{allies['id']}").text("#headline")
    give_orders(friend, allies, offered[0]["id"], stop="decisive")
    work()
    while not any(move["ordered"] for move in friend.history(allies)):
        go_on()

    assert "begins" not in other.open(f"/games/{allies['id']}").text("#happened")
