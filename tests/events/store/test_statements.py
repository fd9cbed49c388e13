"""A statement that goes straight to the driver must behave as one that SQLAlchemy runs."""

import pytest
from sqlalchemy import bindparam, func, insert, select
from sqlalchemy.exc import IntegrityError, OperationalError

from events.store.schema import packs
from events.store.statements import Statement
from service.adapters.database import db
from tests.support.site import on_both_databases, on_postgresql

ADD = Statement(insert(packs))
FIRST_TWO = Statement(select(packs.c.body).where(packs.c.hash > bindparam("after")).order_by(packs.c.hash).limit(2))
AWKWARD = "100% :after %(after)s ?'; --"


@pytest.fixture
def engine(app):
    with app.app_context():
        yield db.engine


@on_both_databases
def test_its_writes_are_committed_and_rolled_back_with_the_connection(engine):
    with engine.connect() as connection:
        ADD.write(connection, *({"hash": key, "body": f"{key} {AWKWARD}"} for key in ("z1", "z3", "z4")))
        connection.commit()
        assert ADD.write(connection, {"hash": "z2", "body": "lost"}) == 1
        connection.rollback()

    with engine.connect() as connection:
        assert FIRST_TWO.rows(connection, {"after": "z"}) == [(f"z1 {AWKWARD}",), (f"z3 {AWKWARD}",)]
        assert FIRST_TWO.value(connection, {"after": "z4"}) is None


@on_both_databases
def test_a_drivers_error_comes_as_sqlalchemys_own_without_the_values(engine):
    with engine.connect() as connection, pytest.raises(IntegrityError) as raised:
        ADD.write(connection, {"hash": "twice", "body": "a secret"}, {"hash": "twice", "body": "a secret"})

    assert "a secret" not in str(raised.value)


@on_postgresql
def test_a_connection_that_is_lost_is_not_used_again(engine):
    with engine.connect() as lost, engine.connect() as other:
        other.execute(select(func.pg_terminate_backend(lost.scalar(select(func.pg_backend_pid())), 10_000)))

        with pytest.raises(OperationalError):
            FIRST_TWO.rows(lost, {"after": "z"})
        assert lost.invalidated


@on_postgresql
def test_a_resting_connection_that_the_server_dropped_is_replaced_unnoticed(engine):
    with engine.connect() as other:
        with engine.connect() as resting:
            dropped = resting.scalar(select(func.pg_backend_pid()))
        other.execute(select(func.pg_terminate_backend(dropped, 10_000)))

        with engine.connect() as again:
            assert again.scalar(select(func.pg_backend_pid())) != dropped
