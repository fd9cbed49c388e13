"""The branches on which a bot must decide. A move writes them down with itself, so none can be forgotten."""

from datetime import datetime

from sqlalchemy import Connection, func, select, tuple_, update

from events.store.projections import milliseconds
from events.store.schema import branches, games


def claim_overdue(connection: Connection, before: datetime, until: datetime, limit: int) -> list[tuple[str, int]]:
    """The branches on which a bot has waited since `before`. They count as waiting from `until` afterwards."""
    overdue = branches.c.bot_due < milliseconds(before)
    query = select(branches.c.game, branches.c.id).where(overdue).order_by(branches.c.bot_due).limit(limit)
    found = [(game_id, branch_id) for game_id, branch_id in connection.execute(query)]
    if found:
        claimed = update(branches).where(overdue, tuple_(branches.c.game, branches.c.id).in_(found))
        connection.execute(claimed.values(bot_due=milliseconds(until)))
    return found


def put_off(connection: Connection, game_id: str, branch_id: int, until: int, last: int) -> None:
    """The turn is not overdue before then, in milliseconds, unless the game goes on from record `last`."""
    unchanged = select(games.c.id).where(games.c.id == game_id, games.c.last == last).exists()
    owed = (branches.c.game == game_id, branches.c.id == branch_id, branches.c.bot_due.is_not(None), unchanged)
    connection.execute(update(branches).where(*owed).values(bot_due=until))


def backlog(connection: Connection) -> tuple[int, int | None]:
    """How many turns are owed, and since when the oldest is, in milliseconds."""
    # A claim puts `bot_due` forward, but not the time of the game's last record.
    query = select(func.count(), func.min(branches.c.bot_due), func.min(games.c.updated))
    owed = query.where(branches.c.bot_due.is_not(None), games.c.id == branches.c.game)
    turns, due, updated = connection.execute(owed).one()
    return turns, min(due, updated) if turns else None
