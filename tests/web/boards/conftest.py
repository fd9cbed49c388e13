"""An application in which a template fails on any name that it was not given."""

import pytest
from jinja2 import StrictUndefined


@pytest.fixture
def strict(app):
    app.jinja_env.undefined = StrictUndefined
    with app.test_request_context():
        yield app
