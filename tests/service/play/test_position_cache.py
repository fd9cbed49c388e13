"""The position that a process keeps after a move is never used in place of what the log says."""

from events.store.stored_ledger import Journal
from service.errors import Invalid
from service.play import position_cache
from tests.support.api import ME


def start(guest):
    return guest.start(ME, ME, ruleset="warhammer-quest", seed=3)


def test_a_game_goes_the_same_way_with_and_without_it(guest, monkeypatch):
    kept = guest.play(start(guest), 45)
    monkeypatch.setattr(position_cache, "keep", lambda *_: None)

    assert guest.play(start(guest), 45)["view"] == kept["view"] == guest.look(kept)["view"]


def test_a_move_that_was_rolled_back_leaves_no_trace(guest, monkeypatch):
    game, expected = guest.play(start(guest), 5), guest.play(start(guest), 6)
    decision = game["decisions"][0]

    def refuse(*_, **__):
        raise Invalid("Not now.")

    with monkeypatch.context() as failing:
        failing.setattr(Journal, "save", refuse)
        answer = {"decision": decision["id"], "move": decision["moves"][-1]["id"]}
        assert guest.post(f"/games/{game['id']}/moves", answer).status_code == 422

    assert guest.move(game)["view"] == expected["view"]
