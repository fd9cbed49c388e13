"""What long fault runs have met by chance, each brought about on purpose."""

import psycopg
import pytest

from tests.support.api import Guest, body, first_move
from tests.support.site import on_postgresql


@on_postgresql
def test_an_answer_stands_when_the_database_goes_just_after_its_last_query(app, http, toy, database_url):
    cuts = []

    @app.after_request
    def cut_connections(response):
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        with psycopg.connect(database_url) as admin:
            cuts.extend(admin.execute(f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE {others}"))
        return response

    guest = Guest(http)
    game = guest.move(guest.start())

    assert guest.look(game) == game
    assert len(cuts) >= 4


@on_postgresql
@pytest.mark.parametrize("failure", ["disk_full", "internal_error"])
def test_a_write_that_postgresql_cannot_make_is_a_503_and_can_be_sent_again(guest, database_url, failure):
    """A limit on file size has no code of its own, and comes as an internal error."""
    game = guest.start()
    with psycopg.connect(database_url, autocommit=True) as admin:
        admin.execute(f"CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE {failure}; END'")
        admin.execute("CREATE TRIGGER failing BEFORE INSERT ON records EXECUTE FUNCTION fail()")
        body(guest.post(f"/games/{game['id']}/moves", first_move(game)), 503)
        admin.execute("DROP TRIGGER failing ON records")

    assert guest.move(game)["head"] == 1
