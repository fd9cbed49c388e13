"""The notices that are to be sent. A use case adds them in its own transaction, and a worker sends them."""

from collections.abc import Collection, Iterable
from datetime import datetime
from enum import StrEnum

from sqlalchemy import select

from events.store.projections import milliseconds
from service.adapters import web_push
from service.adapters.database import db, now
from service.adapters.models import Call, Player, TableWebhook, new_id

TABLE = "table"
"""The subject of a job that posts to a table's webhook. Any other notice's job has its player's id."""


class Kind(StrEnum):
    TURN = "turn"
    REMINDER = "reminder"
    NUDGE = "nudge"
    REQUEST = "request"
    MENTION = "mention"
    END = "end"
    NEWS = "news"


def call(
    game_id: str,
    player_ids: Iterable[str],
    subject: str,
    text: str,
    kind: str = Kind.NEWS,
    path: str | None = None,
    to_table: bool = False,
) -> None:
    """A plain message, which reads "Ana: `subject` in TITLE. `text`". The caller commits.

    Webhooks carry it too, so it must be fit for a watcher. `path` is the page to link to, in place of the table.
    """
    players = list(player_ids)
    for player, for_table in recipients(game_id, players, on_table=players[:1] if to_table else ()):
        added = add(game_id, player, for_table, Kind(kind), f"message {new_id()}", now())
        added.subject, added.text, added.path = subject, text, path


def recipients(game_id: str, players: Collection[str], on_table: Collection[str] = ()) -> list[tuple[str, bool]]:
    """Those of `players` who have a channel, with False; and with True those who can be called `on_table`."""
    has_channel = Player.email.is_not(None) | Player.webhook.is_not(None) | web_push.is_subscribed()
    found = [(one, False) for one in db.session.scalars(select(Player.id).where(Player.id.in_(players), has_channel))]
    if on_table and db.session.get(TableWebhook, game_id) is not None:
        found += [(one, True) for one in db.session.scalars(select(Player.id).where(Player.id.in_(on_table)))]
    return found


def add(game_id: str, player_id: str, for_table: bool, kind: Kind, occasion: str, due: datetime) -> Call:
    added = Call(game_id=game_id, player_id=player_id, for_table=for_table, kind=kind, occasion=occasion)
    added.due = milliseconds(due)
    db.session.add(added)
    return added
