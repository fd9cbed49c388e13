"""When a worker must next look at a game's deadlines, and the sweep that makes a job of it."""

from datetime import datetime

from sqlalchemy import delete, insert, select

from events.store.projections import milliseconds
from service.adapters import jobs, queue
from service.adapters.database import connection, db, now
from service.adapters.models import DeadlineCheck, Job

_SWEPT_AT_ONCE = 200


def check_at(game_id: str, time: datetime | None) -> None:
    """With None, not until the game changes. The caller holds the game's lock, and commits."""
    connection().execute(delete(DeadlineCheck).where(DeadlineCheck.game_id == game_id))
    if time is not None:
        connection().execute(insert(DeadlineCheck).values(game_id=game_id, due=milliseconds(time)))


def check_afresh(game_id: str) -> None:
    """After a change to the game, which also gives a job that had failed its tries back."""
    check_at(game_id, now())
    jobs.forget(game_id, jobs.Kind.DEADLINE, "")


def sweep() -> None:
    has_job = select(Job).where(Job.game_id == DeadlineCheck.game_id, Job.kind == jobs.Kind.DEADLINE).exists()
    due = select(DeadlineCheck.game_id).where(DeadlineCheck.due <= milliseconds(now()), ~has_job)
    game_ids = connection().scalars(due.limit(_SWEPT_AT_ONCE)).all()
    jobs.add_for_each(game_ids, jobs.Kind.DEADLINE)
    db.session.commit()
    if game_ids:
        queue.call_to_work()
