"""Tables of the toy game."""

import pytest

from tests.support.api import ME, OPEN, Guest


@pytest.fixture
def solo(guest):
    """The guest holds both seats."""
    return guest.start(variant="long")


@pytest.fixture
def duel(guest, friend):
    """The guest in seat 0, and the friend in seat 1."""
    return friend.join(guest.start(ME, OPEN, visibility="link"))


@pytest.fixture
def stranger(http, toy):
    return Guest(http, "Stranger")
