"""Keeps what each game's main line adds up to, so that a player's statistics need fold no game whole."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, or_, select, tuple_

from events.store.projections import lock_game, milliseconds, read_game
from events.store.schema import games, totals


class StoredTotals(NamedTuple):
    last: int
    """The game's newest record when they were counted."""
    version: str
    body: str


def read_totals(connection: Connection, game_ids: Sequence[str]) -> dict[str, StoredTotals]:
    query = select(totals.c.game, totals.c.last, totals.c.version, totals.c.body).where(totals.c.game.in_(game_ids))
    return {game_id: StoredTotals(*stored) for game_id, *stored in connection.execute(query)}


def write_totals(connection: Connection, game_id: str, stored: StoredTotals) -> None:
    """Nothing is kept of a game that was purged in the meantime."""
    lock_game(connection, game_id)
    connection.execute(delete(totals).where(totals.c.game == game_id))
    if read_game(connection, game_id) is not None:
        connection.execute(insert(totals), {"game": game_id, **stored._asdict()})


def games_with_stale_totals(connection: Connection, versions: Mapping[str, str], still_since: datetime) -> list[str]:
    """`versions` has today's for each ruleset."""
    is_stale = or_(
        totals.c.game.is_(None),
        totals.c.last != games.c.last,
        tuple_(games.c.ruleset, totals.c.version).not_in(list(versions.items())),
    )
    query = select(games.c.id).outerjoin(totals, totals.c.game == games.c.id)
    still = games.c.updated <= milliseconds(still_since)
    return list(connection.scalars(query.where(is_stale, still, games.c.ruleset.in_(versions))))
