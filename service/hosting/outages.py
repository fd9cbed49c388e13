"""Notices that the site was off for days, in which nobody could move, and starts every deadline afresh."""

from datetime import timedelta

from events.store.projections import milliseconds
from service.adapters.database import db, now
from service.adapters.models import SiteValue
from service.play.deadlines import RESUMED

LONG_OUTAGE = timedelta(days=3)
"""A shorter one changes nothing, or no deadline would ever fall on a computer that is off at night."""

_LAST_RUNNING = "last_running"


def note_start() -> None:
    last = db.session.get(SiteValue, _LAST_RUNNING)
    if last is not None and int(last.value) < milliseconds(now() - LONG_OUTAGE):
        db.session.merge(SiteValue(name=RESUMED, value=str(milliseconds(now()))))
    note_running()


def note_running() -> None:
    db.session.merge(SiteValue(name=_LAST_RUNNING, value=str(milliseconds(now()))))
    db.session.commit()
