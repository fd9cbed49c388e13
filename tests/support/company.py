"""Two friends at a table, their browsers, and a clock that can be put forward."""

from datetime import datetime, timedelta

import pytest

from service.adapters import database
from tests.support.api import BOT, ME, OPEN
from tests.support.pages import Reader


@pytest.fixture
def wait(monkeypatch):
    """`wait(minutes=6)` moves the site's clock on."""
    ahead = timedelta()

    class Later(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + ahead

    def move_on(**length: float) -> None:
        nonlocal ahead
        ahead += timedelta(**length)

    monkeypatch.setattr(database, "datetime", Later)
    return move_on


@pytest.fixture
def rivals(guest, friend):
    """The toy game, which has secrets. It is the host's turn."""
    friend.join(game := guest.start(ME, OPEN, variant="long", seed=1))
    return guest.look(game)


@pytest.fixture
def allies(guest, friend):
    """A co-operative campaign of the host, their friend and a bot, whose heroes are chosen."""
    heroes = [role["id"] for role in guest.items("/rulesets")[0]["roles"][:3]]
    friend.join(game := guest.start(ME, OPEN, BOT, ruleset="warhammer-quest", seed=1, options={"heroes": heroes}))
    return guest.look(game)


@pytest.fixture
def host(app, guest) -> Reader:
    return Reader.of(app, guest)


@pytest.fixture
def other(app, friend) -> Reader:
    return Reader.of(app, friend)


@pytest.fixture
def newcomer(app, toy) -> Reader:
    return Reader(app, "Newcomer")
