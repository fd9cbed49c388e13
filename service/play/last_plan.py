"""When a player last planned their turns, and so saw the table."""

import msgspec
from msgspec import Struct

from events.fold.branches import Branch
from service.adapters.database import db
from service.adapters.models import SeatOrders
from service.play.table import Table


class _Given(Struct):
    line: int
    given_at: int | None = None


def planned_at(table: Table, branch: Branch, seat: int) -> int | None:
    """The branch's head at that time, if the caller left orders on it."""
    row = db.session.get(SeatOrders, (table.game.id, seat))
    if row is None or row.player_id != table.caller:
        return None
    given = msgspec.json.decode(row.body, type=_Given)
    return given.given_at if given.line == branch.line else None
