"""What long fault runs have met by chance, each brought about on purpose."""

import psycopg

from tests.support.api import Guest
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
