"""What needs the other people's consent, and the life of a proposal."""

import pytest
from msgspec.structs import replace

from tests.support.api import ME, OPEN
from tests.support.calls import branches, call, consent, export, finish, fork, promote, read, redo, undo
from tests.support.racing import at_once
from tests.support.site import on_both_databases
from tests.support.toy.ruleset import Bazaar


@pytest.fixture
def trio(guest, friend, stranger):
    """The guest has rolled, and asks to take that back."""
    game = guest.start(ME, OPEN, OPEN)
    friend.join(game)
    stranger.join(guest.look(game))
    return undo(guest, guest.move(game, "roll"), 202)


def test_ones_own_move_that_showed_nothing_is_taken_back_at_once(guest, duel):
    guest.move(duel, "rest")

    assert undo(guest, duel)["at"] == 0
    (rewind,) = read(guest, duel, "audit")["rewinds"]
    assert (rewind["by"], rewind["agreed"], rewind["seen"]) == ("Host", [], False)


@on_both_databases
@pytest.mark.parametrize("move", ["draw", "roll"])
def test_a_look_at_the_next_card_or_roll_needs_consent_and_the_audit_marks_it(guest, friend, duel, move):
    guest.move(duel, move)

    asked = undo(guest, duel, 202)

    assert (asked["head"], asked["pending"]["kind"], asked["pending"]["by"]) == (1, "undo", 0)
    assert asked["pending"]["waiting_for"] == [1]
    assert read(guest, duel, "audit")["rewinds"] == []
    agreed = consent(friend, duel)
    assert (agreed["head"], agreed["pending"]) == (0, None)
    (rewind,) = read(friend, duel, "audit")["rewinds"]
    assert (rewind["by"], rewind["agreed"], rewind["seen"]) == ("Host", ["Friend"], True)


def test_taking_back_another_persons_move_needs_consent_even_if_it_showed_nothing(guest, friend, duel):
    guest.move(duel, "rest")
    friend.move(duel, "rest")

    asked = undo(guest, duel, 202)["pending"]["text"]
    assert asked == "take back the last 2 moves, from “Rest” on, to move 0 (Round 1 of 3)"


def test_the_bid_that_opened_all_bids_needs_consent(guest, friend):
    game = friend.join(guest.start(ME, OPEN, options={"rounds": 1}))
    for mover in (guest, friend, guest, friend):
        mover.move(game)

    assert undo(friend, game, 202)["pending"]["waiting_for"] == [0]


def test_everybody_must_agree_and_nobody_counts_twice(guest, friend, stranger, trio):
    assert trio["pending"]["waiting_for"] == [1, 2]
    assert stranger.items("/games", my_turn=True)

    for eager in (friend, friend, guest):
        assert consent(eager, trio)["pending"]["waiting_for"] == [2]

    assert consent(stranger, trio)["head"] == 0


@on_both_databases
def test_two_who_agree_at_the_same_instant_both_count_and_it_is_done_once(guest, friend, stranger, trio):
    at_once(lambda: consent(friend, trio), lambda: consent(stranger, trio))

    (rewind,) = read(guest, trio, "audit")["rewinds"]
    assert sorted(rewind["agreed"]) == ["Friend", "Stranger"]


@pytest.mark.parametrize("who", ["guest", "friend", "stranger"])
def test_a_no_from_anybody_closes_the_request(request, guest, friend, trio, who):
    consent(friend, trio)

    game = consent(request.getfixturevalue(who), trio, agree=False)

    assert (game["head"], game["pending"]) == (1, None)
    assert "refused or withdrawn" in read(guest, trio, "audit")["changes"][-1]["text"]


def test_a_request_lapses_when_a_person_moves(friend, stranger, trio):
    assert friend.move(trio)["pending"] is None

    assert "lapsed" in consent(stranger, trio, status=409)["message"]


def test_a_request_lapses_when_a_redo_moves_the_head(guest, friend, duel):
    guest.move(duel, "roll")
    undo(friend, friend.move(duel, "rest"))
    undo(guest, duel, 202)

    assert redo(friend, duel)["pending"] is None


def test_asking_again_changes_nothing_and_asking_for_more_must_wait(guest, friend, trio):
    assert undo(guest, trio, 202) == trio
    assert "Another request is open" in fork(friend, trio, "side", 0, 409)["message"]


def test_a_yes_to_one_request_does_not_count_for_the_one_that_took_its_place(guest, friend, trio):
    consent(guest, trio, agree=False)
    call(guest, trio, "proposals", 202, kind="export")

    consent(friend, trio, status=409, proposal=trio["pending"]["id"])


def test_a_watcher_cannot_answer_and_a_yes_must_be_a_plain_one(guest, friend, stranger, duel):
    undo(guest, guest.move(duel, "roll"), 202)

    consent(stranger, duel, status=403)
    consent(stranger, duel, agree=False, status=403)
    consent(friend, duel, agree="no", status=422)
    assert guest.look(duel)["pending"]["waiting_for"] == [1]


def test_a_branch_of_a_live_contest_needs_consent(guest, friend, duel):
    assert fork(guest, duel, "scout", 0, 202)["pending"]["kind"] == "branch"
    assert list(branches(guest, duel)) == ["main"]

    assert consent(friend, duel)["branch"] == "scout"


def test_a_branch_of_a_cooperative_game_is_free_but_making_it_the_main_line_is_not(guest, friend, duel, monkeypatch):
    monkeypatch.setattr(Bazaar, "variants", tuple(replace(one, cooperative=True) for one in Bazaar.variants))
    side = guest.move(fork(guest, duel, "side", 0))

    assert promote(guest, side, 202)["pending"]["kind"] == "promotion"
    assert guest.look(duel)["head"] == 0
    consent(friend, duel)
    assert guest.look(duel)["head"] == 1


def test_after_the_end_a_branch_and_an_export_are_free_until_there_are_new_secrets(guest, friend, stranger, duel):
    finish(duel, guest, friend)
    side = fork(friend, duel, "side", 0)
    assert export(stranger, duel) == export(guest, duel)

    guest.move(side, "draw")

    read(friend, duel, "export", 403)
    read(stranger, duel, "export", 403)
    assert friend.look(side)["view"]["traders"][0]["hand"] is None
    promote(friend, side, 202)


def test_a_live_game_with_secrets_is_exported_only_by_consent_which_holds_until_a_person_moves(
    guest, friend, stranger, duel
):
    assert "must agree" in read(guest, duel, "export", 403)["message"]
    assert call(guest, duel, "proposals", 202, kind="export")["pending"]["kind"] == "export"
    read(guest, duel, "export", 403)

    consent(friend, duel)

    assert export(guest, duel) == export(friend, duel)
    read(stranger, duel, "export", 403)
    guest.move(duel)
    read(guest, duel, "export", 403)


def test_a_game_without_secrets_between_seats_is_exported_freely(guest, duel, monkeypatch):
    monkeypatch.setattr(Bazaar, "has_secrets", False)

    assert call(guest, duel, "proposals", 202, kind="export")["pending"] is None
    assert export(guest, duel)


def test_the_host_cannot_read_the_hand_of_a_seat_that_is_still_open(guest):
    game = guest.start(ME, OPEN)

    assert "still open" in read(guest, game, "export", 403)["message"]
    call(guest, game, "proposals", 403, kind="export")


def test_another_seat_and_a_watcher_read_no_secret_in_an_undone_line(guest, friend, stranger, duel):
    hand = guest.move(duel, "draw")["view"]["traders"][0]["hand"]
    undo(guest, duel, 202)
    consent(friend, duel)
    line = read(guest, duel, "audit")["rewinds"][0]["undone_line"]

    def all_that_is_shown_to(reader):
        shown = [reader.look(duel, branch=line, at=at) for at in (0, 1)]
        shown += [read(reader, duel, "compare", a="main@0", b=f"{line}@1"), branches(reader, duel, all=True)]
        return str([shown, reader.history(duel, branch=line)[1], read(reader, duel, "audit")])

    assert all(card in all_that_is_shown_to(guest) for card in hand)
    assert not any(card in all_that_is_shown_to(reader) for card in hand for reader in (friend, stranger))
    read(friend, duel, "compare", 403, a="main@0", b=f"{line}@1", seat=0)
