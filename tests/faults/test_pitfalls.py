"""Mistakes that game servers are prone to, tried on every game. The toy game's tests go into each more deeply."""

from functools import partial, partialmethod

import pytest
from sqlalchemy import delete

from domain.games import RULESETS
from domain.kernel.engine import Engine
from events.store.schema import snapshots
from service.adapters import queue
from service.ai import bot_turns
from tests.support.api import ME, OPEN, RANDOM_BOT, body, first_move
from tests.support.calls import branches, call, consent, export, fork, read, undo, upload, views
from tests.support.racing import at_once
from tests.support.rows import execute

SEARCHED = 80
"""The moves within which a game must come to the moment that a test needs."""


@pytest.fixture(params=list(RULESETS))
def start(request, guest):
    """`start(seat)` begins a game with that in its second seat, and the guest in all others."""
    others = max(RULESETS[request.param].variant(None).seats[0] - 2, 0)
    return lambda second=ME: guest.start(ME, second, *[ME] * others, ruleset=request.param, seed=1)


def take_turn(game, *people):
    """The first of them with a decision answers it. Gives who that was, and the game as they then see it."""
    mover = next(person for person in people if person.look(game)["decisions"])
    return mover, mover.move(game)


def test_a_move_sent_again_is_played_once_and_an_old_game_opens_without_rules_or_snapshots(
    app, guest, start, monkeypatch
):
    game = guest.play(start(), 5)
    send = partial(guest.post, f"/games/{game['id']}/moves", first_move(game))

    first, again = (body(send(headers={"Idempotency-Key": "once"}), 201) for _ in range(2))
    assert first == again == guest.look(game)
    assert (first["head"], send().status_code) == (6, 409)

    past, told = views(guest, game), guest.history(game, seat=0)
    execute(app, delete(snapshots))
    for rule in ("start", "decide"):
        monkeypatch.delattr(Engine, rule)
    assert (views(guest, game), guest.history(game, seat=0)) == (past, told)
    assert undo(guest, game, to=2)["head"] == 2
    assert guest.history(game, seat=0) == told[:3]
    monkeypatch.undo()
    assert guest.move(game)["head"] == 3


def test_after_a_rule_forbids_a_move_the_game_opens_as_it_was_played_and_goes_on_without_it(guest, start, monkeypatch):
    game = start()
    while len(game["decisions"][0]["moves"]) < 3:
        game = guest.move(game)
    before, forbidden = game["at"], first_move(game)["move"]
    game = guest.play(game, 8)
    past, told = views(guest, game), guest.history(game, seat=0)

    for kind in RULESETS[game["ruleset"]].step_types:
        if old := vars(kind).get("options"):
            monkeypatch.setattr(kind, "options", partialmethod(options_without, old, forbidden))

    assert (views(guest, game), guest.history(game, seat=0)) == (past, told)
    asked = undo(guest, game, to=before)["decisions"][0]
    assert forbidden not in [move["id"] for move in asked["moves"]]
    assert guest.post(f"/games/{game['id']}/moves", {"decision": asked["id"], "move": forbidden}).status_code == 422
    assert guest.play(game, 3)["head"] == before + 3


def options_without(step, old, forbidden, state, pack):
    return {move: option for move, option in old(step, state, pack).items() if move != forbidden}


def test_a_look_at_a_card_or_a_roll_is_undone_only_by_consent_and_the_audit_marks_it(guest, friend, start):
    game = friend.join(start(OPEN))
    for _ in range(SEARCHED):
        mover, game = take_turn(game, guest, friend)
        if any("outcomes" in event["data"] for event in mover.history(game, after=game["head"] - 1)[0]["events"]):
            break
    other, other_seat = (friend, 1) if mover is guest else (guest, 0)

    asked = undo(mover, game, 202)

    assert asked["head"] == game["head"]
    assert other_seat in asked["pending"]["waiting_for"]
    assert consent(other, game)["head"] == game["head"] - 1
    (rewind,) = read(other, game, "audit")["rewinds"]
    assert (rewind["by"], rewind["agreed"], rewind["seen"]) == (mover.name, [other.name], True)
    assert mover.look(game, branch=rewind["undone_line"])["head"] == game["head"]


def test_every_answer_given_at_one_instant_counts_and_a_deleted_game_comes_back(guest, friend, start):
    game = friend.join(start(OPEN))
    for _ in range(20):
        seen = [(person, person.look(game)) for person in (guest, friend)]
        sends = [partial(p.post, f"/games/{game['id']}/moves", first_move(now)) for p, now in seen if now["decisions"]]
        assert [answer.status_code for answer in at_once(*sends)] == [201] * len(sends)
        assert guest.look(game)["head"] == seen[0][1]["head"] + len(sends)
    before = friend.look(game)

    body(guest.request("DELETE", f"/games/{game['id']}"))
    assert friend.items("/games") == []
    body(friend.request("PATCH", f"/games/{game['id']}", json={"archived": False}))

    assert friend.look(game)["view"] == before["view"]
    assert take_turn(game, guest, friend)[1]["head"] == before["head"] + 1


def test_an_import_returns_every_note_overwrites_nothing_and_names_a_damaged_line(guest, start):
    game = guest.play(start(), 4)
    side = guest.play(fork(guest, game, "side", 2), 1)
    for line in (game, side):
        call(guest, game, "notes", 201, branch=line["branch"], text=f"On {line['branch']}")
    file, later = export(guest, game), guest.move(game)

    copy = upload(guest, file)

    assert guest.look(game) == later
    assert {name: line["head"] for name, line in branches(guest, copy).items()} == {"main": 4, "side": 3}
    for name in ("main", "side"):
        assert [note["text"] for note in read(guest, copy, "notes", branch=name)["items"]] == [f"On {name}"]
    damaged = next(number for number, line in enumerate(file.splitlines(), 1) if b"On side" in line)
    refusal = upload(guest, file.replace(b"On side", b"On tide"), 422)["message"]
    assert f"line {damaged}" in refusal.lower()
    assert "hash" in refusal


def test_a_bot_moves_after_an_undo_into_its_turn_but_not_with_what_it_thought_before(
    app, guest, start, play_bots, monkeypatch
):
    def play_into_the_bots_turn(game):
        play_bots(game)
        return guest.play(game, SEARCHED)

    game = play_into_the_bots_turn(start(RANDOM_BOT))
    with app.app_context():
        bot_turns.submit(game["id"], 0, bot_turns.think(game["id"], 0))
    woken = []
    monkeypatch.setattr(queue, "wake_bots", lambda *branch: woken.append(branch))

    assert 1 in undo(guest, game, to=game["head"])["waiting_for"]
    assert woken == [(game["id"], 0)]

    with app.app_context():
        thought = bot_turns.think(game["id"], 0)
    again = play_into_the_bots_turn(undo(guest, game, to=0))
    with app.app_context():
        bot_turns.submit(game["id"], 0, thought)
    assert guest.look(game) == again
    with app.app_context():
        bot_turns.play(game["id"], 0)
    assert guest.look(game)["head"] > again["head"]
