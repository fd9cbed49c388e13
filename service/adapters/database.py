"""The database and its connections."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Connection, event
from sqlalchemy.exc import DBAPIError, InternalError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.orm import DeclarativeBase

from events.store.schema import metadata
from service.errors import CannotStart
from service.settings import Settings

DatabaseDown = (OperationalError, InternalError, PoolTimeout)
"""What is raised while the database is stopped, full or overloaded. PostgreSQL calls some failed writes internal."""

_EMBEDDED = {"connect_args": {"timeout": 30}, "max_overflow": 20, "pool_use_lifo": True}
_SERVED = {
    "connect_args": {"connect_timeout": 5},
    "pool_size": 15,
    "max_overflow": 0,
    "pool_use_lifo": True,
    "pool_pre_ping": True,
}


class DatabaseUnusable(CannotStart):
    """Unlike a wrong setting, this may pass by itself."""


class Model(DeclarativeBase):
    """Ordinary tables, which unlike the log can be changed and erased."""

    metadata = metadata


db = SQLAlchemy(model_class=Model, disable_autonaming=True, session_options={"expire_on_commit": False})


def now() -> datetime:
    return datetime.now(UTC)


def connection() -> Connection:
    """The connection of the current transaction, which the log and the ordinary tables share."""
    return db.session.connection()


def connect(app: Flask, settings: Settings) -> None:
    url = settings.database
    embedded = url.get_backend_name() == "sqlite"
    app.config["SQLALCHEMY_DATABASE_URI"] = url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {"hide_parameters": True} | (_EMBEDDED if embedded else _SERVED)
    db.init_app(app)
    app.teardown_appcontext(_end_session)
    if embedded:
        with app.app_context():
            event.listen(db.engine, "connect", _make_durable)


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
    except DBAPIError:
        db.session.registry.clear()


def _make_durable(embedded: sqlite3.Connection, _record: object) -> None:
    # A move writes about six pages, so a new database gets small ones. The cache holds some campaigns whole.
    tuning = "page_size = 2048", "cache_size = -8000"
    for pragma in (*tuning, "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        embedded.execute(f"PRAGMA {pragma}")
