"""What a notice's own row said in release 0.2, and its job says now."""

from service.adapters import jobs
from service.adapters.models import Notice


def _due(self: Notice) -> int | None:
    job = jobs.find(self.game_id, jobs.Kind.NOTICE, 0, self.player_id)
    return None if job is None or job.given_up else job.due


def _tries(self: Notice) -> int:
    job = jobs.find(self.game_id, jobs.Kind.NOTICE, 0, self.player_id)
    return 1 if job is None else job.tries


due = property(_due)
tries = property(_tries)
