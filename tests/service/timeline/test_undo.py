"""Undo and redo, where nobody else need agree."""

import pytest

from events.store.schema import records
from tests.support.api import BOT, ME, body, first_move
from tests.support.calls import branches, fork, moves, read, redo, roll_through, undo, views
from tests.support.racing import at_once
from tests.support.rows import rows
from tests.support.site import on_both_databases


@on_both_databases
def test_after_an_undo_view_and_history_agree_and_the_audit_keeps_the_undone_line(guest, solo):
    before = guest.move(solo, "rest")
    taken_back = guest.move(solo, "roll")

    game = undo(guest, solo)

    assert (game["at"], game["head"], game["view"]) == (1, 1, before["view"])
    assert [move["label"] for move in guest.history(game)] == ["Set-up", "Rest"]
    (rewind,) = read(guest, game, "audit")["rewinds"]
    line = guest.look(game, branch=rewind["undone_line"], seat=0)
    assert [move["label"] for move in guest.history(line)] == ["Set-up", "Rest", "Roll"]
    assert (line["view"], line["playable"], line["decisions"]) == (taken_back["view"], False, [])


def test_an_undo_and_a_redo_change_no_record(app, guest, solo):
    guest.play(solo, 5)
    before = rows(app, records)

    redo(guest, undo(guest, solo, to=1))

    after = rows(app, records)
    assert after[:-2] == before
    assert [row.kind for row in after[-2:]] == ["Undone", "Redone"]


def test_undos_go_back_to_the_set_up_and_redos_all_the_way_forward(guest, solo):
    guest.play(solo, 25)
    past = views(guest, solo)

    for at in reversed(range(25)):
        assert undo(guest, solo)["at"] == at
        assert guest.look(solo, seat=0)["view"] == past[at]
    for at in range(1, 26):
        assert redo(guest, solo)["at"] == at

    assert views(guest, solo) == past
    assert not guest.look(solo)["can_redo"]


@pytest.mark.parametrize(
    ("played", "span", "to"),
    [(7, "turn", 5), (5, "turn", 4), (7, "round", 4), (4, "round", 0), (7, "chapter", 0), (14, "chapter", 8)],
)
def test_an_undo_returns_to_the_start_of_a_span_or_of_the_one_before_if_nothing_has_happened_in_it(
    guest, solo, played, span, to
):
    """A round is two turns and two bids, and a season is two rounds."""
    guest.play(solo, played)

    assert undo(guest, solo, span=span)["at"] == to


def test_an_undo_to_the_start_of_a_span_passes_over_one_that_only_bots_have_played_in(guest, play_bots):
    game = guest.move(guest.start(ME, BOT))
    play_bots(game)

    assert undo(guest, game, span="turn")["at"] == 0


def test_the_same_moves_after_an_undo_meet_the_same_luck(guest, solo):
    first = roll_through(guest, solo, 5)
    seen = views(guest, solo)

    undo(guest, solo, to=0)

    assert roll_through(guest, solo, 5) == first
    assert views(guest, solo) == seen


def test_a_decision_never_comes_back_after_an_undo_or_a_redo(guest, solo):
    answers = [first_move(solo), first_move(guest.move(solo))]
    answers += [first_move(undo(guest, solo)), first_move(redo(guest, solo))]
    answers.append(first_move(undo(guest, solo)))

    assert len({answer["decision"] for answer in answers}) == 5
    for stale in answers[:-1]:
        body(guest.post(f"/games/{solo['id']}/moves", stale), 409)


def test_a_decision_outlasts_another_seats_undo_and_redo(guest, friend, duel):
    guest.move(duel, "rest")
    bid = first_move(friend.move(duel, "rest"))

    guest.move(duel)
    undo(guest, duel)
    redo(guest, duel)
    undo(guest, duel)

    assert body(friend.post(f"/games/{duel['id']}/moves", bid), 201)["waiting_for"] == [0]
    assert first_move(undo(friend, duel))["decision"] != bid["decision"]


def test_a_repeated_request_does_not_bring_back_a_move_that_was_undone(guest, solo):
    def send():
        return body(guest.post(f"/games/{solo['id']}/moves", first_move(solo), headers={"Idempotency-Key": "k"}), 201)

    answer = send()
    undo(guest, solo)

    assert send() == answer
    assert guest.look(solo)["head"] == 0


def test_by_default_an_undo_takes_back_the_callers_last_move_and_the_bots_moves_after_it(guest, play_bots):
    game = guest.start(ME, BOT, BOT)
    guest.move(game)
    play_bots(game)
    assert guest.look(game)["head"] == 5

    assert undo(guest, game)["at"] == 0


def test_a_persons_move_ends_the_chance_to_redo_and_the_line_can_still_be_played_on_as_a_branch(guest, solo):
    played = moves(guest, solo, "rest", "roll")
    undo(guest, solo)
    guest.move(solo, "draw")

    assert "nothing to redo" in redo(guest, solo, 409)["message"]
    (line,) = (name for name, branch in branches(guest, solo, all=True).items() if branch["undone"])
    assert "make a branch" in undo(guest, solo | {"branch": line}, 403)["message"]
    rescued = fork(guest, solo | {"branch": line}, "rescued")
    assert rescued["view"] == played["view"]
    assert guest.move(rescued)["head"] == 3


def test_an_undo_on_one_branch_leaves_the_others_alone(guest, solo):
    guest.play(solo, 6)
    side = guest.play(fork(guest, solo, "side", 4), 3)
    seen = views(guest, side)

    guest.play(undo(guest, solo, to=1), 1)

    assert views(guest, side) == seen


def test_an_undo_after_the_end_reopens_the_game_and_marks_it_seeded(guest):
    ended = guest.play(guest.start())

    game = undo(guest, ended)

    assert (ended["seeded"], game["seeded"], game["status"], game["result"]) == (False, True, "playing", None)
    assert [item["status"] for item in guest.items("/games")] == ["playing"]
    assert redo(guest, game)["result"] == ended["result"]
    assert read(guest, game, "audit")["ok"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"to": 2}, "moves 0 to 1"),
        ({"to": -1}, "moves 0 to 1"),
        ({"to": 10**30}, "moves 0 to 1"),
        ({"to": "1"}, "to: "),
        ({"to": True}, "to: "),
        ({"span": "age"}, "span: "),
    ],
)
def test_an_undo_to_nowhere_says_why_and_changes_nothing(guest, solo, fields, cause):
    game = guest.play(solo, 2)

    assert cause in undo(guest, solo, 422, **fields)["message"]
    assert guest.look(solo) == game


def test_with_no_move_of_ones_own_there_is_nothing_to_undo(guest, friend, duel):
    assert "nobody has moved" in undo(guest, duel, 422, to=0)["message"]
    assert "No round has started" in undo(guest, duel, 422, span="round")["message"]
    guest.move(duel)

    assert "no move" in undo(friend, duel, 422)["message"]


@pytest.mark.parametrize("rewind", [undo, redo])
def test_a_watcher_cannot_rewind_and_a_stranger_finds_no_game(guest, stranger, duel, solo, rewind):
    guest.move(duel)

    assert "no seat" in rewind(stranger, duel, 403)["message"]
    rewind(stranger, solo, 404)
    rewind(guest, solo | {"branch": "nowhere"}, 404)


@on_both_databases
def test_of_an_undo_and_a_move_at_the_same_instant_neither_is_half_done(guest, solo):
    answer = first_move(guest.play(solo, 2))

    moved, undone = at_once(
        lambda: guest.post(f"/games/{solo['id']}/moves", answer),
        lambda: guest.post(f"/games/{solo['id']}/undo", {"to": 1}),
    )

    (rewind,) = read(guest, solo, "audit")["rewinds"]
    assert (undone.status_code, guest.look(solo)["head"]) == (200, 1)
    assert (moved.status_code, rewind["before"]) in ((201, 3), (409, 2))
