"""A site with a mail server and a webhook on loopback, and a worker's round in process."""

from dataclasses import replace

import pytest

from service.adapters import jobs
from service.calls import turn_notices
from service.hosting import tasks
from tests.support.api import body
from tests.support.mail_and_webhooks import Hook, Mailbox, running


@pytest.fixture
def mailbox():
    with running(Mailbox) as mock:
        yield mock


@pytest.fixture
def hook():
    with running(Hook) as mock:
        yield mock


@pytest.fixture
def settings(settings, mailbox, hook):
    return replace(settings, smtp_url=f"smtp://{mailbox.host}", webhook_hosts=(hook.host,))


@pytest.fixture
def sweep(app, wait):
    """`sweep(minutes)` lets time pass, then does a worker's round in process."""

    def after(minutes: float) -> None:
        wait(minutes=minutes)
        with app.app_context():
            turn_notices.sweep()
            while tasks.do_job(jobs.OUTSIDE):
                pass

    after(0)
    return after


@pytest.fixture
def posts(hook, sweep):
    """`posts(minutes)` lets time pass, and gives the webhook's new posts."""

    def new(minutes: float = 3) -> list[dict[str, str]]:
        before = len(hook.received)
        sweep(minutes)
        return hook.received[before:]

    return new


@pytest.fixture
def listening(friend, hook):
    """The friend, who has given the webhook."""
    body(friend.request("PATCH", "/me", json={"webhook": f"http://{hook.host}/friend"}))
    return friend
