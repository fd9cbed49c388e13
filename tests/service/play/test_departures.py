"""Leaving a table, being removed from one, and the last person's handing over to bots."""

from tests.support.api import BOT, ME, OPEN, Guest, body
from tests.support.calls import call, export, read, upload


def take(person, game, seat):
    return person.request("PUT", f"/games/{game['id']}/seats/{seat}", json=ME).status_code


def test_who_is_removed_is_shut_out_and_the_record_says_by_whom(app, guest, friend, host, toy):
    game = guest.start(ME, OPEN, variant="long", visibility="link")
    friend.join(game)
    own_invite = call(friend, game, "invites", 201, seat=1)["seats"][1]["invite"]
    call(friend, game, "departures", 403, seat=0)
    stream = app.test_client().get(
        f"/api/v1/games/{game['id']}/stream", headers={"Authorization": f"Bearer {friend.token}"}
    )
    with stream:
        next(stream.response)
        host.open(f"/games/{game['id']}/seats").follow("remove a player").press("Remove them")
        call(guest, game, "chat", 201, text="Just us")
        assert b"chat" not in next(stream.response)

    after = guest.look(game)
    assert (after["status"], after["seats"][1]) == ("playing", BOT)
    assert (take(friend, game, 1), friend.get(f"/games/{game['id']}/chat").status_code) == (403, 403)
    old_invites = (game["seats"][1]["invite"], own_invite)
    assert [friend.post(f"/invites/{code}").status_code for code in old_invites] == [409, 404]
    assert friend.items("/games") == []
    last = read(guest, game, "audit")["changes"][-1]
    assert (last["by"], last["text"]) == (guest.name, f"{friend.name} was removed from the table.")
    assert host.text("#news") == f"You removed {friend.name} from the table."
    upload(guest, export(guest, game))


def test_a_new_invite_brings_a_removed_player_back(guest, friend, rivals):
    call(guest, rivals, "departures", seat=1)
    assert friend.get(f"/games/{rivals['id']}").status_code == 404

    assert friend.join(call(guest, rivals, "invites", 201, seat=1))["my_seats"] == [1]


def test_who_has_lent_their_seat_can_be_removed(guest, friend, rivals):
    body(friend.request("PUT", f"/games/{rivals['id']}/seats/1", json=BOT))

    assert call(guest, rivals, "departures", seat=1)["seats"][1] == BOT
    assert take(friend, rivals, 1) == 404


def test_a_removal_before_the_start_opens_the_seat_and_renews_every_link(guest, friend):
    game = guest.start(ME, OPEN, OPEN, ruleset="mummys-tomb")
    friend.join(game)

    seats = call(guest, game, "departures", seat=1)["seats"]

    assert [(seat["kind"], "invite" in seat) for seat in seats[1:]] == [("open", True)] * 2
    assert friend.post(f"/invites/{game['seats'][2]['invite']}").status_code == 404


def test_removing_the_winner_leaves_the_result_theirs(guest, rivals):
    result = call(guest, rivals, "resignation")["result"]

    assert call(guest, rivals, "departures", seat=1)["result"] == result


def test_a_host_who_leaves_passes_the_role_on(guest, friend, host, other, allies):
    host.open(f"/games/{allies['id']}/ending")
    assert f"{friend.name} becomes the host" in host.text("#leave")

    host.press("Leave for good")

    assert take(guest, allies, 0) == 404
    assert other.open(f"/games/{allies['id']}").text("#news") == f"{guest.name} left the table."
    assert "Host" in other.open(f"/games/{allies['id']}/seats").texts("#seat-2 .badge")
    call(friend, allies, "departures", 403)


def test_a_logbook_goes_on_when_somebody_leaves(guest, friend):
    friend.join(game := guest.start(ME, OPEN, ruleset="warhammer-quest", variant="logbook"))

    assert friend.post(f"/games/{game['id']}/departures").status_code == 204

    assert (guest.look(game)["status"], guest.look(game)["my_seats"]) == ("playing", [0, 1])


def test_the_last_person_is_asked_and_can_pause_until_somebody_returns(guest, friend, host, allies, play_bots):
    body(friend.request("PUT", f"/games/{allies['id']}/seats/1", json=BOT))

    host.open(f"/games/{allies['id']}/seats").press("Hand to a bot")
    assert guest.look(allies)["my_seats"] == [0]
    host.press("Pause until a person returns"), play_bots(allies)

    assert (guest.look(allies)["paused"], guest.look(allies)["head"]) == (True, allies["head"])
    assert "Paused" in host.open("/").text(".game-card")
    assert take(friend, allies, 1) == 200
    assert not guest.look(allies)["paused"]


def test_the_api_lets_bots_play_on_unless_asked_to_pause(guest, toy, play_bots):
    game = guest.start(ME, BOT)

    body(guest.request("PUT", f"/games/{game['id']}/seats/0", json=BOT)), play_bots(game)

    assert guest.look(game)["status"] == "finished"


def test_a_paused_game_can_be_left_to_the_bots(guest, host, toy, play_bots):
    game = guest.start(ME, BOT)
    body(guest.request("PUT", f"/games/{game['id']}/seats/0", json=BOT | {"pause": True}))

    host.open(f"/games/{game['id']}").press("Let the bots finish it"), play_bots(game)

    assert guest.look(game)["status"] == "finished"


def test_who_is_removed_loses_another_seat_that_was_kept_for_them(guest, friend, rivals):
    kept = {"kind": "friend", "player": friend.id}
    game = guest.start(ME, kept, kept, ruleset="mummys-tomb")
    assert take(friend, game, 1) == 200

    seats = call(guest, game, "departures", seat=1)["seats"]

    assert (take(friend, game, 2), friend.post(f"/games/{game['id']}/invitation").status_code) == (404, 404)
    assert "invite" in seats[2]


def test_a_removal_ends_the_links_for_lost_guests_too(http, guest, friend):
    third = Guest(http, "Third")
    friend.join(game := guest.start(ME, OPEN, OPEN, ruleset="mummys-tomb"))
    third.join(guest.look(game))
    link = call(guest, game, "ways-back", 201, seat=2)

    call(guest, game, "departures", seat=1)

    assert Guest(http, "Friend again").post(f"/ways-back/{link['code']}").status_code == 404
