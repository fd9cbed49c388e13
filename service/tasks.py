"""The Celery tasks, and the sweep that makes sure that a bot's turn always comes."""

from datetime import timedelta

from celery import Celery
from flask import Flask

from events.projections import claim_overdue
from service import bots, notices, queue
from service.database import connection, db, now

OVERDUE_AFTER = timedelta(seconds=3)
_SWEPT_AT_ONCE = 200


def register(celery: Celery, app: Flask) -> None:
    def play(game_id: str, branch_id: int) -> None:
        with app.app_context():
            bots.play(game_id, branch_id)

    def notify(game_id: str, player_id: str) -> None:
        with app.app_context():
            notices.notify(game_id, player_id)

    for name, task in ((queue.PLAY, play), (queue.NOTIFY, notify)):
        celery.task(name=name, shared=False, lazy=False)(task)


def sweep() -> None:
    """Queue again every bot turn whose message was lost, or whose worker died; and the notices that are due."""
    overdue = claim_overdue(connection(), now() - OVERDUE_AFTER, now(), _SWEPT_AT_ONCE)
    db.session.commit()
    for game_id, branch_id in overdue:
        queue.wake_bots(game_id, branch_id)
    notices.sweep()
