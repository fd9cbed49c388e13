"""Notes and bookmarks."""

import pytest

from service import limits
from tests.support.calls import call, fork, read, redo, undo
from tests.support.site import on_both_databases


def notes(guest, game, **query):
    return [(note["branch"], note["at"], note["text"]) for note in read(guest, game, "notes", **query)["items"]]


def remove(guest, game, note_id):
    return guest.request("DELETE", f"/games/{game['id']}/notes/{note_id}").status_code


@on_both_databases
def test_a_note_shows_on_every_branch_that_runs_through_its_move(guest, solo):
    guest.play(solo, 3)
    guest.play(fork(guest, solo, "side", 1), 2)

    call(guest, solo, "notes", 201, at=2, text="only main")
    call(guest, solo, "notes", 201, at=1, text="<b>both</b>\r\n☃", branch="side")

    assert notes(guest, solo, branch="main") == [("main", 1, "<b>both</b>\n☃"), ("main", 2, "only main")]
    assert notes(guest, solo, branch="side") == [("side", 1, "<b>both</b>\n☃")]


def test_a_note_goes_with_its_move_through_an_undo_and_a_redo(guest, solo):
    call(guest, guest.move(solo), "notes", 201, text="Hm")

    line = f"undone-{undo(guest, solo)['version']}"
    assert (notes(guest, solo, branch="main"), notes(guest, solo)) == ([], [(line, 1, "Hm")])

    redo(guest, solo)
    assert notes(guest, solo) == [("main", 1, "Hm")]


def test_a_bookmark_needs_no_text_and_a_note_leaves_a_request_open(guest, friend, duel):
    undo(guest, guest.move(duel, "roll"), 202)

    mark = call(friend, duel, "notes", 201, bookmark=True)

    assert (mark["at"], mark["text"], mark["bookmark"], mark["by"]) == (1, "", True, "Friend")
    assert guest.look(duel)["pending"]


@on_both_databases
def test_only_its_writer_or_the_host_removes_a_note(guest, friend, stranger, duel):
    hosts, first, second = (call(writer, duel, "notes", 201, text="x")["id"] for writer in (guest, friend, friend))

    assert [remove(friend, duel, hosts), remove(stranger, duel, first)] == [403, 403]
    assert [remove(friend, duel, first), remove(guest, duel, second)] == [204, 204]
    assert [remove(guest, duel, second), remove(guest, duel, 10**30)] == [404, 404]
    assert [note["id"] for note in read(stranger, duel, "notes")["items"]] == [hosts]


@pytest.mark.parametrize("fields", [{}, {"text": "a\0"}, {"text": "x" * 4001}, {"text": "x", "at": 1}])
def test_a_note_that_is_empty_unfit_or_on_no_move_is_refused(guest, solo, fields):
    assert call(guest, solo, "notes", 422, **fields)["errors"]


def test_a_watcher_writes_no_note_and_there_is_a_limit(guest, stranger, duel, monkeypatch):
    monkeypatch.setattr(limits, "NOTES", 1)
    call(stranger, duel, "notes", 403, text="x")
    call(guest, duel, "notes", 201, text="x")

    assert "at most" in call(guest, duel, "notes", 422, text="x")["message"]
