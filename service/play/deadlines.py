"""When each decision of the main line is overdue. It is worked out from the log, so it survives any restart."""

from datetime import UTC, datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from domain.kernel.event import Span
from domain.kernel.steps import Topic
from events import records as said
from events.fold.branches import MAIN
from events.fold.game import Game
from events.records import MoveMade, Record, Wait
from events.store.record_rows import StoredMove
from service.adapters.database import db
from service.adapters.models import SiteValue
from service.people import absences
from service.play.orders_due import waits_for_people
from service.play.table import Table

MISSES_EACH = 3
"""After so many missed deadlines for each person, with no move by any of them, the game waits for one to return."""
RESUMED = "deadlines_resumed"
"""Names the site's value that says when it came back from a long outage, in milliseconds."""

_LOOKED_BACK = 600
_MAY_RESTART = (
    said.Undone,
    said.Redone,
    said.BranchPromoted,
    said.Answered,
    said.SeatChanged,
    said.Departed,
    said.SettingsChanged,
)


class Deadline(NamedTuple):
    wait: Wait
    player: str
    falls: datetime
    follows_on: bool
    """It is covered by a deadline that the player has just missed, and so is overdue at once."""


def deadlines(table: Table) -> list[Deadline]:
    """The earliest first. There is none while a request is open, nor for what no bot can do."""
    game = table.game
    if not game.deadline_hours or game.tip.no < game.imported:
        return []
    table.journal.save()  # A move that was just made is read from the log too.
    waits = [wait for wait in waits_for_people(game) if wait.topic is not Topic.BY_HAND]
    if not waits or is_deserted(table):
        return []
    return sorted((_deadline(table, wait) for wait in waits), key=lambda deadline: deadline.falls)


def is_deserted(table: Table) -> bool:
    """Whether everybody has stayed away for so long that deadlines would only play the game out."""
    main = table.branch(MAIN)
    lately = table.journal.log.backwards(main, max(0, main.head - _LOOKED_BACK), main.head)
    unattended = [stored.move for stored in takewhile(lambda stored: not _is_by_hand(stored), lately)]
    misses = sum(map(_is_miss, unattended))
    return misses >= MISSES_EACH * len(table.game.people) or (misses > 0 and len(unattended) > _LOOKED_BACK)


def _deadline(table: Table, wait: Wait) -> Deadline:
    game, log = table.game, table.journal.log
    player = _player_of(game, wait)
    opened = log.move(table.branch(MAIN), wait.since).record
    miss = _covering_miss(table, player)
    since = miss or opened
    later = (record for record in log.of_kinds(_MAY_RESTART, since.no) if record.no <= game.last)
    restarts = [record.time for record in later if _restarts(game, record)]
    restarts += filter(None, (absences.back_at(player), _resumed()))
    if miss and all(time < miss.time for time in restarts):
        return Deadline(wait, player, opened.time, follows_on=True)
    return Deadline(wait, player, max([opened.time, *restarts]) + timedelta(hours=game.deadline_hours), False)


def _covering_miss(table: Table, player: str) -> Record | None:
    """A missed deadline covers the rest of the turn, and what the player is asked until their next one."""
    game, main = table.game, table.branch(MAIN)
    turns = 0
    for stored in table.journal.log.backwards(main, max(0, main.head - _LOOKED_BACK), main.head):
        move = stored.move
        turns += any(opened.span is Span.TURN for opened in move.opens)
        if turns >= len(game.seats) or _asks_afresh(game, move, player) or move.seat is None:
            return None
        if _is_by_hand(stored) and game.author(stored.record.by, stored.record.no) == player:
            return None
        if _is_miss(move) and _player_of(game, Wait(move.seat, Topic.PARTY, move.at)) == player:
            return stored.record
    return None


def _asks_afresh(game: Game, move: MoveMade, player: str) -> bool:
    """Whether the move began a chapter, the player's turn, or a question that they share with others, like a bid."""
    spans = {opened.span for opened in move.opens}
    asked = [wait for wait in move.waiting if wait.since == move.at]
    is_asked = any(_player_of(game, wait) == player for wait in asked)
    return Span.CHAPTER in spans or (is_asked and (Span.TURN in spans or len(asked) > 1))


def _restarts(game: Game, record: Record) -> bool:
    """Whether play may have been held up until this record, or had other players or another deadline."""
    match record.entry:
        case said.Undone(branch=branch) | said.Redone(branch=branch):
            return branch == game.main
        case said.SettingsChanged() as settings:
            return settings.deadline_hours is not None or settings.archived is False
        case _:
            return True


def _player_of(game: Game, wait: Wait) -> str:
    return game.seats[game.decider(wait)].player or ""


def _is_by_hand(stored: StoredMove) -> bool:
    return stored.record.by is not None and not stored.move.ordered


def _is_miss(move: MoveMade) -> bool:
    return move.overdue and not move.follows_on


def _resumed() -> datetime | None:
    stored = db.session.get(SiteValue, RESUMED)
    return None if stored is None else datetime.fromtimestamp(int(stored.value) / 1000, UTC)
