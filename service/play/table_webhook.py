"""A table's own webhook, for its group's channel. Its address is a key: the host alone sees it, and no log has it."""

from urllib.parse import urlsplit

from msgspec import Struct
from sqlalchemy import delete, select

from service.adapters import jobs, mail_and_webhooks
from service.adapters.database import db
from service.adapters.models import Job, TableWebhook
from service.errors import NotAllowed
from service.people.outbox import TABLE
from service.play.seat_rights import is_host
from service.play.table import Table, open_table
from service.settings import current_settings

_FOR_THE_HOST = "Only the host can see or change the table's webhook."


class ShownWebhook(Struct):
    webhook: str | None
    """Cut short after its host name, if an earlier host gave it."""
    failure: str | None
    """Why a post of the last week did not arrive."""


def read_webhook(game_id: str, caller: str) -> ShownWebhook:
    if not is_host(open_table(game_id, caller)):
        raise NotAllowed(_FOR_THE_HOST)
    if (kept := db.session.get(TableWebhook, game_id)) is None:
        return ShownWebhook(None, None)
    posts = Job.game_id == game_id, Job.kind == jobs.Kind.NOTICE, Job.subject == TABLE
    failure = db.session.scalar(select(Job.failure).where(*posts, Job.failure.is_not(None)).limit(1))
    return ShownWebhook(_as_shown(kept, caller), failure and f"A notice did not arrive: {failure}")


def copy_webhook(from_game: str, to_game: str) -> None:
    """The caller commits."""
    if kept := db.session.get(TableWebhook, from_game):
        db.session.merge(TableWebhook(game_id=to_game, url=kept.url, given_by=kept.given_by))


def drop_webhook_of(table: Table, player: str) -> None:
    """If they gave it, since they could go on reading it. The caller commits."""
    kept = db.session.get(TableWebhook, table.game.id)
    if kept and table.game.author(kept.given_by, 0) == player:
        db.session.delete(kept)


def set_webhook(table: Table, url: str) -> None:
    """An empty address takes it away. The caller commits."""
    if not is_host(table):
        raise NotAllowed(_FOR_THE_HOST)
    game_id, url = table.game.id, url.strip()
    if (kept := db.session.get(TableWebhook, game_id)) and url == _as_shown(kept, table.caller):
        return
    if url:
        mail_and_webhooks.checked_webhook(current_settings(), url)
        db.session.merge(TableWebhook(game_id=game_id, url=url, given_by=table.caller))
    else:
        db.session.execute(delete(TableWebhook).where(TableWebhook.game_id == game_id))
    jobs.forget_given_up(game_id, jobs.Kind.NOTICE, TABLE)


def _as_shown(kept: TableWebhook, reader: str | None) -> str:
    parts = urlsplit(kept.url)
    return kept.url if reader == kept.given_by else f"{parts.scheme}://{parts.netloc}/…"
