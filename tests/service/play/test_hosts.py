"""Passing the host's role on."""

from tests.support.api import BOT, ME, OPEN, body


def pass_to(guest, game, seat, status=200):
    return body(guest.request("PATCH", f"/games/{game['id']}", json={"host": seat}), status)


def test_the_host_passes_the_role_to_a_person_and_loses_it(guest, friend):
    game = guest.start(ME, OPEN, BOT)
    body(friend.post(f"/invites/{game['seats'][1]['invite']}", {}))
    pass_to(friend, game, 1, 403)
    pass_to(guest, game, 2, 422)
    pass_to(guest, game, 3, 422)

    assert (guest.look(game)["host"], pass_to(guest, game, 1)["host"]) == (0, 1)

    pass_to(guest, game, 0, 403)
    body(friend.request("PATCH", f"/games/{game['id']}", json={"visibility": "link"}))
    assert "Friend became the host." in [
        one["text"] for one in body(guest.get(f"/games/{game['id']}/audit"))["changes"]
    ]


def test_the_seats_page_passes_the_role_on_and_the_new_host_is_told(guest, friend, host, other):
    game = guest.start(ME, OPEN)
    body(friend.post(f"/invites/{game['seats'][1]['invite']}", {}))

    host.open(f"/games/{game['id']}/seats").press("Make Friend the host")

    assert "Host" in host.text("#seat-2 .badge")
    assert "Host made you the host." in other.open(f"/games/{game['id']}").text()
