"""The migrations build the tables that the code expects."""

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from events.store.schema import metadata
from service.adapters.database import connection
from service.errors import CannotStart
from service.hosting.migrate import migrate_database
from tests.support.rows import execute
from tests.support.site import on_both_databases

pytestmark = on_both_databases


def test_the_migrations_match_the_schema(app):
    with app.app_context():
        changes = compare_metadata(MigrationContext.configure(connection()), metadata)
        lacking = [(change, part.name) for change, part in changes]
        on_postgresql_alone = [("add_index", "games_by_updated")] if connection().dialect.name == "sqlite" else []

    assert lacking == on_postgresql_alone


def test_migrating_again_keeps_every_game(app, guest):
    game = guest.play(guest.start(), 3)

    with app.app_context():
        migrate_database()

    assert guest.look(game) == game


def test_a_database_from_a_newer_questlog_is_refused(app):
    execute(app, text("UPDATE alembic_version SET version_num = 'later'"))

    with app.app_context(), pytest.raises(CannotStart, match="newer questlog"):
        migrate_database()
