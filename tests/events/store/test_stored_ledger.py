"""Writers that race: no move is lost, and none is doubled."""

from functools import partial

import pytest

from events.records import Seat, SeatChanged
from events.store import projections
from events.store.schema import records
from events.store.stored_ledger import Collision, Journal
from service.adapters.database import db, now
from tests.support.api import BOT, ME, OPEN, Guest, first_move
from tests.support.racing import at_once
from tests.support.rows import rows
from tests.support.site import on_both_databases

pytestmark = on_both_databases


def test_the_second_of_two_writers_that_read_the_same_head_collides(app, guest):
    game = guest.start(ME, OPEN)
    with app.app_context(), db.engine.connect() as first, db.engine.connect() as second:
        winner, loser = journals = [Journal.open(connection, game["id"]) for connection in (first, second)]
        for journal, level in zip(journals, ("standard", "random"), strict=True):
            journal.append(SeatChanged(1, Seat("bot", level=level)), guest.id, now())
        winner.save()
        first.commit()

        with pytest.raises(Collision):
            loser.save()

    assert guest.look(game)["seats"][1]["level"] == "standard"
    assert len(rows(app, records)) == 3


def test_a_move_whose_projection_fails_is_not_in_the_log(app, guest, monkeypatch):
    game = guest.start(ME, BOT)  # The move makes a bot due, which is written after its record.
    before = rows(app, records)

    def fail(*_):
        raise OSError("The disk is full.")

    with monkeypatch.context() as broken:
        broken.setattr(projections, "write_branches", fail)
        with pytest.raises(OSError, match="disk is full"):
            guest.move(game)

    assert (rows(app, records), guest.look(game)) == (before, game)
    assert guest.move(game)["head"] == 1


def test_sealed_bids_sent_at_the_same_instant_all_count(http, guest):
    game = guest.start(ME, OPEN, OPEN, OPEN, options={"rounds": 5})
    table = [guest, *(Guest(http) for _ in range(3))]
    for player in table[1:]:
        player.join(guest.look(game))

    for _ in range(5):
        for player in table:
            player.move(game, "rest")
        bids = [first_move(player.look(game)) for player in table]
        send = (partial(p.post, f"/games/{game['id']}/moves", bid) for p, bid in zip(table, bids, strict=True))

        assert [answer.status_code for answer in at_once(*send)] == [201] * 4
        (opened,) = (event for event in guest.history(game)[-1]["events"] if event["type"] == "BidsOpened")
        assert [f"bid:{card}" for card in opened["data"]["cards"]] == [bid["move"] for bid in bids]
    assert guest.look(game)["status"] == "finished"


def test_of_several_answers_to_one_decision_exactly_one_counts(guest):
    game = guest.start()
    for head in range(1, 6):
        send = partial(guest.post, f"/games/{game['id']}/moves", first_move(game))

        assert sorted(answer.status_code for answer in at_once(*[send] * 4)) == [201, 409, 409, 409]
        game = guest.look(game)
        assert game["head"] == head


def test_repeats_that_overtake_the_first_request_get_its_answer(guest):
    game = guest.start()
    for head in range(1, 6):
        key = {"Idempotency-Key": f"move {head}"}
        answers = at_once(*[partial(guest.post, f"/games/{game['id']}/moves", first_move(game), headers=key)] * 4)

        game = guest.look(game)
        assert game["head"] == head
        assert [(answer.status_code, answer.json()) for answer in answers] == [(201, game)] * 4


def test_of_several_people_with_one_invite_exactly_one_gets_the_seat(http, guest):
    game = guest.start(ME, OPEN)
    rivals = [Guest(http, f"Rival {number}") for number in range(4)]

    answers = at_once(*(partial(rival.post, f"/invites/{game['seats'][1]['invite']}") for rival in rivals))

    statuses = [answer.status_code for answer in answers]
    assert sorted(statuses) == [200, 409, 409, 409]
    assert guest.look(game)["seats"][1]["name"] == rivals[statuses.index(200)].name
