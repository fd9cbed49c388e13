"""Takes a game out of the log for good."""

from datetime import datetime

from sqlalchemy import Connection, delete, insert

from events.store.packs import forget_unused, packs_named
from events.store.projections import milliseconds
from events.store.record_rows import Log
from events.store.schema import PROJECTIONS, games, records, tombstones


def purge_log(connection: Connection, game_id: str, time: datetime) -> None:
    """Its tombstone is what lets the delete past the log's trigger. The caller holds the game's lock, and commits."""
    packs = packs_named(record for record, _ in Log(connection, game_id).records())
    connection.execute(insert(tombstones), {"game": game_id, "purged": milliseconds(time)})
    for table in (records, *PROJECTIONS):
        connection.execute(delete(table).where(table.c["id" if table is games else "game"] == game_id))
    forget_unused(connection, packs)
