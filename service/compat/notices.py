"""Notices as release 0.2 offered them, over their jobs."""

from datetime import timedelta
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.ext.hybrid import hybrid_property

from service.adapters import jobs
from service.adapters.database import db
from service.adapters.models import Job, Notice
from service.play.turn_notices import send_notice

RETRY_AFTER = timedelta(minutes=5)


def notify(game_id: str, player_id: str) -> None:
    """It does nothing if the notice has gone out. One that fails is left to the worker."""
    job = jobs.find(game_id, jobs.Kind.NOTICE, 0, player_id)
    if job is not None and not job.given_up:
        try:
            send_notice(game_id, player_id)
        except jobs.Failure:
            return
        jobs.finish(job)


def _job_of(notice: Any) -> Any:
    return select(Job).where(
        Job.kind == jobs.Kind.NOTICE, Job.game_id == notice.game_id, Job.subject == notice.player_id
    )


def _due(notice: Any) -> Any:
    return _job_of(notice).with_only_columns(Job.due).where(~Job.given_up).scalar_subquery()


def _tries(notice: Any) -> Any:
    return func.coalesce(_job_of(notice).with_only_columns(Job.tries).scalar_subquery(), 1)


def _value(expression: Any) -> Any:
    def value(notice: Notice) -> Any:
        return db.session.scalar(select(expression(notice)))

    return hybrid_property(value, expr=expression)


due = _value(_due)
tries = _value(_tries)
