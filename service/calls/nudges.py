"""A player's reminder to those for whom the game waits, once a day."""

import math
from datetime import timedelta

from msgspec import Struct
from sqlalchemy import delete

from domain.kernel.words import count
from events.fold.branches import MAIN
from events.store.projections import milliseconds
from service.adapters.database import db, now
from service.adapters.models import Call, Nudge
from service.calls.waits import Awaited, awaited
from service.errors import MovedOn, TooFast
from service.people import absences, outbox
from service.people.notice_choices import kept_for
from service.people.outbox import Kind
from service.play.table import Table, open_table

NUDGE_EVERY = timedelta(days=1)


class Nudged(Struct):
    nudged: list[str]
    """The names of those who will get a notice, or be named on the table's webhook."""
    unreached: list[str]
    """Those who are awaited, but have no way to get one."""


def nudge(game_id: str, caller: str, branch_name: str = MAIN) -> Nudged:
    table = open_table(game_id, caller, lock=True)
    try:
        table.require_player()
        waits = _others_awaited(table, branch_name)
        names = table.names([caller, *waits])
        _spend(game_id, caller)
        willing = [player for player in waits if Kind.NUDGE not in kept_for(player).unwanted.split()]
        recipients = outbox.recipients(game_id, willing, on_table=waits)
        unsent = Call.game_id == game_id, Call.kind == Kind.NUDGE, Call.player_id.in_(waits)
        db.session.execute(delete(Call).where(*unsent))
        for player, for_table in recipients:
            call = outbox.add(game_id, player, for_table, Kind.NUDGE, waits[player].occasion, now())
            call.text = f"{names[caller]} is waiting for you."
        db.session.commit()
    finally:
        db.session.rollback()
    reached = {player for player, _ in recipients}
    return Nudged([names[one] for one in waits if one in reached], [names[one] for one in waits if one not in reached])


def _others_awaited(table: Table, branch_name: str) -> dict[str, Awaited]:
    """On that branch, or else on any."""
    branch = table.branch(branch_name)
    others = [one for one in awaited(table) if one.player != table.caller]
    waits: dict[str, Awaited] = {}
    for one in [one for one in others if one.wait is None or one.branch.id == branch.id] or others:
        waits.setdefault(one.player, one)
    if not waits:
        raise MovedOn("The game is waiting for no other person.")
    away = absences.last_days(waits)
    if away.keys() == waits.keys():
        names = table.names(away)
        raise MovedOn(" ".join(f"{names[player]} is away until {day.day} {day:%B}." for player, day in away.items()))
    return {player: one for player, one in waits.items() if player not in away}


def _spend(game_id: str, caller: str) -> None:
    last = db.session.get(Nudge, (game_id, caller))
    seconds = math.ceil((last.sent - milliseconds(now() - NUDGE_EVERY)) / 1000) if last else 0
    if seconds > 0:
        raise TooFast(f"You can nudge once a day. Try again in {count(math.ceil(seconds / 3600), 'hour')}.", seconds)
    db.session.merge(Nudge(game_id=game_id, player_id=caller, sent=milliseconds(now())))
