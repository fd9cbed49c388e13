"""Stand-ins for the worker's long jobs."""

import pytest

from service.hosting import tasks


@pytest.fixture
def work(app):
    """`work(most)` does long jobs, or slices of them, until none is left, and gives their count."""

    def do(most: int = 10_000) -> int:
        for done in range(most):
            with app.app_context():
                if not tasks.do_long_job():
                    return done
        return most

    return do


@pytest.fixture
def quick_quests(monkeypatch):
    """Warhammer Quest with the least that a search and a review can do with."""
    monkeypatch.setattr("domain.games.warhammer_quest.ruleset.WarhammerQuest.search_budget", 4)
    for name, amount in (("_LOOK_AHEAD", 1), ("_REPLAYS", 2), ("_DOUBTS", 1), ("_SWINGS", 1)):
        monkeypatch.setattr(f"domain.kernel.ai.review.{name}", amount)
