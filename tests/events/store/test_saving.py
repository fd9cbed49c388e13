"""Saving a move: all of it is written or none, and only one of two that race."""

import pytest
from sqlalchemy import insert
from sqlalchemy.exc import DBAPIError

from events.store.schema import games, packs, records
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


def test_it_is_durable_only_once_committed(app, guest, game):
    for end, head in ((db.session.rollback, 0), (db.session.commit, 1)):
        with app.app_context():
            moved(game, guest).save()
            end()

        assert guest.look(game)["head"] == head


def test_it_stands_or_falls_with_what_was_written_before_it(app, guest, game):
    before = stored(app), rows(app, packs)

    with app.app_context():
        connection().execute(insert(packs).values(hash="earlier", body=""))
        moved(game, guest).save()
        db.session.rollback()

    assert (stored(app), rows(app, packs)) == before


def test_it_collides_with_a_move_that_came_first(app, guest, game):
    with app.app_context():
        late = moved(game, guest)
        with app.app_context():
            moved(game, guest).save()
            db.session.commit()
        before = stored(app)

        with pytest.raises(Collision):
            late.save()

    assert stored(app) == before


def test_with_a_used_key_it_collides_and_leaves_the_games_row_as_it_was(app, guest, game):
    with app.app_context():
        moved(game, guest, "key").save()
        db.session.commit()
    before = stored(app)

    with app.app_context(), pytest.raises(Collision):
        moved(guest.look(game), guest, "key").save()

    assert stored(app) == before
    assert guest.move(game)["head"] == 2


def test_a_write_that_fails_is_told_without_its_secrets(app, guest, game):
    with app.app_context():
        journal = moved(game, guest)
        connection().exec_driver_sql("ALTER TABLE records RENAME TO elsewhere")

        with pytest.raises(DBAPIError) as raised:
            journal.save()

    assert journal.game.hash not in str(raised.value)
    assert rows(app, games)[0].last == game["version"]
