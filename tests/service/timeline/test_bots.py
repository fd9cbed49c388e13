"""Bots take up again after a rewind, and never answer what was taken back."""

from service.adapters import queue
from service.ai import bot_turns
from tests.support.api import BOT, ME, OPEN, Guest
from tests.support.calls import consent, export, fork, read, redo, undo, upload
from tests.support.site import on_both_brokers


@on_both_brokers
def test_a_real_worker_moves_after_an_undo_or_a_branch_into_a_bots_turn(serve):
    guest = Guest(serve(toy=True).http)
    game = guest.await_turn(guest.move(guest.start(ME, BOT), "rest"))

    for rewound in (undo(guest, game, to=1), fork(guest, game, "side", 1, luck="fresh")):
        assert (rewound["head"], rewound["waiting_for"]) == (1, [1])
        assert guest.await_turn(rewound)["head"] >= 2


def test_each_rewind_into_a_bots_turn_queues_it_at_once(guest, play_bots, monkeypatch):
    game = guest.move(guest.start(ME, BOT), "rest")
    waiting_for_the_bot = export(guest, game)
    play_bots(game)
    woken = []
    monkeypatch.setattr(queue, "wake_bots", lambda game_id, branch: woken.append((game_id, branch)))

    undo(guest, game, to=1)
    undo(guest, game, to=0)
    redo(guest, game)
    side = fork(guest, game, "side", 1)
    copy = upload(guest, waiting_for_the_bot)

    assert woken == [(game["id"], 0), (game["id"], 0), (game["id"], side["version"]), (copy["id"], 0)]


def test_the_answer_of_a_bot_that_thought_through_an_undo_is_dropped_even_if_the_move_is_made_again(app, guest):
    game = guest.move(guest.start(ME, BOT), "rest")
    with app.app_context():
        answer = bot_turns.think(game["id"], 0)

    again = guest.move(undo(guest, game), "rest")
    with app.app_context():
        bot_turns.submit(game["id"], 0, answer)

    assert guest.look(game) == again


def test_bots_wait_while_a_request_is_open_and_are_woken_when_it_closes(app, guest, friend, play_bots, monkeypatch):
    game = guest.move(friend.join(guest.start(ME, BOT, OPEN)), "roll")
    with app.app_context():
        answer = bot_turns.think(game["id"], 0)
    assert undo(guest, game, 202)["pending"]["waiting_for"] == [2]
    woken = []
    monkeypatch.setattr(queue, "wake_bots", lambda *branch: woken.append(branch))

    with app.app_context():
        bot_turns.submit(game["id"], 0, answer)
    play_bots(game)

    assert consent(friend, game, agree=False)["head"] == 1
    assert woken == [(game["id"], 0)]
    play_bots(game)
    assert guest.look(game)["head"] == 2


def test_a_redo_sets_aside_what_bots_played_since_the_undo_and_the_audit_marks_their_roll(guest, play_bots):
    game = guest.move(guest.start(ME, BOT), "rest")
    play_bots(game)
    before = guest.history(guest.move(game))
    undo(guest, game, to=1)
    play_bots(game)

    assert guest.history(redo(guest, game)) == before
    rewind = read(guest, game, "audit")["rewinds"][-1]
    assert (rewind["kind"], rewind["seen"]) == ("redo", True)
    assert guest.look(game, branch=rewind["undone_line"])["head"] == 3
