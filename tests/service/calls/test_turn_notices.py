"""Notices by e-mail and webhook."""

from dataclasses import replace

import pytest
from sqlalchemy import select

from service.adapters import mail_and_webhooks
from service.adapters.database import db
from service.adapters.models import Notice
from service.calls import turn_notices
from tests.support.addresses import give_email
from tests.support.api import ME, OPEN, body
from tests.support.mail_and_webhooks import DrippingHook, Hook, running
from tests.support.processes import wait_until


@pytest.fixture
def unlisted():
    with running(Hook) as mock:
        yield mock


def tell_me(guest, status=200, **where):
    return body(guest.request("PATCH", "/me", json=where), status)


def test_a_real_worker_sends_a_notice_by_mail_and_by_webhook(app, guest, friend, other, serve, mailbox, hook):
    title = "<!channel> =?utf-8?q?=0ABcc:_x?= Zoë"
    other.open("/account").press("Save the notices", webhook=f"http://{hook.host}/hook")
    give_email(app, friend, "friend@localhost")
    friend.join(game := guest.start(ME, OPEN, title=title))
    url = "http://localhost"
    with app.app_context():
        turn_notices.sweep()  # A site's first sweep only notes the time, and a worker may be slow to start.
    serve(
        toy=True,
        QUESTLOG_SMTP_URL=f"smtp://{mailbox.host}",
        QUESTLOG_WEBHOOK_HOSTS=hook.host,
        QUESTLOG_NOTICE_DELAY="0",
        QUESTLOG_PUBLIC_URL=url,
    )

    guest.move(game, "rest")

    wait_until(lambda: mailbox.received and hook.received, "both notices")
    (letter,), (posted,) = mailbox.received, hook.received
    assert (letter["To"], letter["Bcc"]) == ("friend@localhost", None)
    assert letter["Subject"] == f"Your turn in {title}".replace("=?", "= ?")
    assert f"{url}/games/{game['id']}" in letter.get_content()
    assert (posted["title"], posted["game"]) == (f"Your turn in {title}", game["id"])
    assert "<!channel>" not in posted["text"]


def test_each_wait_is_told_once_and_live_play_not_at_all(guest, friend, rivals, sweep, hook):
    tell_me(friend, webhook=f"http://{hook.host}/")
    guest.move(rivals, "rest")
    sweep(1)
    friend.move(rivals, "roll"), friend.move(rivals)
    sweep(3)
    assert hook.received == []

    guest.move(rivals), guest.move(rivals, "roll")
    sweep(3), sweep(10)
    guest.post(f"/games/{rivals['id']}/notes", {"text": "Hurry up"})
    sweep(3)
    assert len(hook.received) == 1

    guest.post(f"/games/{rivals['id']}/undo", {})
    sweep(3)
    assert [sent["title"].partition(" in ")[0] for sent in hook.received] == ["Your turn", "Your answer is needed"]


def test_a_webhook_reaches_only_hosts_that_the_operator_allows(app, guest, host, rivals, sweep, hook, unlisted):
    for url in (f"http://{unlisted.host}/", f"http://{hook.host}@{unlisted.host}/", f"ftp://{hook.host}/", hook.host):
        assert "webhook" in tell_me(guest, 422, webhook=url)["errors"]
    assert "email" in tell_me(guest, 422, email="a@localhost\nBcc: b@localhost")["errors"]
    host.open("/account").press("Save the notices", 422, webhook=f"http://{unlisted.host}/")
    assert host.text("#notices .fault") == f"A webhook may point only at: {hook.host}."

    hook.redirect = f"http://{unlisted.host}/"
    tell_me(guest, webhook=f"http://{hook.host}/")
    sweep(3), sweep(6)
    assert hook.connections == 2

    app.extensions["settings"] = replace(app.extensions["settings"], webhook_hosts=())
    sweep(6)
    assert (hook.connections, unlisted.connections) == (2, 0)


def test_a_logbook_calls_nobody(guest, host, sweep, hook):
    tell_me(guest, webhook=f"http://{hook.host}/")
    game = guest.start(ME, ME, ruleset="warhammer-quest", variant="logbook")

    sweep(6)

    assert hook.received == []
    assert host.open("/").text("#logbooks .badge") == "Logbook"
    assert "Your turn" not in host.text("title") + host.open(f"/games/{game['id']}").text("title")


def test_a_failing_webhook_is_tried_four_times_with_growing_pauses_and_its_owner_is_told(
    guest, host, rivals, sweep, hook
):
    hook.redirect = "/elsewhere"
    assert tell_me(guest, webhook=f"http://{hook.host}/")["notice_failure"] is None
    tries = []

    for minutes in (3, 0.9, 0.2, 3.9, 0.2, 15.9, 0.2, 600):
        sweep(minutes)
        tries.append(hook.connections)

    assert tries == [1, 1, 2, 2, 3, 3, 4, 4]
    assert host.open("/account").text("#notice-failure") == "A notice did not reach you: your webhook did not take it."


def test_a_webhook_that_answers_a_byte_at_a_time_is_hung_up_on(guest, rivals, sweep, app, monkeypatch):
    monkeypatch.setattr(mail_and_webhooks, "TIMEOUT_SECONDS", 0.2)
    with running(DrippingHook) as dripping:
        app.extensions["settings"] = replace(app.extensions["settings"], webhook_hosts=(dripping.host,))
        tell_me(guest, webhook=f"http://{dripping.host}/")

        sweep(3)

    assert "your webhook" in body(guest.get("/me"))["notice_failure"]


def test_a_program_for_release_0_2_can_still_read_and_send_a_notice(app, guest, rivals, sweep, wait, hook):
    tell_me(guest, webhook=f"http://{hook.host}/")
    wait(minutes=3)
    with app.app_context():
        turn_notices.sweep()
        (notice,) = db.session.scalars(select(Notice).where(Notice.due > 0))
        assert (notice.due > 0, notice.tries) == (True, 0)

        for _ in range(2):
            turn_notices.notify(notice.game_id, notice.player_id)

        assert (notice.due, len(hook.received)) == (None, 1)
