"""What a notice says, as the game stands when it is sent."""

from datetime import timedelta
from urllib.parse import urlencode

from msgspec import Struct
from sqlalchemy import select

from domain.kernel.words import count
from events.fold.branches import MAIN, Branch
from service.adapters.database import db, now
from service.adapters.models import Call, ChatMessage
from service.ai.plans import SeatPlan
from service.calls.waits import Awaited
from service.people.outbox import Kind
from service.play.deadlines import deadlines
from service.play.game_view import show
from service.play.mentions import named_in
from service.play.table import Table
from service.story.briefing import Briefing

_QUOTED_LENGTH = 300


class Words(Struct, frozen=True):
    subject: str
    text: str
    """For the player's own eyes."""
    public_text: str
    """For a webhook, which a whole group may read."""
    path: str


def plain(call: Call) -> Words:
    text = call.text or ""
    return Words(call.subject or "", text, text, call.path or f"/games/{call.game_id}")


def of_wait(table: Table, call: Call, one: Awaited) -> Words:
    subject = "Your answer is needed" if one.wait is None else "Your turn"
    lead = {Kind.REMINDER: "The game has waited for a day.", Kind.NUDGE: call.text}.get(Kind(call.kind))
    path = f"/games/{table.game.id}"
    if one.wait is None:
        pending = show(_seen_by(table, None), one.branch).pending
        assert pending is not None
        silence = "A week without an answer counts as yes." if pending.agreed_from else None
        text = _joined(lead, f"{pending.by_name} asks to {pending.text}.", silence)
        return Words(subject, text, text, path)
    where = f"{one.branch.tip.caption}."
    if one.branch.name != MAIN:
        where, path = f"On the branch “{one.branch.name}”: {where}", f"{path}?{urlencode({'branch': one.branch.name})}"
    own, public = _headline(table, one.branch, one.player), _headline(table, one.branch, None)
    if why := why_orders_stopped(table, one):
        own = _joined(None if own == why else own, f"Your orders have stopped: {why}")
    rest = _joined(where, _time_left(table, one))
    return Words(subject, _joined(lead, own, rest), _joined(lead, public, rest), path)


def why_orders_stopped(table: Table, one: Awaited) -> str | None:
    if one.wait is None or one.branch.name != MAIN:
        return None
    return SeatPlan(_seen_by(table, one.player), table.game.decider(one.wait)).kept.stopped


def of_end(table: Table, call: Call) -> Words | None:
    """None if the end was taken back."""
    main = table.branch(MAIN)
    if call.occasion != f"end {table.game.ended}":
        return None
    own, public = (_briefing(table, main, reader).ending for reader in (call.player_id, None))
    if own is None or public is None:
        return None
    return Words("The game is over", own.reason, public.reason, f"/games/{table.game.id}")


def of_mention(table: Table, call: Call) -> Words | None:
    """None if the player has written since, or the message was removed."""
    names = table.names(table.game.members)
    since = ChatMessage.game_id == call.game_id, ChatMessage.id >= int(call.occasion.removeprefix("chat "))
    for message in db.session.scalars(select(ChatMessage).where(*since).order_by(ChatMessage.id.desc())).all():
        if message.player_id == call.player_id:
            break
        if call.player_id in named_in(message.text, names):
            writer = table.names([message.player_id])[message.player_id]
            quoted = message.text if len(message.text) <= _QUOTED_LENGTH else f"{message.text[:_QUOTED_LENGTH]}…"
            public = f"{writer} wrote to you in the chat."
            return Words("A message for you", f"{writer}: “{quoted}”", public, f"/games/{call.game_id}/chat")
    return None


def _time_left(table: Table, one: Awaited) -> str | None:
    running = deadlines(table) if one.branch.name == MAIN else []
    falls = next((deadline.falls for deadline in running if deadline.player == one.player), None)
    if falls is None:
        return None
    hours = round((falls - now()) / timedelta(hours=1))
    return f"A bot moves for you in {'about ' + count(hours, 'hour') if hours > 0 else 'less than an hour'}."


def _headline(table: Table, branch: Branch, reader: str | None) -> str:
    return _briefing(table, branch, reader).headline


def _briefing(table: Table, branch: Branch, reader: str | None) -> Briefing:
    """Several seats with secrets share one device, so their holder is told as a watcher."""
    if table.ruleset.has_secrets and len(table.game.seats_of(reader)) > 1:
        reader = None
    seen = _seen_by(table, reader)
    return Briefing(seen, branch, branch.head, seen.eyes(branch, None))


def _seen_by(table: Table, reader: str | None) -> Table:
    seen = Table(table.journal, reader)
    seen.hindsight = False
    return seen


def _joined(*sentences: str | None) -> str:
    return " ".join(filter(None, sentences))
