"""Registers the toy game in every Python process that has this folder on its PYTHONPATH.

TOY_THINKS_FOR_EVER=FILE: the toy's standard bot makes that file and never answers, so it can be killed in mid-task.
TOY_SEARCHES_FOR_EVER=FILE: so does a search, whose job is free again after a second.
TOY_WITHOUT_SWEEP=1: no turn is ever overdue, so a bot that moves was woken through the queue.
"""

import os
import threading
from datetime import timedelta
from functools import partial
from pathlib import Path

from domain.games import RULESETS
from tests.support.toy.ruleset import BAZAAR

RULESETS[BAZAAR.id] = BAZAAR


def _think_for_ever(sign, *_):
    Path(sign).touch()
    threading.Event().wait()


if "TOY_THINKS_FOR_EVER" in os.environ:
    BAZAAR.standard_move = partial(_think_for_ever, os.environ["TOY_THINKS_FOR_EVER"])

if "TOY_SEARCHES_FOR_EVER" in os.environ:
    from service.adapters import jobs

    BAZAAR.sample = partial(_think_for_ever, os.environ["TOY_SEARCHES_FOR_EVER"])
    jobs.LEASE = timedelta(seconds=1)

if "TOY_WITHOUT_SWEEP" in os.environ:
    from service.hosting import tasks

    tasks.OVERDUE_AFTER = timedelta(days=1)
