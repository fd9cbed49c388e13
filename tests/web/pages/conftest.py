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


@pytest.fixture
def played(host, play_bots) -> str:
    """The address of a game in which the host and a bot have played three of twenty rounds: twelve moves."""
    host.start("me", "bot:standard", variant="long", seed="1")
    for words in ("Rest", "Bid", "Draw", "Bid", "Roll", "Bid"):
        play_bots(host.press(words).game)
        host.open(host.url)
    return host.url
