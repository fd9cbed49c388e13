"""Writes a move that changes no projection but its game's row, as most do, in a transaction of its own.

That is one round trip to PostgreSQL in place of four, and the least work that SQLite can be given.
"""

from typing import Any

from sqlalchemy import Connection

from events.fold.game import Game
from events.store.projections import moved_columns
from events.store.record_rows import NewRecord
from events.store.statements import execute_alone, is_idle, translated

_ADVANCE = "UPDATE games SET last = ?, status = ?, awaited = ?, updated = ?, summary = ? WHERE id = ? AND last = ?"
_INTO = "INSERT INTO records (kind, game, no, line, at, request, salt, hash, body, events_from, events_length)"
_RECORD = "'MoveMade', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?"
_INSERT = f"{_INTO} VALUES ({_RECORD})"
_BOTH = f"WITH moved AS ({_ADVANCE} RETURNING 1) {_INTO} SELECT {_RECORD} FROM moved".replace("?", "%s")


def commit_plain_move(connection: Connection, game: Game, row: NewRecord, at: int) -> bool | None:
    """True once it is durable, and False if the game has moved on. None if the connection is in a transaction."""
    driver: Any = connection.connection.dbapi_connection
    if not is_idle(driver):
        return None
    link = row.link
    advanced = (*moved_columns(game), game.id, game.last - 1)
    record = (game.id, game.last, row.line, at, row.request, link.salt, link.hash, link.body, *row.events_place())
    try:
        if connection.dialect.name == "sqlite":
            return _in_sqlite(driver, advanced, record)
        return bool(execute_alone(connection, driver.cursor(), _BOTH, advanced + record).rowcount)
    except connection.dialect.loaded_dbapi.Error as error:
        raise translated(connection, _INTO, error) from error


def _in_sqlite(driver: Any, advanced: tuple[object, ...], record: tuple[object, ...]) -> bool:
    run = driver.cursor().execute
    try:
        run("BEGIN")
        if has_moved := run(_ADVANCE, advanced).rowcount == 1:
            run(_INSERT, record)
            run("COMMIT")
        return bool(has_moved)
    finally:
        if driver.in_transaction:
            driver.rollback()
