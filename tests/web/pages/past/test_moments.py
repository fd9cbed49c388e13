"""A link to a moment opens it for good, says who can open it, and shows a chat app its headline."""

import pytest

from tests.support import calls
from tests.support.api import ME, body
from tests.support.pages import Reader


@pytest.fixture
def game(guest):
    """Six moves of a game with no secrets between its seats."""
    return guest.play(guest.start(ME, ME, ruleset="warhammer-quest", seed=1, title="<b>Fens</b>"), 6)


@pytest.fixture
def reader(app, guest) -> Reader:
    return Reader.of(app, guest)


def link(game) -> str:
    return f"/games/{game['id']}/moments/{game['moment']}"


def preview(reader: Reader) -> dict[str, str]:
    return {tag["property"]: tag["content"] for tag in reader.page.select("meta[property]")}


def test_a_game_its_history_and_its_listing_name_a_moment_alike(guest, game):
    history = guest.history(game)

    assert [guest.look(game, at=at)["moment"] for at in range(7)] == [item["moment"] for item in history]
    assert len({item["moment"] for item in history}) == 7
    assert guest.items("/games")[0]["moment"] == game["moment"]


def test_a_link_follows_its_move_through_an_undo_and_a_promotion(guest, game, reader):
    shown = reader.open(link(game)).texts("#headline, .board")
    assert reader.text("#line") == "Main line"

    calls.fork(guest, game, "Other way", 2)
    side = guest.play(game | {"branch": "Other way"}, 5)
    calls.promote(guest, side)
    assert reader.open(link(game)).texts("#headline, .board") == shown
    assert "Former main line" in reader.text("#line")
    assert reader.open(f"{link(side)}?branch=Other+way").text("#line") == "Main line: Other way"

    calls.undo(guest, game, to=3)
    assert reader.open(link(side)).page.find(id="browser")["data-at"] == "7"
    assert reader.text("#line") == "Undone: moves 4–7 (Host)"


def test_the_pages_link_to_moments_and_never_to_a_move_number(guest, game, reader):
    for page in ("", "?at=3", "/history?at=3", "/history?panel=outline", "/branches", "/chronicle"):
        reader.open(f"/games/{game['id']}{page}")
        links = [one["href"] for one in reader.page.select("a[href*='at=']")]
        assert [one for one in links if "/history" in one or one.startswith(f"/games/{game['id']}?")] == []


@pytest.mark.parametrize("moment", ["", "7", "6-99999", "5-7", "0-0", "06-7", "-1-1", "1-" + "9" * 30, "x\x00"])
def test_an_id_that_names_no_move_is_not_found(guest, game, moment):
    assert "no such moment" in body(guest.get(f"/games/{game['id']}", moment=moment), 404)["message"]


def test_the_host_allows_watchers_where_the_link_is_copied(app, game, reader):
    stranger = Reader(app).open(link(game), 401)
    assert "Only this game’s players" in reader.open(link(game)).text("#audience")
    assert preview(reader) == preview(stranger) == {}

    reader.press("Let anybody with the link watch")

    assert "Anybody with the link" in reader.text("#audience")
    for address in (link(game), f"/games/{game['id']}"):
        shown = preview(stranger.open(address))
        assert (shown["og:title"], shown["og:description"]) == ("<b>Fens</b>", reader.text("#headline"))


def test_a_guest_is_told_that_the_host_can_allow_watchers(app, friend, allies):
    reader = Reader.of(app, friend).open(link(allies))

    assert "Its host can allow watchers" in reader.text("#audience")
    assert not reader.page.select("#send form")


def test_a_note_that_an_undo_leaves_behind_is_pointed_to(guest, game, reader):
    body(guest.post(f"/games/{game['id']}/notes", {"at": 5, "text": "A blunder"}), 201)
    calls.undo(guest, game, to=2)

    reader.open(f"/games/{game['id']}").follow("A note stays with those moves")
    assert reader.text("#happened .margin-note") == "Host A blunder"
    assert "A blunder" in reader.open(f"/games/{game['id']}/history?panel=notes").text("#notes-elsewhere")


def test_a_note_from_a_page_that_a_promotion_has_overtaken_lands_on_the_move_that_was_shown(guest, game, reader):
    reader.open(f"{link(game)}?panel=notes")
    calls.fork(guest, game, "Other way", 2)
    calls.promote(guest, guest.play(game | {"branch": "Other way"}, 5))

    reader.press("Add the note", text="Here")

    assert [note["moment"] for note in guest.items(f"/games/{game['id']}/notes")] == [game["moment"]]
