"""What the logs say, and what they never say."""

import io
import json
import logging
import random
from base64 import urlsafe_b64encode

import pytest
from sqlalchemy import insert
from sqlalchemy.exc import IntegrityError

from service.adapters import log_output
from service.adapters.models import Invite, new_id
from service.errors import CannotStart
from service.play import seats
from tests.support.api import ME, OPEN
from tests.support.rows import execute
from tests.support.site import on_both_databases

TOKEN, SEED, CODE = "r-Ph-pGQYo6bM_Tl40ZYiSdzQRVmSW2cv6G5oq1wgFo", bytes(range(100, 132)), new_id()


@pytest.fixture
def written(caplog):
    """Ask for it before `app`. Calling it gives the lines so far."""
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(log_output.LineFormatter("json"))
    caplog.set_level(logging.INFO, "web")
    logging.root.addHandler(handler)
    yield lambda: [json.loads(line) for line in handler.stream.getvalue().splitlines()]
    logging.root.removeHandler(handler)


def test_a_request_is_logged_by_its_route_and_never_by_its_path(written, guest, friend, http):
    game = guest.start(ME, OPEN, seed=918273645)
    friend.join(game)
    guest.move(game)
    http.get(f"/sign-in/{TOKEN}")
    http.get(f"/mistyped/{CODE}")

    move = next(line for line in written() if line["route"].endswith("/moves"))
    assert (move["method"], move["status"], move["game"], move["level"]) == ("POST", 201, game["id"], "info")
    for secret in (game["seats"][1]["invite"], guest.token, "918273645", TOKEN, CODE):
        assert secret not in str(written())


def test_a_crash_is_logged_without_what_the_request_sent(written, app, guest, monkeypatch):
    def crash(*_, **__):
        raise RuntimeError(f"Choked on {CODE}, {guest.token} and correct horse")

    app.testing = False
    monkeypatch.setattr(seats, "join", crash)
    assert guest.post(f"/invites/{CODE}").status_code == 500
    with app.test_request_context(json={"password": "correct horse"}) as context:
        context.request.get_data()
        app.logger.error("Choked on correct horse")

    crashed, asked, with_password = written()[-3:]
    assert "RuntimeError: Choked on [hidden], [hidden] and" in crashed["exception"]
    assert CODE not in str(crashed)
    assert asked["status"] == 500
    assert with_password["event"] == "Choked on [hidden]"


@on_both_databases
def test_a_database_error_does_not_quote_the_row(written, app):
    invite = insert(Invite).values(code=CODE, game_id="g", seat=0)
    with pytest.raises(IntegrityError) as caught:
        execute(app, invite, invite)

    app.logger.error("Failed", exc_info=caught.value)

    assert "IntegrityError" in written()[-1]["exception"]
    assert CODE not in str(written())


def test_a_token_is_hidden_whatever_it_begins_with():
    rng, lines = random.Random(1), log_output.LineFormatter("json")
    for _ in range(3000):
        token = urlsafe_b64encode(rng.randbytes(32)).rstrip(b"=").decode()
        assert json.loads(lines.format(logging.makeLogRecord({"msg": f"Saw {token}."})))["event"] == "Saw [hidden]."


@pytest.mark.parametrize("style", ["text", "json"])
def test_secrets_are_hidden_in_any_librarys_message(style):
    messages = {
        f"Error handling request /invites/{CODE}/qr.svg": "Error handling request /invites/[hidden]/qr.svg",
        f"GET /welcome?next=%2Finvites%2F{CODE}": "GET /welcome?next=%2Finvites%2F[hidden]",
        "Cannot reach redis://:hunter2@cache:6379/0": "Cannot reach redis://[hidden]@cache:6379/0",
        "No answer from https://chat.example/hooks/12/key": "No answer from https://chat.example/[hidden]",
        "Sent Bearer abc": "Sent Bearer [hidden]",
        "NewGame(seed=12 )": "NewGame(seed=[hidden] )",
        f"Saw {TOKEN} {SEED.hex()} {SEED!r}": "Saw [hidden] [hidden] [hidden]",
        f"A bot in game {CODE} ran out of time": f"A bot in game {CODE} ran out of time",
    }

    for message, expected in messages.items():
        assert expected in log_output.LineFormatter(style).format(
            logging.makeLogRecord({"msg": message, "levelname": "ERROR"})
        )


@pytest.mark.parametrize("setting", ["QUESTLOG_LOG_LEVEL", "QUESTLOG_LOG_FORMAT"])
def test_a_setting_that_makes_no_sense_is_named(setting):
    with pytest.raises(CannotStart, match=setting):
        log_output.configure(environ={setting: "loud"})
