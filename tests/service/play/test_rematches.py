"""The same group again: a rematch, a new game with the same party, and asking people that one has played with."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import calls
from tests.support.api import BOT, ME, OPEN, RANDOM_BOT, Guest, body
from tests.support.pack_files import wares

PLAYED = ("warhammer-quest", "adventurers", "mummys-tomb", "adventure-land", "butkintuch")


@pytest.fixture
def ended(guest, friend):
    friend.join(game := guest.start(ME, OPEN, options={"rounds": 1}))
    for player in (guest, friend, guest, friend):
        player.move(game, "rest" if guest.look(game)["head"] < 2 else None)
    assert guest.look(game)["result"]
    return game


def rematch(player, game, status=201):
    return calls.call(player, game, "rematch", status)


def invitations(player):
    return [game["id"] for game in player.items("/games") if game["invited"]]


def test_a_rematch_keeps_people_bots_settings_and_a_private_pack_whoever_asks(guest, friend):
    pack = body(guest.post("/packs", content=wares(first=50)), 201)["id"]
    settings = {"title": "Ours", "pace": "days", "deadline_hours": 48, "visibility": "link", "hints": True}
    old = friend.join(guest.start(ME, OPEN, RANDOM_BOT, pack=pack, variant="long", seed=3, **settings))
    body(guest.request("PATCH", f"/games/{old['id']}/seats/0", json={"leaves_small_choices": True}))

    new = rematch(friend, old)
    assert (new["status"], new["my_seats"], new["seats"][0]["kept_for"]) == ("open", [1], guest.name)
    assert (invitations(guest), guest.look(new)["my_seats"]) == ([new["id"]], [])
    new = calls.call(guest, new, "invitation")

    assert (new["status"], new["variant"], new["seeded"], invitations(guest)) == ("playing", "long", False, [])
    assert {name: new[name] for name in settings} == settings
    assert [seat.get("name") or seat["level"] for seat in new["seats"]] == [guest.name, friend.name, "random"]
    assert new["seats"][0]["leaves_small_choices"]
    packs = [calls.read(guest, game, "pack") for game in (old, new, guest.start())]
    assert packs[0]["cards"] == packs[1]["cards"] != packs[2]["cards"]


def test_two_people_who_ask_at_once_get_one_game(guest, friend, ended):
    with ThreadPoolExecutor() as pool:
        games = list(pool.map(rematch, (guest, friend, guest), [ended] * 3))

    assert len({game["id"] for game in games}) == 1
    assert guest.look(games[0])["status"] == "playing"


@pytest.mark.parametrize(("ruleset", "variant"), [*((name, None) for name in PLAYED), ("warhammer-quest", "logbook")])
def test_every_game_can_be_played_again(guest, friend, ruleset, variant):
    old = friend.join(guest.start(ME, OPEN, ME, ruleset=ruleset, variant=variant))
    assert rematch(friend, old)["status"] == "open"
    new = rematch(guest, old)
    assert (new["status"], new["my_seats"], new["variant"]) == ("playing", [0, 2], old["variant"])


def test_somebody_who_is_asked_can_follow_the_game(guest, friend, ended):
    path = f"/api/v1/games/{rematch(guest, ended)['id']}/stream"
    headers = {"Authorization": f"Bearer {friend.token}", "Last-Event-ID": "-1"}
    with friend.http.stream("GET", path, headers=headers) as stream:
        assert next(line for line in stream.iter_lines() if line.startswith("id:")) == "id: 0"


def test_once_a_rematch_is_archived_another_can_be_started(guest, ended):
    first = rematch(guest, ended)
    body(guest.request("PATCH", f"/games/{first['id']}", json={"archived": True}))
    assert rematch(guest, ended)["id"] != first["id"]


def test_who_declines_loses_sight_of_the_game_and_the_host_fills_the_seat(guest, friend, ended):
    new = rematch(guest, ended)
    assert friend.request("DELETE", f"/games/{new['id']}/invitation").status_code == 204

    assert (invitations(friend), friend.get(f"/games/{new['id']}").status_code) == ([], 404)
    assert guest.look(new)["seats"][1]["declined"]
    assert body(guest.request("PUT", f"/games/{new['id']}/seats/1", json=BOT))["status"] == "playing"


def test_a_bot_that_stood_in_gives_the_seat_back_and_an_erased_player_leaves_it_open(guest, friend, rivals):
    body(friend.request("PUT", f"/games/{rivals['id']}/seats/1", json=BOT))
    first = rematch(guest, rivals)
    assert first["seats"][1]["kept_for"] == friend.name

    calls.call(friend, first, "invitation")
    friend.post("/me/erasure", {})
    seat = rematch(guest, first)["seats"][1]
    assert (seat["kind"], seat.get("kept_for")) == ("open", None)


def test_somebody_who_resigned_has_their_seat_again(http, guest, friend):
    third, game = Guest(http, "Third"), guest.start(ME, OPEN, OPEN, variant="long")
    friend.join(game)
    third.join(guest.look(game))
    calls.call(friend, game, "resignation")

    assert [seat.get("kept_for") for seat in rematch(guest, game)["seats"]] == [None, friend.name, "Third"]


def test_a_watcher_gets_no_rematch_no_pack_and_no_player(http, guest):
    game, watcher = guest.start(visibility="link"), Guest(http)

    rematch(watcher, game, 403)
    calls.call(watcher, game, "invitation", 403)
    assert watcher.items("/me/companions") == []
    for wish in ({"pack": f"game:{game['id']}"}, {"seats": [ME, {"kind": "friend", "player": guest.id}]}):
        body(watcher.post("/games", {"ruleset": "bazaar", "seats": [ME, ME]} | wish), 422)


def test_play_again_is_one_tap_and_a_friend_accepts_on_their_home_page(guest, friend, ended, host, other):
    host.open(f"/games/{ended['id']}").press("Play again")
    assert f"{friend.name} can accept on their home page" in host.text("#notes")
    assert other.open(f"/games/{ended['id']}").control("join the others")

    assert guest.name in other.open("/").text("#invitations")
    assert other.press("Accept").game == host.game
    assert friend.look(host.game)["status"] == "playing"


def test_the_form_offers_those_played_with_and_a_pace(http, guest, friend, ended, host, other):
    Guest(http, "Stranger").start()
    offered = host.open("/games/new?ruleset=bazaar").texts("#field-seat-1 option")
    assert (friend.name in offered, "Stranger" in offered) == (True, False)

    game = guest.look(host.start("me", f"friend:{friend.id}", pace="days", deadline_hours="72").game)
    assert (game["pace"], game["deadline_hours"], invitations(friend)) == ("days", 72, [game["id"]])
    other.open(host.url).press("Decline")
    assert f"{friend.name} declined." in host.open(host.url).text("#notes")


def test_a_new_game_with_this_party_keeps_its_players_and_settings(guest, friend, allies, other):
    body(guest.request("PATCH", f"/games/{allies['id']}", json={"pace": "days", "deadline_hours": 30}))
    other.open(f"/games/{allies['id']}").follow("New game with this party").press("Start the game")

    new = calls.call(guest, other.game, "invitation")
    assert new["id"] != allies["id"]
    assert (new["seats"][2], new["pace"], new["deadline_hours"]) == (allies["seats"][2], "days", 30)
    assert [(seat["name"], seat["role"]) for seat in new["seats"][:2]] == [
        (seat["name"], seat["role"]) for seat in allies["seats"][:2]
    ]
