"""Starting, joining and listing games."""

import pytest

from events.store.schema import records
from tests.support.api import BOT, ME, OPEN, Guest, body
from tests.support.rows import rows
from tests.support.site import on_both_databases


def ids(games):
    return [game["id"] for game in games]


def test_a_new_game_has_the_promised_fields(guest):
    game = guest.start(ME, BOT, title="  Friday   night ")

    promised = {"ruleset": "bazaar", "variant": "short", "title": "Friday night", "branch": "main", "at": 0, "head": 0}
    promised |= {"status": "playing", "waiting_for": [0], "pending": None, "result": None, "seeded": False}
    assert {field: game[field] for field in promised} == promised
    assert [seat["kind"] for seat in game["seats"]] == ["player", "bot"]
    assert game["seats"][0]["name"] == guest.name
    (decision,) = game["decisions"]
    assert (decision["seat"], decision["kind"], decision["prompt"]) == (0, "choice", "What do you do?")
    assert {move["id"]: move["label"] for move in decision["moves"]} == {"rest": "Rest", "roll": "Roll", "draw": "Draw"}


def test_a_finished_game_names_its_winners_and_waits_for_nobody(guest):
    game = guest.play(guest.start())

    coins = [trader["coins"] for trader in game["view"]["traders"]]
    assert (game["status"], game["waiting_for"], game["decisions"]) == ("finished", [], [])
    assert game["result"]["winners"] == [coins.index(max(coins))]
    assert game["result"]["reason"].startswith("The game is over, and ")
    assert guest.items("/games")[0]["result"] == game["result"]


def test_a_chosen_seed_repeats_a_game_and_says_so(guest):
    first, again, other = (guest.play(guest.start(seed=seed)) for seed in (0, 0, -(10**30)))

    assert first["view"] == again["view"] != other["view"]
    assert first["seeded"]


def test_without_a_seed_no_two_games_are_alike(guest):
    assert guest.play(guest.start())["view"] != guest.play(guest.start())["view"]


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"ruleset": "chess"}, "bazaar"),
        ({"variant": "endless"}, "short, long"),
        ({"seats": [ME]}, "2 to 4 seats, not 1"),
        ({"seats": [ME] * 5}, "2 to 4 seats, not 5"),
        ({"seats": [ME, {"kind": "ghost"}]}, "seats.1.kind"),
        ({"seats": [ME, {"kind": "bot", "level": "genius"}]}, "random, standard"),
        ({"seats": "me"}, "seats"),
        ({"seed": "7"}, "seed"),
        ({"seed": True}, "seed"),
        ({"dice": "loaded"}, "dice"),
        ({"visibility": "public"}, "visibility"),
        ({"pack": "missing"}, "pack"),
        ({"title": "x" * 121}, "120 characters"),
        ({"title": "a\0b"}, "control character"),
        ({"options": {"rounds": 0}}, "rounds"),
    ],
    ids=str,
)
def test_a_game_that_cannot_be_is_refused_with_the_cause_and_not_stored(app, guest, fields, why):
    answer = guest.post("/games", {"ruleset": "bazaar", "seats": [ME, ME]} | fields)

    assert why in body(answer, 422)["message"]
    assert rows(app, records) == []


@on_both_databases
def test_a_game_starts_when_its_last_invite_is_taken_and_only_the_creator_sees_the_codes(http, guest, friend):
    game = guest.start(ME, OPEN, OPEN)

    joined = friend.join(game)
    assert (joined["status"], joined["waiting_for"]) == ("open", [])
    assert [seat.get("name") for seat in joined["seats"]] == [guest.name, friend.name, None]
    assert "invite" not in joined["seats"][2]
    assert guest.look(game)["decisions"] == []

    assert Guest(http).join(guest.look(game))["status"] == "playing"
    assert guest.move(game)["waiting_for"] == [1]


def test_an_invite_can_be_repeated_by_its_taker_and_used_by_nobody_else(http, guest, friend):
    game = guest.start(ME, OPEN)

    assert friend.join(game) == friend.join(game)
    assert "taken" in body(Guest(http).post(f"/invites/{game['seats'][1]['invite']}"), 409)["message"]


@on_both_databases
def test_an_unknown_game_or_invite_is_not_found(guest):
    for name in ("unknown", "%00", "x" * 500):
        assert body(guest.get(f"/games/{name}"), 404)["code"] == "not_found"
        assert body(guest.post(f"/invites/{name}"), 404)["code"] == "not_found"


@on_both_databases
def test_the_list_holds_the_games_that_one_made_or_sits_in_and_no_others(guest, friend):
    watched, joined = guest.start(BOT, BOT), friend.start(ME, OPEN)
    friend.start(visibility="link")

    guest.join(joined)

    assert ids(guest.items("/games")) == ids([joined, watched])


@on_both_databases
def test_pages_of_any_size_list_each_game_once(guest):
    started = ids(guest.start() for _ in range(5))

    whole = body(guest.get("/games"))
    assert (sorted(ids(whole["items"])), whole["next"]) == (sorted(started), None)
    for limit in (1, 2, 5):
        assert len(body(guest.get("/games", limit=limit))["items"]) == limit
        assert guest.items("/games", limit=limit) == whole["items"]


@on_both_databases
def test_the_list_can_be_narrowed(guest):
    done, mine, bots = guest.play(guest.start(title="100% ÉPIC")), guest.start(title="1000 epics"), guest.start(BOT, ME)

    assert ids(guest.items("/games", status="finished")) == ids([done])
    assert ids(guest.items("/games", title="0% épic")) == ids([done])
    assert ids(guest.items("/games", title="0%")) == ids([done])
    assert ids(guest.items("/games", my_turn=True)) == ids([mine])
    assert ids(guest.items("/games", my_turn=False, status="playing")) == ids([bots])
    assert guest.items("/games", ruleset="\0") == []


@pytest.mark.parametrize("query", [{"limit": 0}, {"limit": "many"}, {"after": "x"}, {"after": "-1"}], ids=str)
def test_a_bad_limit_or_cursor_is_refused_by_every_list(guest, query):
    for path in ("/games", "/rulesets", f"/games/{guest.start()['id']}/history"):
        assert set(body(guest.get(path, **query), 422)["errors"]) == set(query)
