"""The people with whom a player has shared a table, who alone can be asked to a new one without a link."""

from msgspec import Struct
from sqlalchemy import select

from events.store.game_lists import players_met
from service.adapters.database import connection, db
from service.adapters.models import Player


class Companion(Struct):
    id: str
    name: str


def companions_of(caller: str) -> list[Companion]:
    """Those of the most recently changed game first. Erased accounts are left out."""
    met = players_met(connection(), caller)
    names = {row.id: row.name for row in db.session.execute(select(Player.id, Player.name).where(Player.id.in_(met)))}
    return [Companion(player, names[player]) for player in met if player in names]
