"""Finds snapshots of another version of the state, and takes them again."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, delete, select, tuple_

from domain.kernel.event import P, S
from events.fold.branches import Branch
from events.store.projections import lock_game
from events.store.replay import Replay
from events.store.schema import games, snapshots
from events.store.snapshots import due_snapshots, write_snapshots

_AT_ONCE = 25
"""Moves in this game wait while these are taken."""


def games_with_any(connection: Connection, versions: Mapping[str, str]) -> list[str]:
    """`versions` has today's for each ruleset."""
    stale = tuple_(games.c.ruleset, snapshots.c.version).not_in(list(versions.items()))
    query = (
        select(games.c.id).join(snapshots, snapshots.c.game == games.c.id).where(stale, games.c.ruleset.in_(versions))
    )
    return list(connection.scalars(query.distinct()))


def renew_some(replay: Replay[S, P], branches: Sequence[Branch]) -> int:
    """The oldest first, so that each starts from the one before. Returns their count, and the caller commits."""
    connection, game_id = replay.log.connection, replay.log.game_id
    lock_game(connection, game_id)
    place = snapshots.c.line, snapshots.c.at
    of_game = snapshots.c.game == game_id
    query = select(*place).where(of_game, snapshots.c.version != replay.codec.state_version)
    stale = connection.execute(query.order_by(*place).limit(_AT_ONCE)).all()
    for line, at in stale:
        connection.execute(delete(snapshots).where(of_game, tuple_(*place) == (line, at)))
        if branch := next((branch for branch in branches if branch.holds(line, at)), None):
            write_snapshots(connection, game_id, due_snapshots(replay.codec, line, at, replay.state(branch, at)))
    return len(stale)
