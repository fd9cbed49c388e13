"""Runs the command in process, where a real one would only cost time."""

import pytest
from click.testing import CliRunner, Result

from service.cli import main


@pytest.fixture
def run(settings, toy):
    """`run(*arguments, **variables)`. An exception that a user would see as a traceback fails the test."""
    ours = {
        "QUESTLOG_DATA_DIR": str(settings.data_dir),
        "DATABASE_URL": settings.database_url,
        "REDIS_URL": settings.redis_url,
        "PORT": None,
    }

    def invoke(*arguments: object, **variables: str) -> Result:
        return CliRunner().invoke(main, list(map(str, arguments)), env=ours | variables, catch_exceptions=False)

    return invoke
