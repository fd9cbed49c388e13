"""Earlier moments and the history, as each caller may see them."""

from datetime import datetime

import pytest

from tests.support.api import ME, OPEN, body
from tests.support.site import on_both_databases


@on_both_databases
def test_every_earlier_moment_shows_what_was_shown_then_and_asks_nothing(guest):
    shown = [guest.start(variant="long")]
    for _ in range(25):
        shown.append(guest.move(shown[-1]))

    for at, then in enumerate(shown[:-1]):
        past = guest.look(then, at=at, seat=then["seat"])
        assert (past["at"], past["head"], past["decisions"]) == (at, 25, [])
        assert (past["view"], past["waiting_for"]) == (then["view"], then["waiting_for"])
    assert guest.look(shown[-1], at=25) == shown[-1]


@pytest.mark.parametrize("query", [{"at": -1}, {"at": 1}, {"at": 10**30}, {"at": "soon"}, {"seat": 2}], ids=str)
def test_a_moment_or_seat_that_the_game_does_not_have_is_refused(guest, query):
    assert set(body(guest.get(f"/games/{guest.start()['id']}", **query), 422)["errors"]) == set(query)


def test_the_history_starts_with_the_set_up_and_tells_each_move_in_words(guest):
    game = guest.move(guest.start(), "rest")

    set_up, rest = guest.history(game)

    assert (set_up["n"], set_up["seat"], set_up["events"][0]["type"]) == (0, None, "MarketOpened")
    assert (rest["n"], rest["seat"], rest["label"]) == (1, 0, "Rest")
    assert rest["events"][0] == {"type": "CoinsEarned", "text": "Trader 0 earns 1.", "data": {"seat": 0, "coins": 1}}
    assert datetime.fromisoformat(rest["time"]).tzinfo
    assert [event["opens"] for event in set_up["events"] if "opens" in event] == ["chapter", "round", "turn"]


@on_both_databases
def test_pages_of_any_size_give_the_same_history(guest):
    game = guest.play(guest.start(variant="long"), 23)

    whole = guest.history(game)

    assert [move["n"] for move in whole] == list(range(24))
    for limit in (1, 7, 23, 24, 10**9):
        assert guest.history(game, limit=limit) == whole
    assert guest.history(game, after="999") == []


def test_a_private_game_looks_to_a_stranger_like_one_that_is_not_there(http, guest, friend):
    game = guest.start()

    for path in ("", "/history"):
        assert body(friend.get(f"/games/{game['id']}{path}"), 404) == body(friend.get(f"/games/missing{path}"), 404)
        assert http.get(f"/api/v1/games/{game['id']}{path}").status_code == 401


@pytest.fixture
def bidding(guest, friend):
    """The guest has drawn a card and sealed a bid; the friend has yet to bid."""
    game = guest.start(ME, OPEN, visibility="link")
    friend.join(game)
    guest.move(game, "draw")
    friend.move(game, "rest")
    return guest.move(game)


def cards_of_the_first_seat(game):
    trader = game["view"]["traders"][0]
    return [*trader["hand"], trader["bid"]]


def test_another_seat_and_a_watcher_see_no_hand_and_no_bid_at_any_moment(http, guest, friend, bidding):
    secrets, path = cards_of_the_first_seat(bidding), f"/games/{bidding['id']}"
    moments = [f"{path}?at={at}" for at in range(4)]

    answers = [ask(url) for url in moments for ask in (friend.get, lambda url: http.get(f"/api/v1{url}"))]
    histories = [friend.history(bidding), body(http.get(f"/api/v1{path}/history"))["items"]]
    for history in histories:
        assert len(history[0]["events"][0]["data"].pop("cards")) == 30, "The set-up lists the whole deck."
    shown = [*map(body, answers), *histories]

    assert len(secrets) == 3
    assert [card for card in secrets if card in str(shown)] == []
    assert friend.history(bidding)[-1]["label"] == "Seal a bid"
    assert guest.history(bidding)[-1]["label"] == f"Bid {secrets[-1]}"


def test_nobody_may_look_through_another_players_seat(friend, bidding):
    for path in ("", "/history"):
        assert "not yours" in body(friend.get(f"/games/{bidding['id']}{path}", seat=0), 403)["message"]


def test_a_player_with_two_seats_sees_the_one_that_must_decide_or_the_one_asked_for(guest):
    game = guest.move(guest.start(), "rest")

    def hands_seen(shown):
        return [trader["seat"] for trader in shown["view"]["traders"] if trader["hand"]]

    assert hands_seen(game) == [1]
    assert hands_seen(guest.look(game, seat=0)) == [0]


def test_every_secret_opens_when_the_game_ends(guest, friend, bidding):
    while not friend.play(bidding)["result"]:
        guest.play(bidding)

    assert cards_of_the_first_seat(friend.look(bidding, at=3)) == cards_of_the_first_seat(bidding)
    assert friend.history(bidding) == guest.history(bidding)
