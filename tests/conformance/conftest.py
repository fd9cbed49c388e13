"""Every test here runs for every registered game, and for the toy."""

import pytest

from tests.support.playthrough import every_table


@pytest.fixture(params=every_table(), ids=str)
def played(request):
    return request.param
