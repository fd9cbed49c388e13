"""Handing a seat on to somebody else."""

from events.records import Seat, SeatChanged
from events.tree import MAIN
from service.database import db, now
from service.errors import Invalid, NotAllowed
from service.models import Invite
from service.showing import ShownGame, show
from service.table import Table, change


def offer_seat(game_id: str, caller: str, seat: int) -> ShownGame:
    """Open one of the host's own seats, with an invite. Play waits until somebody takes it, the host included."""

    def stand_up(table: Table) -> ShownGame:
        table.require_player()
        if caller != table.game.host:
            raise NotAllowed("Only the host can invite people.")
        if seat not in range(len(table.game.seats)):
            raise Invalid(f"This game's seats are 0 to {len(table.game.seats) - 1}.", "seat")
        if table.game.seats[seat].kind != "open":
            if seat not in table.my_seats:
                raise NotAllowed("You can hand on only a seat of your own.")
            table.journal.append(SeatChanged(seat, Seat("open")), caller, now())
            table.journal.save()
            db.session.add(Invite(game_id=game_id, seat=seat))
        return show(table, table.branch(MAIN))

    return change(game_id, caller, stand_up)
