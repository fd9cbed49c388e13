"""Keeps the projections that only save time up to date: snapshots and games' totals."""

from datetime import timedelta

from domain.games import RULESETS
from events.codec import codec_of
from events.store import stale_snapshots
from events.store.totals import games_with_stale_totals
from service.adapters import jobs
from service.adapters.database import connection, db, now
from service.play.table import open_unchecked
from service.story.game_totals import version_of

_STILL_FOR = timedelta(minutes=5)
"""A game in live play is counted when it pauses, not after every move."""


def queue_stale_snapshots() -> None:
    """Only a new release makes them stale, so a worker looks when it starts."""
    versions = {name: codec_of(ruleset).state_version for name, ruleset in RULESETS.items()}
    jobs.add_for_each(stale_snapshots.games_with_any(connection(), versions), jobs.Kind.SNAPSHOTS)
    db.session.commit()


def queue_stale_totals() -> None:
    versions = {name: version_of(ruleset) for name, ruleset in RULESETS.items()}
    jobs.add_for_each(games_with_stale_totals(connection(), versions, now() - _STILL_FOR), jobs.Kind.TOTALS)
    db.session.commit()


def renew_snapshots(game_id: str) -> bool:
    """One slice. Returns whether there may be more to do."""
    table = open_unchecked(game_id)
    renewed = stale_snapshots.renew_some(table.replay, table.journal.branches())
    db.session.commit()
    return renewed > 0
