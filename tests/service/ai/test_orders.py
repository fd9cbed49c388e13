"""Orders in the toy game: in a round each seat acts in turn, and then all bid."""

import pytest

from service.people import accounts
from tests.support import calls
from tests.support.api import BOT, ME, OPEN, body
from tests.support.calls import give_orders, orders


def queued(guest, game):
    return [order["id"] for order in orders(guest, game)["orders"]]


def labels(guest, game, seat):
    return [(move["label"], move["ordered"]) for move in guest.history(game) if move["seat"] == seat]


def test_orders_are_played_one_a_turn_as_the_players_own_marked_moves(guest, friend, rivals, work):
    give_orders(friend, rivals, "rest", "roll", stop="decisive")
    assert work() == 0

    guest.move(rivals, "rest")
    work()

    assert labels(friend, rivals, 1) == [("Rest", True)]
    assert friend.history(rivals)[-1]["by_bot"] is False
    assert queued(friend, rivals) == ["roll"]
    assert [one["seat"] for one in friend.look(rivals)["decisions"]] == [1]


def test_a_rival_learns_nothing_of_orders_until_the_game_has_ended(guest, friend, work):
    friend.join(game := guest.start(ME, OPEN, options={"rounds": 1}))
    before = guest.look(game)
    give_orders(friend, game, "rest", standing=["bid:bot"])
    assert guest.look(game) == before
    orders(guest, game, 403, seat=1)

    guest.move(game, "rest")
    work()
    assert [ordered for _, ordered in labels(guest, game, 1)] == [False, False]
    assert guest.move(game)["result"]
    assert [ordered for _, ordered in labels(guest, game, 1)] == [True, True]


def test_an_order_that_cannot_be_played_drops_the_queue_and_says_why(guest, rivals, work, monkeypatch):
    monkeypatch.setattr("tests.support.toy.steps.FULL_HAND", 0)
    give_orders(guest, rivals, "draw", "rest")
    work()

    assert guest.look(rivals)["head"] == 0
    assert (queued(guest, rivals), orders(guest, rivals)["stopped"]) == ([], "“Draw” can no longer be played.")


def test_an_undo_drops_the_queue_and_holds_standing_orders_until_somebody_moves(guest, work):
    game = guest.start(ME, ME, variant="long", pace="days")
    guest.play(game, 2)
    give_orders(guest, game, seat=1, standing=[])
    give_orders(guest, game, "rest", seat=0)
    work()
    assert guest.look(game)["head"] == 3

    calls.undo(guest, game)
    work()

    assert guest.look(game)["head"] == 2
    assert orders(guest, game, seat=0)["orders"] == []
    assert orders(guest, game, seat=0)["standing"] == ["bid:bot"]


def test_orders_wait_while_a_request_is_open(guest, friend, rivals, work):
    guest.move(rivals, "draw")
    calls.undo(guest, rivals, 202)
    give_orders(friend, rivals, "rest")
    work()
    assert guest.look(rivals)["pending"]

    body(friend.post(f"/games/{rivals['id']}/consent", {"agree": False}))
    work()

    assert labels(friend, rivals, 1) == [("Rest", True)]


@pytest.mark.parametrize(
    ("queue", "fields", "status"),
    [
        (["fly"], {}, 422),
        (["rest"] * 5, {}, 422),
        ([], {"standing": ["bid:bot", "bid:bot"]}, 422),
        ([], {"stop": "routine"}, 422),
        (["rest"], {"seat": 1}, 403),
    ],
)
def test_bad_orders_are_refused_and_the_earlier_ones_stay(guest, rivals, queue, fields, status):
    give_orders(guest, rivals, "roll")

    give_orders(guest, rivals, *queue, status=status, **fields)

    assert queued(guest, rivals) == ["roll"]


def test_an_erased_account_holds_up_nobody_elses_orders(app, guest, friend, work):
    friend.join(game := guest.start(OPEN, ME, variant="long", pace="days", seed=1))
    friend.move(game, "rest")
    with app.app_context():
        accounts.erase(friend.id)

    guest.move(game, "rest")
    work()

    assert len(labels(guest, game, 1)) == 2
    assert orders(guest, game)["stopped"] is None


def test_orders_do_not_come_back_with_a_seat_that_was_handed_on(guest, friend, rivals):
    give_orders(friend, rivals, "rest", stop="decisive")

    for holder in (BOT, ME):
        body(friend.request("PUT", f"/games/{rivals['id']}/seats/1", json=holder))

    assert queued(friend, rivals) == []
