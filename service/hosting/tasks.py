"""The Celery tasks, and the sweep that makes sure that a bot's turn always comes."""

import logging
from contextlib import suppress
from datetime import timedelta
from itertools import cycle

from celery import Celery
from flask import Flask

from events.store.projections import claim_overdue
from service.adapters import jobs, queue
from service.adapters.database import connection, db, now
from service.adapters.models import Job
from service.ai import bot_turns, hints, reviews
from service.errors import NotFound
from service.play import turn_notices

OVERDUE_AFTER = timedelta(seconds=3)
_SWEPT_AT_ONCE = 200
_REVIEW_FIRST = cycle((False, True))
"""Reviews and searches take turns, so that neither starves the other."""

logger = logging.getLogger(__name__)


def register(celery: Celery, app: Flask) -> None:
    def play(game_id: str, branch_id: int) -> None:
        with app.app_context():
            bot_turns.play(game_id, branch_id)

    def notify(game_id: str, player_id: str) -> None:
        with app.app_context():
            turn_notices.notify(game_id, player_id)

    def work() -> bool:
        with app.app_context():
            return do_long_job()

    for name, task in ((queue.PLAY, play), (queue.NOTIFY, notify), (queue.WORK, work)):
        celery.task(name=name, shared=False, lazy=False)(task)


def do_long_job() -> bool:
    """The next one, or a slice of it. Returns whether there was any."""
    if (job := jobs.take(review_first=next(_REVIEW_FIRST))) is None:
        return False
    try:
        has_more = _do(job)
    except Exception:
        logger.exception("A long job (%s) of game %s failed, and will be tried again.", job.kind, job.game_id)
        db.session.rollback()
        return True
    if has_more:
        jobs.put_back(job)
    else:
        jobs.finish(job)
    # Only now, or the bot's next search would be taken for a repeat of this one.
    if job.kind == jobs.Kind.MOVE:
        queue.wake_bots(job.game_id, job.branch_id)
    return True


def _do(job: Job) -> bool:
    with suppress(NotFound):
        match job.kind:
            case jobs.Kind.MOVE:
                bot_turns.play_strongly(job.game_id, job.branch_id)
            case jobs.Kind.HINT:
                hints.work_out(job.game_id, job.branch_id, job.subject)
            case jobs.Kind.REVIEW:
                return reviews.work_on(job.game_id, job.branch_id, int(job.subject))
    return False


def sweep() -> None:
    """Queue again every bot turn whose message was lost, or whose worker died; and the notices that are due."""
    overdue = claim_overdue(connection(), now() - OVERDUE_AFTER, now(), _SWEPT_AT_ONCE)
    db.session.commit()
    for game_id, branch_id in overdue:
        queue.wake_bots(game_id, branch_id)
    turn_notices.sweep()
