"""A guest who has lost their browser gets back into one game through a friend."""

import pytest

from tests.support import calls
from tests.support.api import ME, OPEN, Guest, body
from tests.support.pages import Reader
from tests.support.site import on_both_databases


@pytest.fixture
def found(http, toy) -> Guest:
    """The host, in a new browser."""
    return Guest(http, "Host again")


def link_for(helper, game, seat=0, status=201, **more):
    return body(helper.post(f"/games/{game['id']}/ways-back", {"seat": seat, **more}), status)


def use(guest, link, status=200):
    return body(guest.post(f"/ways-back/{link['code']}"), status)


def take_back(guest, game, status=200):
    return body(guest.post(f"/games/{game['id']}/return"), status)


def moves_in_career(guest) -> int:
    return sum(one["overall"]["totals"]["moves"] for one in guest.items("/statistics"))


def live_a_little(guest, friend, game) -> None:
    guest.move(game, "draw"), friend.move(game, "rest")
    body(guest.post(f"/games/{game['id']}/chat", {"text": "Good luck"}), 201)
    body(guest.post(f"/games/{game['id']}/notes", {"at": 1, "text": "A fine card"}), 201)


def words_of(guest, game):
    (said,), (note,) = (guest.items(f"/games/{game['id']}/{what}") for what in ("chat", "notes"))
    return said["name"], said["mine"], note["by"]


@on_both_databases
def test_the_seat_the_past_and_the_role_pass_and_no_other_game_does(guest, friend, found, rivals):
    live_a_little(guest, friend, rivals)
    hand, elsewhere = guest.look(rivals)["view"], guest.start(ME, ME)
    assert moves_in_career(guest) == 1

    game = use(found, link_for(friend, rivals))

    assert (game["my_seats"], game["host"], game["view"]) == ([0], 0, hand)
    assert words_of(found, rivals) == ("Host again", True, "Host again")
    assert (moves_in_career(found), moves_in_career(guest)) == (1, 0)
    players = body(friend.get(f"/games/{rivals['id']}/statistics"))["players"]
    assert [(one["player"], one["totals"]["moves"]) for one in players] == [("Host again", 1), ("Friend", 1)]
    assert body(found.post(f"/games/{rivals['id']}/undo", {"span": "move"}), 202)["pending"]["mine"]
    assert found.get(f"/games/{elsewhere['id']}").status_code == 404
    assert guest.look(elsewhere)["my_seats"] == [0, 1]
    assert "passed to another browser" in body(guest.get(f"/games/{rivals['id']}"), 403)["message"]


@on_both_databases
def test_the_old_browser_takes_everything_back_even_after_a_second_loss(guest, friend, found, rivals, http):
    live_a_little(guest, friend, rivals)
    use(found, link_for(friend, rivals))
    use(third := Guest(http, "Third"), link_for(friend, rivals))
    assert moves_in_career(third) == 1

    game = take_back(guest, rivals)

    assert (game["my_seats"], game["host"], moves_in_career(guest)) == ([0], 0, 1)
    assert words_of(guest, rivals) == ("Host", True, "Host")
    for outsider in (found, third):
        take_back(outsider, rivals, 404)
        assert outsider.get(f"/games/{rivals['id']}").status_code == 404


def test_a_link_works_once_runs_out_and_gives_way_to_the_next(friend, found, rivals, wait, http):
    replaced, stale = link_for(friend, rivals), link_for(friend, rivals)
    use(found, replaced, 404)
    wait(days=3, minutes=1)
    use(found, stale, 404)

    use(found, link := link_for(friend, rivals))

    use(Guest(http, "Late"), link, 404)


def test_a_link_is_made_by_the_table_for_a_guest_who_stays_away(guest, friend, found, rivals):
    link_for(found, rivals, status=404), link_for(guest, rivals, status=422), link_for(guest, rivals, 5, 422)
    to_host, to_friend = link_for(friend, rivals), link_for(guest, rivals, 1)

    guest.move(rivals, "draw")
    body(friend.request("PUT", "/me/password", json={"login": "friend", "password": "long enough words"}))

    assert "has played since" in use(found, to_host, 409)["message"]
    assert "has a password" in use(found, to_friend, 403)["message"]
    link_for(guest, rivals, 1, 403)


def test_with_secrets_nobody_who_holds_or_held_another_seat_can_use_it(guest, friend, found, http):
    game, third, sitter = guest.start(ME, OPEN, OPEN), Guest(http, "Third"), Guest(http, "Sitter")
    for player, seat in ((friend, 1), (third, 2)):
        body(player.post(f"/invites/{game['seats'][seat]['invite']}"))
    code = body(third.post(f"/games/{game['id']}/invites", {"seat": 2}), 201)["seats"][2]["invite"]
    body(sitter.post(f"/invites/{code}"))
    body(third.request("PUT", f"/games/{game['id']}/seats/2", json={"kind": "me"}))
    link = link_for(friend, game)

    for peeker in (friend, third, sitter):
        use(peeker, link, 403)

    assert use(found, link)["my_seats"] == [0]


def test_a_guest_who_took_their_own_seat_by_invite_still_gets_their_past(guest, friend, found, rivals, wait):
    guest.move(rivals, "draw"), friend.move(rivals, "rest")
    wait(hours=25)
    code = body(friend.post(f"/games/{rivals['id']}/invites", {"seat": 0}), 201)["seats"][0]["invite"]
    body(found.post(f"/invites/{code}"))

    game = use(found, link_for(friend, rivals, lender=True))

    assert ("lent_by" in game["seats"][0], game["host"], moves_in_career(found)) == (False, 0, 1)


def test_among_allies_a_second_seat_is_kept_apart_when_the_place_goes_back(guest, friend, found, allies):
    code = body(guest.post(f"/games/{allies['id']}/invites", {"seat": 2}), 201)["seats"][2]["invite"]
    body(found.post(f"/invites/{code}"))
    assert use(found, link_for(friend, allies))["my_seats"] == [0, 2]

    assert (take_back(guest, allies)["my_seats"], found.look(allies)["my_seats"]) == ([0], [2])


def test_a_resigned_guest_comes_back_to_the_table_and_can_go_back_to_the_old_browser(host, friend, found, allies):
    body(friend.post(f"/games/{allies['id']}/resignation"))
    page = host.open(f"/games/{allies['id']}/seats")
    link = page.press("Make a link for Friend").page.find(id="way-back-link")["value"]

    assert use(found, {"code": link.rpartition("/")[2]})["my_seats"] == []
    assert friend.get(f"/games/{allies['id']}").status_code == 403

    take_back(friend, allies)
    assert found.get(f"/games/{allies['id']}").status_code == 404


def test_an_open_request_waits_for_the_new_browser_and_the_export_imports(guest, friend, found, rivals):
    guest.move(rivals, "draw")
    asked = body(friend.post(f"/games/{rivals['id']}/proposals", {"kind": "export"}), 202)["pending"]["id"]
    assert use(found, link_for(friend, rivals))["pending"]["id"] == asked
    calls.consent(found, rivals)

    copy = calls.upload(friend, calls.export(friend, rivals))

    players = body(friend.get(f"/games/{copy['id']}/statistics"))["players"]
    assert [one["player"] for one in players if one["totals"].get("moves")] == ["Host again"]
    take_back(guest, copy, 404)


def test_the_pages_lead_a_newcomer_back_and_tell_the_table_and_the_old_browser(app, host, other, rivals):
    table, newcomer = f"/games/{rivals['id']}", Reader(app, "Host")
    link = other.open(f"{table}/seats").press("Make a link for Host").page.find(id="way-back-link")["value"]
    other.open("/account").press("Sign out").press("Sign out anyway")
    assert "was made here" in other.open(link).text("#cause")

    newcomer.open(link).press("Take my place back")

    assert "Host came back in a new browser, by a link from Friend." in newcomer.text("#news")
    assert "by a link from Friend" in host.open("/").text(".notice")
    assert "took the place back" in host.open(table, 403).press("Take my place back").text("#news")
    newcomer.open(table, 404)


def test_each_page_that_a_locked_out_guest_may_land_on_says_how(guest, friend, newcomer):
    game, public = guest.start(ME, OPEN), guest.start(ME, ME, visibility="link")
    friend.join(game)
    pages = {
        f"/games/{game['id']}": 401,
        f"/games/{game['id']}/history?moment={game['moment']}": 401,
        f"/invites/{game['seats'][1]['invite']}": 200,
        "/sign-in": 200,
        "/sign-in/used": 404,
        "/back/used": 404,
        **{f"/games/{public['id']}{page}": 200 for page in ("", "/history", "/seats")},
    }
    for path, status in pages.items():
        assert "friend" in newcomer.open(path, status).text("#way-back"), path
    assert "friend" in newcomer.start("me", "me").open(f"/games/{game['id']}", 404).text("#way-back")
    assert "Help a friend back in" in newcomer.follow("All the ways back in").text()


def test_an_invite_to_an_idle_seat_outlasts_the_hosts_own_move(guest, friend, found, wait):
    friend.join(game := guest.start(ME, OPEN))
    guest.move(game, "draw"), friend.move(game, "rest")
    assert guest.look(game)["waiting_for"] == [0, 1]
    wait(hours=25)
    code = body(guest.post(f"/games/{game['id']}/invites", {"seat": 1}), 201)["seats"][1]["invite"]

    guest.play(game)

    assert body(found.post(f"/invites/{code}"))["my_seats"] == [1]
