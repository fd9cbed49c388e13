"""What tells one game from another in a list: who plays whom, and the latest headline."""

from msgspec import Struct

from events.fold.branches import MAIN
from service.play.table import open_table
from service.story.briefing import Briefing


class Glance(Struct):
    roles: list[str | None]
    """By seat."""
    headline: str


def glance_at(game_id: str, caller: str) -> Glance:
    """Where several people share the caller's device, it shows no seat's secrets."""
    table = open_table(game_id, caller)
    main, mine = table.branch(MAIN), table.my_seats
    eyes = mine[0] if len(mine) == 1 else None
    known, pack = table.known(main, table.replay.state(main, main.head), eyes), table.pack_of(main.tip)
    roles = [table.ruleset.role_name(known, pack, seat) for seat in range(len(table.game.seats))]
    return Glance(roles, Briefing(table, main, main.head, eyes).headline)
