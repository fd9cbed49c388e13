"""Leaves a job, in the transaction of a change, where orders may now have a question to answer."""

from sqlalchemy import bindparam, delete, select

from events.fold.game import Game
from events.records import Wait
from service.adapters import jobs
from service.adapters.database import connection
from service.adapters.models import SeatOrders

_SEATS_WITH_ORDERS = select(SeatOrders.seat).where(SeatOrders.game_id == bindparam("game"))


def waits_for_people(game: Game) -> list[Wait]:
    """On the main line. An order's move would let an open request lapse, so none is played meanwhile."""
    if game.archived or game.pending:
        return []
    waits = (wait for wait in game.waiting(game.tip) if not game.bot_level(wait))
    return [wait for wait in waits if game.seats[game.decider(wait)].player]


def drop_orders(game_id: str, seat: int) -> None:
    """Of a seat that changes hands. The caller commits."""
    connection().execute(delete(SeatOrders).where(SeatOrders.game_id == game_id, SeatOrders.seat == seat))


def leave_job_if_due(game: Game) -> bool:
    """The caller commits, and then calls a worker."""
    if not (seats := {game.decider(wait) for wait in waits_for_people(game)}):
        return False
    if game.pace == "live" and seats.isdisjoint(connection().scalars(_SEATS_WITH_ORDERS, {"game": game.id})):
        return False
    # A job that is being done may have looked already, so it is started afresh.
    jobs.forget(game.id, jobs.Kind.ORDER, "")
    jobs.add_for_each([game.id], jobs.Kind.ORDER)
    return True
