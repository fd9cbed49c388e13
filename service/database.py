"""The database: its connections and its migrations."""

import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Connection, event
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.orm import DeclarativeBase

import migrations
from events.schema import metadata
from service.errors import CannotStart
from service.settings import Settings

DatabaseDown = (OperationalError, PoolTimeout)
"""What is raised while the database is stopped, full or overloaded."""

_MIGRATION_LOCK = 0x71756573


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
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = (
        {"connect_args": {"timeout": 30}, "max_overflow": 20}
        if embedded
        else {"connect_args": {"connect_timeout": 5}, "pool_pre_ping": True}
    )
    db.init_app(app)
    if embedded:
        with app.app_context():
            event.listen(db.engine, "connect", _make_durable)


def migrate() -> None:
    """Bring the database up to date, all at once or not at all."""
    from alembic import command
    from alembic.config import Config
    from alembic.runtime.migration import MigrationContext
    from alembic.script import ScriptDirectory

    config = Config()
    config.set_main_option("script_location", str(Path(migrations.__file__).parent).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    try:
        with db.engine.begin() as migrating:
            embedded = migrating.dialect.name == "sqlite"
            migrating.exec_driver_sql(
                "BEGIN IMMEDIATE" if embedded else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
            )
            if MigrationContext.configure(migrating).get_current_revision() not in (None, *known):
                raise CannotStart("This database was written by a newer questlog. Upgrade questlog to open it.")
            config.attributes["connection"] = migrating
            command.upgrade(config, "head")
    except DBAPIError as error:
        raise CannotStart(_unreachable(error)) from None


def _unreachable(error: DBAPIError) -> str:
    """One line on why the database cannot be used, without its password."""
    where = db.engine.url.set(drivername=db.engine.url.get_backend_name(), query={}).render_as_string()
    return f"Cannot use the database {where}: {str(error.orig).strip().splitlines()[0]}"


def _make_durable(embedded: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        embedded.execute(f"PRAGMA {pragma}")
