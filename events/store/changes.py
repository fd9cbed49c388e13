"""What is new in one game's log, for those who follow it."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from events.fold.game import Game
from events.store.projections import decode_game
from events.store.schema import games, records
from events.store.statements import Statement

_GAME_AND_RECORDS = Statement(
    select(games.c.summary, records.c.no, records.c.kind, records.c.at)
    .outerjoin(records, (records.c.game == games.c.id) & records.c.no.between(bindparam("first"), bindparam("last")))
    .where(games.c.id == bindparam("game"))
    .order_by(records.c.no)
)


class RecordMark(NamedTuple):
    no: int
    kind: str
    at: int | None


def read_changes(connection: Connection, game_id: str, first: int, last: int) -> tuple[Game | None, list[RecordMark]]:
    """The game, and those of its records `first` to `last` that exist, as of one instant."""
    found = _GAME_AND_RECORDS.rows(connection, {"game": game_id, "first": first, "last": last})
    marks = [RecordMark(*row[1:]) for row in found if row[1] is not None]
    return decode_game(found[0][0]) if found else None, marks
