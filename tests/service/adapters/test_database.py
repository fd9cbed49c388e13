"""The models' session and the log share one connection, and so one transaction."""

from sqlalchemy import insert

from events.store.schema import packs
from service.adapters.database import connection, db
from service.adapters.models import SiteValue
from tests.support.rows import rows
from tests.support.site import on_both_databases

ENDINGS = {
    "the session's commit": (lambda: db.session.commit(), True),
    "a rollback": (lambda: db.session.rollback(), False),
    "the end of the request": (lambda: None, False),
}


@on_both_databases
def test_all_is_kept_or_nothing_and_the_connection_is_given_back(app):
    for ending, (end, is_kept) in ENDINGS.items():
        for with_model in (False, True):
            key = f"{ending} {with_model:d}"
            with app.app_context():
                pool = db.engine.pool
                connection().execute(insert(packs).values(hash=key, body=""))
                if with_model:
                    db.session.add(SiteValue(name=key, value=""))
                db.session.flush()
                end()

            assert pool.checkedout() == 0, key
            assert (key in {row.hash for row in rows(app, packs)}) == is_kept, key
            assert (key in {row.name for row in rows(app, SiteValue.__table__)}) == (is_kept and with_model), key
