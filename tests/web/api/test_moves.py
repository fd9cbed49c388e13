"""A move is saved once, or refused with its reason and nothing appended."""

import pytest

from events.store.schema import records
from tests.support.api import BOT, ME, OPEN, body, first_move
from tests.support.rows import rows
from tests.support.site import on_both_databases


def send(player, game, answer, key=None):
    return player.post(f"/games/{game['id']}/moves", answer, headers={"Idempotency-Key": key} if key else None)


@pytest.fixture
def refusal(app):
    """Sends a move that must be refused with this status and append nothing, and gives the error."""

    def refused(status, player, game, answer=None, **options):
        before = rows(app, records)
        error = body(player.post(f"/games/{game['id']}/moves", answer, **options), status)
        assert rows(app, records) == before
        assert error["code"]
        return error

    return refused


@pytest.fixture
def shared(guest, friend):
    game = guest.start(ME, OPEN)
    friend.join(game)
    return guest.look(game)


@on_both_databases
def test_a_move_answers_with_the_game_as_it_is_then_stored(guest, shared):
    moved = guest.move(shared, "rest")

    assert (moved["at"], moved["head"], moved["waiting_for"], moved["decisions"]) == (1, 1, [1], [])
    assert moved["view"]["traders"][0]["coins"] == 1
    assert guest.look(shared) == moved


def test_an_illegal_move_is_told_the_legal_ones(refusal, guest, shared):
    error = refusal(422, guest, shared, first_move(shared) | {"move": "steal"})

    assert error["message"] == "“steal” is not a legal move now. Legal: rest, roll, draw."


def test_a_stale_decision_is_a_conflict_even_when_the_same_question_is_asked_again(refusal, guest):
    first = guest.start()
    again = guest.play(first, 4)

    assert again["decisions"][0]["prompt"] == first["decisions"][0]["prompt"]
    assert "moved on" in refusal(409, guest, first, first_move(first))["message"]


def test_a_move_out_of_turn_is_forbidden(refusal, friend, shared):
    assert "not your turn" in refusal(403, friend, shared, first_move(shared))["message"]


def test_nobody_moves_for_a_bot(refusal, guest):
    same_decision = first_move(guest.start())

    assert "not your turn" in refusal(403, guest, guest.start(BOT, ME), same_decision)["message"]


def test_nobody_moves_until_every_seat_is_taken(refusal, guest):
    same_decision = first_move(guest.start())

    assert "every seat" in refusal(403, guest, guest.start(ME, OPEN), same_decision)["message"]


def test_nobody_moves_after_the_end(refusal, guest):
    last = guest.play(guest.start(), 11)
    assert guest.move(last)["status"] == "finished"

    assert "over" in refusal(409, guest, last, first_move(last))["message"]


@pytest.mark.parametrize(("visibility", "status", "why"), [("link", 403, "no seat"), ("private", 404, "no such game")])
def test_somebody_without_a_seat_cannot_move(refusal, guest, friend, visibility, status, why):
    game = guest.start(visibility=visibility)

    assert why in refusal(status, friend, game, first_move(game))["message"]


@pytest.mark.parametrize("authorization", ["", "Bearer", "Bearer wrong", "Basic Zm9v"])
def test_a_move_needs_a_valid_token(refusal, guest, shared, authorization):
    error = refusal(401, guest, shared, first_move(shared), headers={"Authorization": authorization})

    assert "token" in error["message"].lower()


@on_both_databases
def test_a_malformed_move_names_its_field(refusal, guest, shared):
    wrong_types = [(field, value) for field in ("decision", "move", "branch") for value in (None, 7, ["rest"])]
    for field, value in [*wrong_types, ("decision", ""), ("decision", "\0"), ("decision", "9" * 999), ("moove", "x")]:
        assert field in refusal(422, guest, shared, first_move(shared) | {field: value})["errors"], (field, value)
    assert "decision" in refusal(422, guest, shared, {"move": "rest"})["errors"]
    assert "move" in refusal(422, guest, shared, {"decision": first_move(shared)["decision"]})["message"]


@pytest.mark.parametrize(
    ("content", "status", "why"),
    [
        pytest.param(b"", 422, "Missing", id="empty"),
        pytest.param(b'{"decision": ', 422, "not valid JSON", id="cut short"),
        pytest.param(b'{"move": "\xff"}', 422, "not valid JSON", id="not UTF-8"),
        pytest.param(b"[]", 422, "Invalid input type", id="a list"),
        pytest.param(b"[" * 5_000, 422, "nested", id="too deep"),
        pytest.param(b" " * 1_000_000, 413, "too large", id="too large"),
    ],
)
def test_a_body_that_is_no_move_is_refused(refusal, guest, shared, content, status, why):
    assert why in refusal(status, guest, shared, content=content)["message"]


@on_both_databases
def test_a_move_on_an_unknown_branch_is_not_found(refusal, guest, shared):
    for name in ("elsewhere", "\0"):
        assert "branch" in refusal(404, guest, shared, first_move(shared) | {"branch": name})["message"]


def test_a_decision_outlasts_another_seats_move(guest, friend, shared):
    guest.move(shared)
    friend.move(shared)
    asked = guest.look(shared)

    friend.move(shared)

    assert guest.look(shared)["decisions"] == asked["decisions"]
    assert body(send(guest, shared, first_move(asked)), 201)["view"]["round"] == 2


@on_both_databases
@pytest.mark.parametrize("earlier_moves", [0, 2, 11], ids=["first move", "a bid", "last move"])
def test_a_repeat_with_its_key_gets_the_first_answer_however_far_the_game_has_gone(app, guest, earlier_moves):
    game = guest.play(guest.start(), earlier_moves)
    first = body(send(guest, game, first_move(game), "once"), 201)
    guest.play(game)
    before = rows(app, records)

    assert body(send(guest, game, first_move(game), "once"), 201) == first
    assert rows(app, records) == before


def test_a_key_cannot_be_used_for_another_move(refusal, guest):
    game = guest.start()
    moved = body(send(guest, game, first_move(game), "once"), 201)

    for other in (first_move(game) | {"move": "roll"}, first_move(moved)):
        assert "another move" in refusal(422, guest, game, other, headers={"Idempotency-Key": "once"})["message"]


def test_a_refused_move_does_not_use_up_its_key(refusal, guest, shared):
    refusal(422, guest, shared, first_move(shared) | {"move": "steal"}, headers={"Idempotency-Key": "once"})

    assert body(send(guest, shared, first_move(shared), "once"), 201)["head"] == 1


def test_each_player_has_keys_of_their_own(guest, friend, shared):
    send(guest, shared, first_move(shared), "1")

    assert body(send(friend, shared, first_move(friend.look(shared)), "1"), 201)["head"] == 2


def test_an_overlong_key_is_refused(refusal, guest, shared):
    assert "255" in refusal(422, guest, shared, first_move(shared), headers={"Idempotency-Key": "k" * 256})["message"]


def test_a_repeat_for_a_branch_that_does_not_exist_is_refused(refusal, guest):
    game = guest.start()
    send(guest, game, first_move(game), "once")

    refusal(404, guest, game, first_move(game) | {"branch": "other"}, headers={"Idempotency-Key": "once"})
