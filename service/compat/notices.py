"""Notices as release 0.2 offered them, over their jobs."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.ext.hybrid import hybrid_property

from service.adapters import jobs
from service.adapters.database import db
from service.adapters.models import Job, Notice
from service.calls.turn_notices import send_notice

RETRY_AFTER = timedelta(minutes=5)


def notify(game_id: str, player_id: str) -> None:
    """It does nothing if the notice has gone out. One that fails is left to the worker."""
    with suppress(jobs.Failure):
        send_notice(game_id, player_id)


def _job_of(notice: Any) -> Any:
    return (
        select(Job)
        .where(Job.kind == jobs.Kind.NOTICE, Job.game_id == notice.game_id, Job.subject == notice.player_id)
        .limit(1)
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
