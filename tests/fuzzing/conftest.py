"""QUESTLOG_TESTS_FUZZ=N makes N times as many inputs, and QUESTLOG_TESTS_SEED=N makes other ones."""

import os
from random import Random

import pytest


@pytest.fixture
def times() -> int:
    return int(os.environ.get("QUESTLOG_TESTS_FUZZ", "1"))


@pytest.fixture
def rng() -> Random:
    return Random(int(os.environ.get("QUESTLOG_TESTS_SEED", "1")))


@pytest.fixture(autouse=True)
def _no_traceback_is_logged(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.exc_info] == []
