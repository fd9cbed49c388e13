"""Release 0.2's second way to write a move, over today's one."""

from sqlalchemy import Connection

from events.compat.store import is_idle
from events.fold.game import Game
from events.store.projections import advance_game
from events.store.record_rows import Log, NewRecord


def commit_plain_move(connection: Connection, game: Game, row: NewRecord, at: int) -> bool | None:
    """True once it is durable, and False if the game has moved on. None if the connection is in a transaction."""
    if not is_idle(driver := connection.connection.dbapi_connection):
        return None
    assert driver is not None
    try:
        if has_moved := advance_game(connection, game, game.last - 1):
            Log(connection, game.id).write([row])
            driver.commit()
        return has_moved
    finally:
        driver.rollback()
