"""The job of one notice: it is sent now, put off, or dropped because it is no longer worth answering."""

from datetime import datetime, timedelta

from sqlalchemy import delete, update

from events.store.projections import milliseconds
from service.adapters import jobs
from service.adapters.database import connection, db, now
from service.adapters.models import Call
from service.calls import channels, words
from service.calls.waits import Awaited, awaited, is_known
from service.calls.words import Words
from service.people import absences
from service.people.notice_choices import end_of_quiet, kept_for
from service.people.outbox import Kind
from service.play.table import Table, open_unchecked

_FOR_ORDERS = timedelta(seconds=10)
_FOR_A_REQUEST = timedelta(minutes=2)
_WHILE_AWAY = timedelta(hours=6)
"""After each of these, a notice that was put off is looked at again."""


def deliver(call_id: int) -> None:
    if (call := db.session.get(Call, call_id, populate_existing=True)) is None:
        return
    table, this_one = open_unchecked(call.game_id), Call.id == call_id
    is_of_a_wait = call.occasion.startswith(("turn ", "proposal "))
    waits = awaited(table) if is_of_a_wait else ()
    one = next((one for one in waits if (one.player, one.occasion) == (call.player_id, call.occasion)), None)
    if is_of_a_wait and one is None:
        # It is forgotten, so that it is told if it comes back, as after a restore from the archive.
        connection().execute(delete(Call).where(this_one))
    elif later := _put_off_until(table, call, one):
        connection().execute(update(Call).where(this_one).values(due=milliseconds(later)))
    else:
        is_remembered = call.kind != Kind.NUDGE and (is_of_a_wait or call.kind == Kind.END)
        if _is_wanted(call) and (said := _words(table, call, one)):
            channels.send(table.game, call, said)
        if not is_remembered:
            connection().execute(delete(Call).where(this_one))
    db.session.commit()


def _put_off_until(table: Table, call: Call, one: Awaited | None) -> datetime | None:
    game = table.game
    if one and one.wait and call.kind != Kind.NUDGE:
        if game.pending:
            # A move would let the request lapse, and orders wait for it too.
            return now() + _FOR_A_REQUEST
        orders = jobs.find(game.id, jobs.Kind.ORDER, 0)
        if one.branch.id == game.main and orders and not orders.given_up:
            return now() + _FOR_ORDERS
    if call.kind == Kind.REMINDER and absences.away_until(call.player_id):
        return now() + _WHILE_AWAY
    return None if call.for_table else end_of_quiet(kept_for(call.player_id), now())


def _is_wanted(call: Call) -> bool:
    return call.for_table or call.kind not in kept_for(call.player_id).unwanted.split()


def _words(table: Table, call: Call, one: Awaited | None) -> Words | None:
    if call.subject is not None:
        return words.plain(call)
    if one is not None:
        is_news = call.kind != Kind.TURN or not is_known(table, one)
        if is_news or (not call.for_table and words.why_orders_stopped(table, one)):
            return words.of_wait(table, call, one)
        return None
    if call.player_id not in table.game.members:
        return None
    return words.of_end(table, call) if call.kind == Kind.END else words.of_mention(table, call)
