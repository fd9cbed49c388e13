"""Notices of what else happens at a table: a missed deadline, a resignation, a redo and a rematch."""

import pytest

from service.hosting import tasks
from tests.support import calls
from tests.support.api import body
from tests.support.calls import consent, undo


@pytest.fixture
def give_channel(guest, hook):
    """`give_channel(game)` has the host give the table a webhook."""

    def give(game) -> None:
        body(guest.request("PATCH", f"/games/{game['id']}", json={"webhook": f"http://{hook.host}/table"}))

    return give


def saying(subject: str, posts) -> list[str]:
    return sorted(post["content"] for post in posts if subject in post["title"])


def test_a_missed_deadline_is_told_once(app, guest, listening, rivals, posts, work):
    body(guest.request("PATCH", f"/games/{rivals['id']}", json={"deadline_hours": 12}))
    guest.move(rivals, "rest")
    assert saying("Your deadline has passed", posts(13 * 60)) == []

    with app.app_context():
        tasks.sweep()
    work()

    assert saying("Your deadline has passed", posts() + posts()) == [
        f"Friend: Your deadline has passed in {rivals['title']}. A bot is playing this turn in your name. "
        f"The seat is still yours. http://localhost/games/{rivals['id']}"
    ]


def test_a_resignation_is_told_to_the_others_and_to_the_table(guest, listening, allies, posts, give_channel):
    give_channel(allies)

    guest.post(f"/games/{allies['id']}/resignation", {}).raise_for_status()

    news = (
        f"A player resigned in {allies['title']}. Host has resigned, and a bot plays on in their place. "
        f"http://localhost/games/{allies['id']}"
    )
    assert saying("A player resigned", posts()) == [news, f"Friend: {news}"]


def test_the_redo_of_an_agreed_undo_is_told_to_the_others_and_to_the_table(
    guest, listening, rivals, posts, give_channel
):
    give_channel(rivals)
    guest.move(rivals, "roll")
    undo(guest, rivals, 202)
    consent(listening, rivals)

    guest.post(f"/games/{rivals['id']}/redo", {}).raise_for_status()

    news = (
        f"An undo was reversed in {rivals['title']}. Host brought back what everybody had agreed to undo. "
        f"http://localhost/games/{rivals['id']}"
    )
    assert saying("An undo was reversed", posts()) == [news, f"Friend: {news}"]


def test_a_rematch_calls_each_friend_once_and_links_to_the_new_game(guest, listening, rivals, posts):
    guest.post(f"/games/{rivals['id']}/resignation", {}).raise_for_status()
    posts()

    rematch = body(guest.post(f"/games/{rivals['id']}/rematch"), 201)

    assert [post["content"] for post in posts() + posts()] == [
        f"Friend: A seat is kept for you in {rematch['title']}. Host asks you to play. "
        f"http://localhost/games/{rematch['id']}"
    ]


def test_a_rematch_keeps_the_tables_webhook_and_only_its_giver_reads_the_key(
    guest, friend, rivals, hook, posts, give_channel
):
    give_channel(rivals)
    guest.post(f"/games/{rivals['id']}/resignation", {}).raise_for_status()
    posts()

    rematch = body(friend.post(f"/games/{rivals['id']}/rematch"), 201)
    body(guest.post(f"/games/{rematch['id']}/invitation"))

    (turn,) = posts()
    assert turn["content"].endswith(f"/games/{rematch['id']}")
    assert calls.read(friend, rematch, "webhook")["webhook"] == f"http://{hook.host}/…"
