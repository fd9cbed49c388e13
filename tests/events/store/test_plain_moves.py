"""A move that is committed by itself, on the driver, holds to all that any other write does."""

import pytest
from sqlalchemy import event, insert, update
from sqlalchemy.exc import DBAPIError

from events.store.schema import games, packs, records
from events.store.statements import is_idle
from events.store.stored_ledger import Collision, Journal
from service.adapters.database import connection, db
from service.play import moves
from service.play.table import open_table
from tests.support.api import first_move
from tests.support.rows import rows
from tests.support.site import on_both_databases

pytestmark = on_both_databases


@pytest.fixture
def game(guest):
    return guest.start(variant="long")


def moved(game, guest, request=None) -> Journal:
    """With the first open decision answered, and not yet saved."""
    table, answer = open_table(game["id"], guest.id), first_move(game)
    moves.answer_decision(table, table.playable("main"), moves.Answer(answer["decision"], answer["move"]), request)
    return table.journal


def stored(app):
    return rows(app, records), rows(app, games)


def test_it_is_durable_once_saved_and_only_if_it_is_the_last_write(app, guest, game):
    for last, head in ((False, 0), (True, 1)):
        with app.app_context():
            moved(game, guest).save(last=last)
            db.session.rollback()

        assert guest.look(game)["head"] == head


def test_it_stands_or_falls_with_what_was_written_before_it(app, guest, game):
    before = stored(app), rows(app, packs)

    with app.app_context():
        connection().execute(insert(packs).values(hash="earlier", body=""))
        moved(game, guest).save(last=True)
        db.session.rollback()

    assert (stored(app), rows(app, packs)) == before


def test_it_collides_with_a_move_that_came_first(app, guest, game):
    with app.app_context():
        late = moved(game, guest)
        with app.app_context():
            moved(game, guest).save(last=True)
        before = stored(app)

        with pytest.raises(Collision):
            late.save(last=True)

    assert stored(app) == before


def test_with_a_used_key_it_collides_and_leaves_the_games_row_as_it_was(app, guest, game):
    with app.app_context():
        moved(game, guest, "key").save(last=True)
    before = stored(app)

    with app.app_context(), pytest.raises(Collision):
        moved(guest.look(game), guest, "key").save(last=True)

    assert stored(app) == before
    assert guest.move(game)["head"] == 2


def test_a_write_that_fails_is_told_without_its_secrets(app, guest, game):
    with app.app_context():
        journal = moved(game, guest)
        connection().exec_driver_sql("ALTER TABLE records RENAME TO elsewhere")
        connection().commit()

        with pytest.raises(DBAPIError) as raised:
            journal.save(last=True)

    assert journal.game.hash not in str(raised.value)
    assert rows(app, games)[0].last == game["version"]


def test_no_connection_goes_back_to_the_pool_committing_by_itself(app, guest, game):
    returned = []
    with app.app_context():
        event.listen(db.engine, "checkin", lambda driver, _: returned.append(driver and is_idle(driver)))
    for _ in range(2):
        guest.post(f"/games/{game['id']}/moves", first_move(guest.look(game)), headers={"Idempotency-Key": "same"})
    before = stored(app)

    with app.app_context():
        connection().execute(update(games).values(title="never committed"))

    assert stored(app) == before
    assert set(returned) - {None} == {True}
