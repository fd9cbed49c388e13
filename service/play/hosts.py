"""Passing the host's role to another person at the table."""

from events.records import HostPassed
from service.adapters.database import now
from service.errors import Invalid, NotAllowed
from service.play.seat_rights import is_host
from service.play.table import Table


def pass_host(table: Table, seat: int) -> None:
    """Make a seat's player the host. Naming the host's own seat changes nothing. The caller commits."""
    game = table.game
    if seat not in range(len(game.seats)):
        raise Invalid(f"This game's seats are 0 to {len(game.seats) - 1}.", "host")
    heir = game.seats[seat].player
    if heir is not None and heir == game.host:
        return
    if not is_host(table):
        raise NotAllowed("Only the host can pass the host's role on.")
    if heir is None:
        raise Invalid("The host must be a person, and no person has that seat.", "host")
    table.journal.append(HostPassed(heir), table.caller, now())
    table.journal.save()
