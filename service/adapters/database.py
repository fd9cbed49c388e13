"""The database and its connections."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from typing import Any

from flask import Flask, g
from flask_sqlalchemy import SQLAlchemy
from flask_sqlalchemy.session import Session
from sqlalchemy import Connection, Dialect, Engine, event
from sqlalchemy.exc import DBAPIError, DisconnectionError, InternalError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.orm import DeclarativeBase
from sqlalchemy.pool import ConnectionPoolEntry

from events.store.schema import metadata
from service.errors import CannotStart
from service.settings import Settings

DatabaseDown = (OperationalError, InternalError, PoolTimeout)
"""What is raised while the database is stopped, full or overloaded. PostgreSQL calls some failed writes internal."""

_EMBEDDED = {"connect_args": {"timeout": 30}, "max_overflow": 20, "pool_use_lifo": True}
_SERVED = {"connect_args": {"connect_timeout": 5}, "pool_size": 15, "max_overflow": 0, "pool_use_lifo": True}
_HELD = "questlog.connection"
_TRUSTED_SECONDS = 0.1
"""A connection that was used so lately is not tried first, which spares a busy site a round trip for each request."""


class DatabaseUnusable(CannotStart):
    """Unlike a wrong setting, this may pass by itself."""


class Model(DeclarativeBase):
    """Ordinary tables, which unlike the log can be changed and erased."""

    metadata = metadata


class _Session(Session):
    """It borrows the context's one connection. So a request that needs no model, like a move, need make no session."""

    def get_bind(self, *_: Any, **__: Any) -> Connection:
        return connection()

    def commit(self) -> None:
        super().commit()
        _let_go(committed=True)

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            _let_go()

    def close(self) -> None:
        try:
            super().close()
        finally:
            _let_go()


_SESSIONS = {"class_": _Session, "expire_on_commit": False, "join_transaction_mode": "control_fully"}
db = SQLAlchemy(model_class=Model, disable_autonaming=True, session_options=_SESSIONS)


def now() -> datetime:
    return datetime.now(UTC)


def connection() -> Connection:
    """The connection of the current transaction, which the log and the ordinary tables share."""
    held: dict[str, Connection] = g.__dict__
    if _HELD not in held:
        held[_HELD] = db.engine.connect()
    return held[_HELD]


def flush() -> None:
    """As `db.session.flush`, but it makes no session."""
    if db.session.registry.has():
        db.session.flush()


def commit() -> None:
    """As `db.session.commit`, but it makes no session."""
    if db.session.registry.has():
        db.session.commit()
    else:
        _let_go(committed=True)


def _let_go(*, committed: bool = False) -> None:
    """Give the connection back. What is not committed is rolled back."""
    if (held := g.pop(_HELD, None)) is not None:
        with held:
            if committed:
                held.commit()


def autocommitting(engine: Engine) -> Engine:
    """The same pool, for reads that need no transaction. SQLite's driver begins none for a read anyway."""
    return engine if engine.dialect.name == "sqlite" else engine.execution_options(isolation_level="AUTOCOMMIT")


def connect(app: Flask, settings: Settings) -> None:
    url = settings.database
    embedded = url.get_backend_name() == "sqlite"
    app.config["SQLALCHEMY_DATABASE_URI"] = url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {"hide_parameters": True} | (_EMBEDDED if embedded else _SERVED)
    db.init_app(app)
    app.teardown_appcontext(_end_session)
    with app.app_context():
        if embedded:
            event.listen(db.engine, "connect", _make_durable)
        else:
            event.listen(db.engine, "checkin", _note_rest)
            event.listen(db.engine, "checkout", partial(_check_after_rest, db.engine.dialect))


@contextmanager
def reaching() -> Iterator[None]:
    """Tell the operator in one line why the database cannot be used."""
    try:
        yield
    except DBAPIError as error:
        raise DatabaseUnusable(
            f"Cannot use the database {where()}: {str(error.orig).strip().splitlines()[0]}"
        ) from None


def where() -> str:
    """The database's URL, without its password."""
    return db.engine.url.set(drivername=db.engine.url.get_backend_name(), query={}).render_as_string()


def _end_session(_error: BaseException | None) -> None:
    """Runs before Flask-SQLAlchemy's own, which fails a finished request if the database has gone since."""
    try:
        db.session.remove()
        _let_go()
    except DBAPIError:
        db.session.registry.clear()


def _note_rest(_connection: object, entry: ConnectionPoolEntry) -> None:
    entry.info["rests since"] = time.monotonic()


def _check_after_rest(dialect: Dialect, served: Any, entry: ConnectionPoolEntry, _proxy: object) -> None:
    """The pool replaces one that the server has dropped."""
    if time.monotonic() - entry.info.get("rests since", time.monotonic()) > _TRUSTED_SECONDS:
        try:
            dialect.do_ping(served)
        except dialect.loaded_dbapi.Error as error:
            raise DisconnectionError from error


def _make_durable(embedded: sqlite3.Connection, _record: object) -> None:
    # A move writes about six pages, so a new database gets small ones. The cache holds some campaigns whole.
    tuning = "page_size = 2048", "cache_size = -8000"
    for pragma in (*tuning, "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        embedded.execute(f"PRAGMA {pragma}")
