"""What the store offered in release 0.2, over today's code."""

import sqlite3
from typing import Any

from msgspec import Raw
from sqlalchemy import Connection

from events.codec import encode
from events.fold.branches import Branch
from events.fold.game import Game
from events.records import MoveMade
from events.store.projections import milliseconds, read_opening
from events.store.record_rows import Log, NewRecord

_NO_TRANSACTION = 0


def events(self: Log, branch: Branch, first: int, last: int) -> Raw | None:
    """The events of those moves, as one list."""
    each = (bytes(stored.move.events)[1:-1].strip() for stored in self.moves(branch, first, last))
    return Raw(b"[%b]" % b",".join(filter(None, each)))


def events_place(self: NewRecord) -> tuple[int | None, int | None]:
    """Of what stands between the brackets of a move's events: its first byte, counted from 1, and its length."""
    if isinstance(move := self.record.entry, MoveMade):
        events = bytes(move.events)[1:-1].strip()
        if start := self.link.body.encode().find(events) + 1:
            return start, len(events)
    return None, None


def moved_columns(game: Game) -> tuple[int, str, str, int, str]:
    awaited = " ".join(sorted(game.awaited()))
    return game.last, game.status(game.tip), awaited, milliseconds(game.updated), encode(game).decode()


def read_game_and_main(connection: Connection, game_id: str) -> tuple[Game, Branch | None] | None:
    opening = read_opening(connection, game_id)
    return opening and opening[:2]


def is_idle(driver: Any) -> bool:
    """Whether the database itself has no transaction open, whatever SQLAlchemy has begun."""
    if isinstance(driver, sqlite3.Connection):
        return not driver.in_transaction
    return bool(driver.pgconn.transaction_status == _NO_TRANSACTION)


def execute_alone(connection: Connection, cursor: Any, sql: str, values: object) -> Any:
    """On an idle connection to PostgreSQL, which is dropped if this fails: it might go on committing by itself."""
    driver = cursor.connection
    if driver.autocommit:
        return cursor.execute(sql, values)
    try:
        driver.autocommit = True
        cursor.execute(sql, values)
        driver.autocommit = False
    except BaseException as error:
        connection.invalidate(error)
        raise
    return cursor
