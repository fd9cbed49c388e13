"""Whose an imported game's past play is, and what becomes of a game that is here already."""

import gzip
from io import BytesIO

import pytest

from domain.games import RULESETS
from events.store.rebuild import rebuild_game
from service.adapters.database import connection, db
from tests.formats.keep import KEPT
from tests.support.api import ME, OPEN, Guest, body
from tests.support.calls import export, finish, read, upload
from tests.support.forging import Forgery
from tests.support.pages import Reader


@pytest.fixture
def shared(guest, friend):
    """A finished game of Host and Friend."""
    return finish(friend.join(guest.start(ME, OPEN)), guest, friend)


@pytest.fixture
def newcomer(http):
    return Guest(http, "Cy")


def claim(guest, content, seats, status=201):
    return body(guest.post(f"/imports?seats={seats}", content=content), status)


def games_and_moves(guest):
    return [(one["overall"]["games"], one["overall"]["totals"]["moves"]) for one in guest.items("/statistics")]


def moves_of(guest, game, *seats):
    return sum(move["seat"] in seats for move in guest.history(game))


@pytest.mark.parametrize(("query", "own"), [("?seats=1", [1]), ("?seats=0,1", [0, 1]), ("", [0, 1]), ("?seats=", [])])
def test_only_the_claimed_seats_join_the_importers_career(guest, shared, newcomer, query, own):
    game = body(newcomer.post(f"/imports{query}", content=export(guest, shared)), 201)

    assert (game["my_seats"], game["copy_of"]) == ([0, 1], None)
    assert games_and_moves(newcomer) == ([(1, moves_of(guest, shared, *own))] if own else [])
    won = sum(one["overall"]["won"] for one in newcomer.items("/statistics"))
    assert won == bool(set(own) & set(shared["result"]["winners"]))


@pytest.mark.parametrize("seats", ["2", "-1", "a", "0,,1", "0;1"])
def test_seats_that_the_game_lacks_are_refused(guest, shared, newcomer, seats):
    claim(newcomer, export(guest, shared), seats, 422)

    assert newcomer.items("/games") == []


@pytest.mark.parametrize(("seats", "named"), [("1", "Host and Cy"), ("0,1", "Host and Friend")])
def test_nobody_is_named_for_another_persons_seat(app, guest, shared, newcomer, seats, named):
    game = claim(newcomer, export(guest, shared), seats)

    assert named in Reader.of(app, newcomer).open(f"/games/{game['id']}/chronicle").text()


def test_a_claim_outlasts_a_rebuild_and_the_names_a_second_import(app, guest, shared, newcomer, stranger):
    game = claim(newcomer, export(guest, shared), "1")
    with app.app_context():
        rebuild_game(connection(), game["id"], RULESETS)
        db.session.commit()

    passed_on = claim(stranger, export(newcomer, game), "")

    expected = [("Host", moves_of(guest, shared, 0)), ("Cy", moves_of(guest, shared, 1))]
    for reader, own in ((newcomer, game), (stranger, passed_on)):
        players = read(reader, own, "statistics")["players"]
        assert [(one["player"], one["totals"]["moves"]) for one in players] == expected


def test_what_the_importer_plays_from_then_on_is_theirs(guest, newcomer):
    game = claim(newcomer, export(guest, guest.play(guest.start(ME, ME), 4)), "")

    newcomer.play(game, 3)

    assert games_and_moves(newcomer) == [(1, 3)]


def test_a_copy_is_marked_and_changes_no_figure(app, guest, friend, shared):
    before = friend.items("/statistics")

    first = upload(friend, export(guest, shared))
    second = upload(friend, export(friend, first))

    assert {game["id"]: game["copy_of"] for game in friend.items("/games")} == {
        shared["id"]: None,
        first["id"]: shared["id"],
        second["id"]: shared["id"],
    }
    assert friend.items("/statistics") == before
    assert Reader.of(app, friend).open("/").texts(".game-card .copy") == ["Copy", "Copy"]


@pytest.mark.parametrize("goes_on", ["copy", "original"])
def test_whichever_has_gone_further_is_counted(guest, goes_on):
    original = guest.play(guest.start(ME, ME), 4)
    games = {"original": original, "copy": upload(guest, export(guest, original))}

    guest.play(games[goes_on], 3)

    assert games_and_moves(guest) == [(1, 7)]
    assert upload(guest, export(guest, games[goes_on]))["copy_of"] == original["id"]


def test_a_copy_that_is_played_on_keeps_its_originals_claim(guest, newcomer):
    content = export(guest, guest.play(guest.start(ME, ME), 4))
    claim(newcomer, content, "0")

    newcomer.play(upload(newcomer, content), 1)

    assert games_and_moves(newcomer) == [(1, 2 + 1)]


def test_each_copy_of_a_sites_sample_is_a_game_of_its_own(guest):
    sample = gzip.decompress((KEPT / "0.2" / "adventurers-temple.jsonl.gz").read_bytes())
    forged = Forgery(sample)
    forged.records[0]["by"] = None

    first, second = (upload(guest, forged.sealed()) for _ in range(2))

    assert (first["copy_of"], second["copy_of"]) == (None, None)
    assert guest.items("/statistics")[0]["overall"]["games"] == 2
    assert upload(guest, export(guest, second))["copy_of"] == second["id"]


def test_the_page_asks_which_seats_were_yours(app, guest, shared, newcomer):
    content, page = export(guest, shared), Reader.of(app, newcomer).open("/imports")

    page.press("Import the game", 422, file=(BytesIO(content), "game.jsonl"))
    assert "seat 1: Host, seat 2: Friend" in page.text(".notice.bad")
    page.press("Import the game", file=(BytesIO(content), "game.jsonl"), seats="1")

    assert games_and_moves(newcomer) == [(1, moves_of(guest, shared, 1))]


def test_the_command_line_takes_seats(guest, newcomer, questlog, tmp_path):
    game = guest.play(guest.start(ME, ME), 5)
    (tmp_path / "game.jsonl").write_bytes(export(guest, game))

    questlog("import", "game.jsonl", "--player", "Cy", "--seats", "1")

    assert games_and_moves(newcomer) == [(1, moves_of(guest, game, 1))]
