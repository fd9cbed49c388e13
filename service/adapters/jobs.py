"""The long jobs that wait: searches for bots and hints, and reviews.

A job is a row, so it is never queued twice and outlives any restart. A message on the queue only calls a worker to it.
"""

from datetime import timedelta
from enum import StrEnum

from sqlalchemy import ColumnElement, delete, func, select, update
from sqlalchemy.exc import IntegrityError

from events.store.projections import milliseconds
from service import limits
from service.adapters import queue
from service.adapters.database import connection, db, now
from service.adapters.models import Job
from service.errors import TooFast

LEASE = timedelta(seconds=limits.SEARCH_SECONDS + 4)
"""A job that was taken this long ago has lost its worker, and is taken again."""


class Kind(StrEnum):
    MOVE = "move"
    HINT = "hint"
    REVIEW = "review"


def add(game_id: str, kind: Kind, branch_id: int, subject: str = "") -> None:
    """Commits. Does nothing if the job waits or runs already."""
    if db.session.get(Job, (game_id, kind, branch_id, subject)) is not None:
        return
    if kind != Kind.MOVE:
        _require_room(game_id)
    try:
        db.session.add(Job(game_id=game_id, kind=kind, branch_id=branch_id, subject=subject, due=milliseconds(now())))
        db.session.commit()
    except IntegrityError:
        db.session.rollback()
    else:
        queue.call_to_work()


def take(*, review_first: bool) -> Job | None:
    """The job that has waited longest, of the reviews or of the others; failing that, of the rest."""
    time = now()
    waiting = select(Job).where(Job.due <= milliseconds(time))
    while job := db.session.scalar(waiting.order_by((Job.kind == Kind.REVIEW) != review_first, Job.due).limit(1)):
        db.session.expunge(job)
        claim = update(Job).where(*_same(job), Job.due == job.due).values(due=milliseconds(time + LEASE))
        claimed = connection().execute(claim).rowcount
        db.session.commit()
        if claimed:
            return job
    return None


def put_back(job: Job) -> None:
    """Behind all that waits."""
    connection().execute(update(Job).where(*_same(job)).values(due=milliseconds(now())))
    db.session.commit()
    queue.call_to_work()


def finish(job: Job) -> None:
    connection().execute(delete(Job).where(*_same(job)))
    db.session.commit()


def _require_room(game_id: str) -> None:
    counts = select(func.count(), func.count().filter(Job.game_id == game_id)).where(Job.kind != Kind.MOVE)
    in_all, of_game = db.session.execute(counts).one()
    if of_game >= limits.JOBS_A_GAME:
        raise TooFast(f"This game has {limits.JOBS_A_GAME} hints and reviews waiting, which is the limit.", 30)
    if in_all >= limits.JOBS:
        raise TooFast("Too many hints and reviews are waiting on this site. Try again in a minute.", 60)


def _same(job: Job) -> tuple[ColumnElement[bool], ...]:
    return Job.game_id == job.game_id, Job.kind == job.kind, Job.branch_id == job.branch_id, Job.subject == job.subject
