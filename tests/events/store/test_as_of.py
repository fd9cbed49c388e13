"""The game as it stood after an earlier record, which is what a repeated request is shown."""

from itertools import islice, takewhile
from random import Random

import pytest

from events.fold.ledger import Ledger
from events.records import MoveMade, SeedOpened
from events.store.stored_ledger import Journal
from service.play.table import open_unchecked
from tests.support.api import BOT, ME, body, first_move
from tests.support.calls import call, fork, undo


@pytest.mark.parametrize("seed", range(4))
def test_it_equals_a_fold_of_the_log_up_to_there(app, guest, play_bots, seed):
    rng, game = Random(seed), guest.start(ME, BOT, seed=seed, options={"rounds": 4})
    for number in range(8):
        game = guest.move(game) if guest.look(game)["decisions"] else game
        play_bots(game)
        match rng.randrange(8):
            case 0:
                undo(guest, game)
            case 1:
                guest.play(fork(guest, game, f"Side {number}", 0), 1)
            case 2:
                call(guest, game, "notes", 201, at=0, text="A note")
    while guest.look(game)["result"] is None:
        play_bots(guest.play(game))

    with app.app_context():
        log = open_unchecked(game["id"]).journal.log
        records = list(log.records())
        for record, _ in records:
            if isinstance(move := record.entry, MoveMade):
                seeds = takewhile(lambda pair: isinstance(pair[0].entry, SeedOpened), records[record.no + 1 :])
                whole = Ledger.replay(game["id"], [*islice(records, record.no + 1), *seeds])
                then = Journal.as_of(log, record.no)
                assert (then.game, then.branch(move.branch)) == (whole.game, whole.branch(move.branch))


def test_a_double_click_folds_no_log_even_after_the_bots_have_replied(guest, play_bots, monkeypatch):
    game = guest.start(ME, BOT)

    def click():
        return body(guest.post(f"/games/{game['id']}/moves", first_move(game), headers={"Idempotency-Key": "k"}), 201)

    first = click()
    monkeypatch.delattr(Ledger, "replay")

    assert click() == first
    play_bots(game)
    assert guest.look(game)["head"] > first["head"]
    assert click() == first
