"""Hints: who may have one, what it says, and what the others learn of it."""

from dataclasses import replace

import pytest

from service import limits
from service.adapters import rate_limits
from tests.support.api import BOT, ME, OPEN, body
from tests.support.calls import call, export, finish, fork, moves, read, undo, upload
from tests.support.forging import Forgery
from tests.support.site import on_both_databases


def ask(guest, game, status=202):
    decision = guest.look(game)["decisions"][0]["id"]
    return call(guest, game, "hints", status, decision=decision, branch=game["branch"])


@on_both_databases
def test_a_hint_ranks_the_moves_with_their_chances_and_is_recorded_once(guest, work):
    game = guest.start(ME, BOT, seed=1)
    asked = ask(guest, game)
    assert read(guest, game, "hints", 202, decision=asked["decision"]) == ask(guest, game) == asked

    assert work() == 1

    hint = ask(guest, game, 200)
    chances = {move["id"]: move["chance"] for move in hint["moves"]}
    assert list(chances.values()) == sorted(chances.values(), reverse=True)
    assert 0 < chances["rest"] < chances["roll"] < 1
    assert read(guest, game, "hints", decision=asked["decision"]) == hint
    assert [(one["by"], one["seat"], one["at"]) for one in read(guest, game, "audit")["hints"]] == [("Host", 0, 0)]
    assert guest.move(game)["head"] == 1


def test_a_hint_is_the_same_whatever_the_other_seat_has_sealed(guest, work):
    game, hints = moves(guest, guest.start(), "rest", "rest"), []
    for bid in guest.look(game)["decisions"][0]["moves"]:
        ask(guest, line := guest.move(fork(guest, game, bid["label"]), bid["id"]))
        work()
        hints.append(ask(guest, line, 200)["moves"])

    assert len(hints[0]) == 2
    assert hints[0] == hints[1]


def test_rivals_have_hints_only_if_the_game_began_with_them_or_has_ended(guest, friend):
    friend.join(game := guest.start(ME, OPEN, options={"rounds": 1}))

    assert not guest.look(game)["hints"]
    assert "created with them" in ask(guest, game, 403)["message"]
    ask(guest, fork(guest, finish(game, guest, friend), "again", 0))


def test_lending_a_seat_to_a_bot_opens_no_hints_to_the_rival(guest, friend):
    friend.join(game := guest.start(ME, OPEN))
    body(friend.request("PUT", f"/games/{game['id']}/seats/1", json={"kind": "bot"}))

    ask(guest, game, 403)


def test_the_rival_learns_that_a_hint_was_taken_and_nothing_of_what_it_said(guest, friend, work):
    friend.join(game := guest.start(ME, OPEN, hints=True))
    guest.move(game, "rest"), friend.move(game, "rest")
    decision = ask(guest, game)["decision"]
    work()

    read(friend, game, "hints", 403, decision=decision)
    call(friend, game, "hints", 403, decision=decision)
    audit = read(friend, game, "audit")
    assert [change["text"] for change in audit["changes"]][-1] == "A hint for seat 1, after move 2."
    assert "card-" not in str(audit)


def test_hints_travel_with_an_export_and_a_forged_one_is_refused(guest, questlog, tmp_path):
    ask(guest, game := guest.start(ME, BOT, hints=True))
    (file := tmp_path / "game.jsonl").write_bytes(content := export(guest, game))

    assert questlog("verify", file).returncode == 0
    assert read(guest, upload(guest, content), "audit")["hints"] == read(guest, game, "audit")["hints"] != []
    forged = Forgery(content)
    forged.entry(-1)["seat"] = 1
    assert "the hint is for no decision" in upload(guest, forged.sealed(), 422)["message"]


def test_a_hint_for_a_decision_that_has_gone_is_dropped_and_stays_in_the_audit(guest, work):
    game = guest.move(guest.start(), "rest")
    decision = ask(guest, game)["decision"]
    again = undo(guest, game)

    assert work() == 1
    read(guest, game, "hints", 409, decision=decision)
    read(guest, game, "hints", 404, decision=again["decisions"][0]["id"])
    assert len(read(guest, game, "audit")["hints"]) == 1


def test_a_hint_that_ran_out_of_time_has_no_moves_and_can_be_asked_for_again(guest, work, monkeypatch):
    decision = ask(guest, game := guest.start())["decision"]
    with monkeypatch.context() as hurried:
        hurried.setattr(limits, "SEARCH_SECONDS", 0)
        work()
    assert read(guest, game, "hints", decision=decision)["moves"] == []

    ask(guest, game)
    work()

    assert len(ask(guest, game, 200)["moves"]) == 3


@pytest.mark.parametrize(
    "setup", [{"dice": "table", "secrets_may_show": True}, {"ruleset": "warhammer-quest", "variant": "logbook"}]
)
def test_a_draw_and_a_logbook_have_no_hints(guest, setup):
    ask(guest, guest.start(**setup), 422)


def test_hints_are_rate_limited_but_waiting_for_one_is_not(app, guest, settings, monkeypatch):
    monkeypatch.setattr(limits, "HINTS", limits.Rate("hints", "1 per hour"))
    rate_limits.connect(app, replace(settings, rate_limits=True))
    game = guest.start()
    ask(guest, game), ask(guest, game)

    assert "Too many hints" in ask(guest, guest.move(game), 429)["message"]
