"""What guards every page: form tokens, headers, rate limits, and text that stays text."""

from dataclasses import replace

import pytest

from service import limits
from service.adapters import rate_limits
from service.limits import Rate
from tests.support.api import ME, OPEN, Guest, body
from tests.support.pages import Reader
from tests.support.routes import routes_of
from tests.support.site import on_both_brokers
from web.app import create_app

MARKUP = '"><b id=ours>{{7*7}}</b>'


def test_every_form_is_refused_without_its_own_sessions_token(app, guest, host, other, rivals):
    theirs = other.open("/account").page.select_one("[name=csrf_token]")["value"]
    forms = [one for one in routes_of(app, rivals["id"]) if one.method != "GET" and not one.path.startswith("/api/")]
    # A mail program posts to these with no cookie.
    forms = [one for one in forms if one.endpoint not in ("mail_stop.page", "by_mail.disown")]

    for sent in ({}, {"csrf_token": theirs}):
        assert [one for one in forms if host.client.post(one.path, data=sent).status_code != 400] == []

    assert len(forms) > 30
    assert guest.look(rivals)["version"] == rivals["version"]
    assert host.client.get("/api/v1/me").status_code == 401


def test_pages_allow_only_their_own_scripts_and_cookies_are_hidden_from_them(app, settings, host):
    for page, status in (("/account", 200), ("/nowhere", 404)):
        headers = host.open(page, status).response.headers
        assert headers["Content-Security-Policy"].startswith("default-src 'self'; object-src 'none'")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert (headers["Cache-Control"], headers["X-Frame-Options"]) == ("no-store", "DENY")

    cookie = host.client.get_cookie(app.config["TOKEN_COOKIE_NAME"])
    assert (cookie.http_only, cookie.same_site) == (True, "Lax")
    assert len(app.secret_key) == 64
    assert create_app(settings).secret_key == app.secret_key


def test_names_titles_notes_and_chat_stay_text_on_every_page(app, http, guest):
    writer = Guest(http, MARKUP)
    game = writer.start(ME, OPEN, title=MARKUP, visibility="link")
    code, path = game["seats"][1]["invite"], f"/games/{game['id']}"
    guest.join(game)
    writer.move(game, "roll")
    for route, sent in (("chat", {"text": MARKUP}), ("notes", {"text": MARKUP, "at": 1})):
        body(writer.post(f"{path}/{route}", sent), 201)
    body(writer.post("/me/tokens", {"label": MARKUP}), 201)
    body(writer.request("PATCH", path, json={"title": MARKUP + "!"}))
    body(writer.post(f"{path}/undo", {}), 202)

    reader, showing = Reader.of(app, writer), 0
    for route in routes_of(app, game["id"], code=code):
        if route.method == "GET" and not route.path.startswith(("/api/", "/sample")):
            with reader.client.get(route.path, query_string={"panel": "notes"}) as response:
                if response.mimetype == "text/html":
                    assert "<b id" not in response.text, route
                    assert "&gt;49" not in response.text, route
                    showing += response.text.count("&lt;b id=ours&gt;") > 1
    assert showing > 10


@pytest.fixture
def limited(app, settings, monkeypatch):
    """`limited(NAME)` allows two an hour."""
    rate_limits.connect(app, replace(settings, rate_limits=True))
    return lambda name: monkeypatch.setattr(limits, name, Rate(getattr(limits, name).name, "2 per hour"))


@on_both_brokers
def test_sign_ups_new_games_and_chat_are_limited_and_say_when_to_try_again(http, guest, friend, rivals, limited):
    for name, send in [
        ("SIGN_UPS", lambda: http.post("/api/v1/players", json={"name": "One more"})),
        ("CHAT_MESSAGES", lambda: guest.post(f"/games/{rivals['id']}/chat", {"text": "Hello"})),
        ("NEW_GAMES", lambda: guest.post("/games", {"ruleset": "bazaar", "seats": [ME, ME]})),
    ]:
        limited(name)
        answers = [send() for _ in range(3)]
        assert [answer.status_code for answer in answers] == [201, 201, 429]
        assert 0 < int(answers[-1].headers["Retry-After"]) <= 3600
    assert friend.start()["status"] == "playing"


@pytest.mark.parametrize("limit", ["WRONG_PASSWORDS", "WRONG_PASSWORDS_FOR_ONE"])
def test_only_wrong_passwords_count_towards_the_limit_on_signing_in(guest, newcomer, limited, limit):
    guest.request("PUT", "/me/password", json={"login": "ann", "password": "correct horse"})
    limited(limit)

    for password, status in [("correct horse", 200)] * 3 + [("a guess", 401)] * 2 + [("correct horse", 429)]:
        newcomer.open("/sign-in").press("Sign in", status, login="ann", password=password)

    assert "Too many wrong passwords" in newcomer.text(".notice")
    assert newcomer.page.select_one("[name=login]")["value"] == "ann"
