"""Finds games among all that a site has."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress

import msgspec
from msgspec import DecodeError
from sqlalchemy import Connection, Select, func, select, tuple_

from events.fold.game import Game, Status
from events.store.projections import decode_game
from events.store.schema import games, members, records


class GameFilter(msgspec.Struct, frozen=True):
    ruleset: str | None = None
    status: Status | None = None
    my_turn: bool | None = None
    title: str | None = None
    """Found anywhere in the title, in any case."""
    archived: bool = False


def games_of(
    connection: Connection,
    player: str,
    wanted: GameFilter,
    after: tuple[int, str] | None,
    limit: int,
    also: Collection[str] = (),
) -> list[Game]:
    """A player's games, the most recently changed first. `after` is the time and id of the last one seen.

    `also` are the ids of other games to count among them.
    """
    theirs = (
        ids_of_games(player).union(select(games.c.id).where(games.c.id.in_(also))) if also else ids_of_games(player)
    )
    query = select(games.c.summary).where(games.c.id.in_(theirs))
    query = query.where(games.c.archived == wanted.archived)
    if wanted.ruleset:
        query = query.where(games.c.ruleset == wanted.ruleset)
    if wanted.status:
        query = query.where(games.c.status == wanted.status)
    if wanted.my_turn is not None:
        awaited = games.c.awaited.contains(player, autoescape=True)
        query = query.where(awaited if wanted.my_turn else ~awaited)
    if wanted.title:
        query = query.where(games.c.title.contains(wanted.title.casefold(), autoescape=True))
    if after:
        query = query.where(tuple_(games.c.updated, games.c.id) < after)
    query = query.order_by(games.c.updated.desc(), games.c.id.desc()).limit(limit)
    return [decode_game(summary) for summary in connection.scalars(query)]


def games_with_record(connection: Connection, player: str, no: int, record_hash: str) -> list[Game]:
    """A player's games, archived or not, in which record `no` has this hash."""
    query = select(games.c.summary).join(members, members.c.game == games.c.id).where(members.c.player == player)
    query = query.join(records, records.c.game == games.c.id).where(records.c.no == no, records.c.hash == record_hash)
    return [decode_game(summary) for summary in connection.scalars(query)]


def ids_of_games(player: str) -> Select[tuple[str]]:
    """A player's, as a subquery."""
    return select(members.c.game).where(members.c.player == player)


def players_met(connection: Connection, player: str) -> list[str]:
    """The others in a player's games, those of the most recently changed game first."""
    query = select(members.c.player).join(games, games.c.id == members.c.game)
    query = query.where(members.c.game.in_(ids_of_games(player)), members.c.player != player)
    return list(connection.scalars(query.group_by(members.c.player).order_by(func.max(games.c.updated).desc())))


def count_games_of(connection: Connection, player: str) -> int:
    return connection.execute(select(func.count()).where(members.c.player == player)).scalar_one()


def games_that_wait(connection: Connection, since: int, until: int) -> list[Game]:
    """Those that wait for a person, and last changed between these times, in milliseconds."""
    query = select(games.c.summary).where(games.c.updated > since, games.c.updated <= until, games.c.awaited != "")
    return [decode_game(summary) for summary in connection.scalars(query)]


def changed_between(connection: Connection, since: int, until: int) -> list[Game]:
    """Those that last changed between these times, in milliseconds."""
    query = select(games.c.summary).where(games.c.updated > since, games.c.updated <= until)
    return list(_readable(connection.scalars(query)))


def games_asked_to_abandon(connection: Connection) -> list[Game]:
    """Those in which such a request waits for an answer."""
    query = select(games.c.summary).where(games.c.awaited != "", games.c.summary.contains('"ask":{"kind":"abandon"'))
    return list(_readable(connection.scalars(query)))


def newest_records(connection: Connection, game_ids: Sequence[str]) -> dict[str, int]:
    """The number of each game's newest record."""
    query = select(games.c.id, games.c.last).where(games.c.id.in_(game_ids))
    return {row.id: row.last for row in connection.execute(query)}


def try_reading(connection: Connection) -> None:
    """Raises the database's own error if the games are out of reach."""
    connection.execute(select(games.c.id).limit(1))


def _readable(summaries: Iterable[str]) -> Iterator[Game]:
    """One damaged game must not hold up a sweep of all the others."""
    for summary in summaries:
        with suppress(DecodeError):
            yield decode_game(summary)
