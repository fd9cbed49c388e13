"""Two people at the pages, with the toy game on the shelf."""

import pytest

from tests.support.pages import Reader


@pytest.fixture
def host(app, toy) -> Reader:
    return Reader(app, "Host")


@pytest.fixture
def other(app, toy) -> Reader:
    return Reader(app, "Friend")


@pytest.fixture
def seated(host, other) -> None:
    """The host and their friend at one table, where it is the host's turn."""
    host.start("me", "open")
    other.open(host.page.select_one("#invites input")["value"]).press("Take the seat")
    host.open(host.url)
