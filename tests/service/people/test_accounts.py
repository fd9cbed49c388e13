"""Passwords, devices, tokens and erasure, through the pages and the API."""

from hashlib import sha256

from sqlalchemy import text

from service import limits
from service.adapters.database import db
from tests.support.api import BOT, ME, body
from tests.support.pages import Reader, sign_in_link
from tests.support.racing import at_once
from tests.support.site import on_both_databases

PASSWORD = "correct horse"


def add_password(guest, login="Ann", status=200, **fields):
    return body(guest.request("PUT", "/me/password", json={"login": login, "password": PASSWORD} | fields), status)


def sign_in(reader: Reader, login="ann", password=PASSWORD, status=200, page="/sign-in") -> Reader:
    return reader.open(page).press("Sign in", status, login=login, password=password)


def who(reader: Reader) -> str:
    return reader.open("/").text(".masthead .who")


def test_a_guest_adds_a_password_and_finds_their_game_on_another_device(app, newcomer):
    table = newcomer.start("me", "bot:standard").url
    newcomer.open("/").follow("Add a password").press("Add the password", login="Ann", password=PASSWORD)
    laptop = Reader(app).open(table, 401)

    laptop.follow("Sign in").press("Sign in", login="  ANN ", password=PASSWORD)

    assert (laptop.url, laptop.press("Rest").at) == (table, 1)
    assert "Add a password" not in newcomer.open("/").text()


def test_only_hashes_of_passwords_and_tokens_are_stored(app, guest, host):
    add_password(guest)
    secrets = [guest.token, host.client.get_cookie(app.config["TOKEN_COOKIE_NAME"]).value, sign_in_link(guest)[9:]]

    with app.app_context():
        stored = str([db.session.execute(text(f"SELECT * FROM {table}")).all() for table in ("players", "tokens")])

    assert "$argon2id$" in stored
    assert not [secret for secret in (PASSWORD, *secrets) if secret in stored]
    assert all(sha256(secret.encode()).hexdigest() in stored for secret in secrets)


@on_both_databases
def test_a_refused_password_form_says_why_keeps_the_name_and_changes_nothing(http, guest, friend, other):
    add_password(guest)

    other.open("/account").press("Add the password", 422, login="Bo", password="short")
    assert "8 to 1024 characters" in other.text("#password .fault")
    assert other.page.select_one("[name=login]")["value"] == "Bo"
    assert "short" not in other.response.text
    assert "already" in other.press("Add the password", 422, login="aNN", password=PASSWORD).text("#password .fault")
    assert body(friend.get("/me"))["login"] is None

    tries = [("ann", "wrong"), ("nobody", PASSWORD), ("a\0", PASSWORD)]
    answers = [body(http.post("/api/v1/sessions", json={"login": a, "password": b}), 401) for a, b in tries]
    assert answers == [answers[0]] * 3
    assert body(http.post("/api/v1/sessions", json={"login": "ann", "password": PASSWORD}), 201)["id"] == guest.id


def test_changing_a_password_needs_the_old_one_and_signs_the_other_browsers_out(guest, host, newcomer):
    add_password(guest)
    sign_in(newcomer)

    host.open("/account").press("Change the password", 422, current="a guess", password="battery staple")
    assert (host.text(".field .fault"), who(newcomer)) == ("That is not your current password.", "Host")
    host.press("Change the password", current=PASSWORD, password="battery staple")

    assert (who(host), who(newcomer)) == ("Host", "Sign in")
    assert "is wrong" in sign_in(newcomer, status=401).text(".notice")
    assert who(sign_in(newcomer, password="battery staple")) == "Host"


def test_signing_in_leads_on_only_to_a_page_of_this_site(guest, newcomer):
    add_password(guest)
    for onward, reached in [("/credits", "/credits"), ("//localhost:1", "/"), ("/\\x", "/"), ("javascript:1", "/")]:
        assert sign_in(newcomer, page=f"/sign-in?next={onward}").url == reached
    assert len(guest.items("/me/tokens")) == 2


def test_a_guest_is_warned_before_signing_out_or_in_would_lose_their_games(app, guest, host, newcomer):
    newcomer.start("me", "bot:standard")
    cookie = newcomer.client.get_cookie(app.config["TOKEN_COOKIE_NAME"])

    for page in (sign_in_link(guest), "/sign-in"):
        assert "lose your way back to 1 game" in newcomer.open(page).text(".notice")
    assert "lose your way back to 1 game" in newcomer.open("/account").press("Sign out").text(".notice")
    assert newcomer.text(".who") == "Newcomer"

    assert newcomer.press("Sign out anyway").text(".who") == "Sign in"
    newcomer.client.set_cookie(cookie.key, cookie.value)
    assert who(newcomer) == "Sign in"
    assert host.open("/account").press("Sign out").text(".notice") == "You are signed out."


def test_a_one_time_link_survives_a_preview_works_once_and_runs_out(app, host, newcomer, wait):
    def new_link() -> str:
        return host.open("/account").press("Sign in on another device").page.select_one("#link input")["value"]

    replaced, link = new_link(), new_link()
    assert host.page.select_one("#link .qr svg path")
    assert not host.open(link).page.select("main button")
    Reader(app).open(link)

    assert who(newcomer.open(link).press("Sign in as Host")) == "Host"
    late = new_link()
    wait(minutes=16)
    for spent in (replaced, link, late):
        assert "has been used, or has run out" in Reader(app).open(spent, 404).text()


def test_a_token_is_shown_once_and_works_until_it_is_revoked(http, friend, host, newcomer, guest):
    token = host.open("/account").press("Make a token", label="My script").page.select_one("#new-token")["value"]
    bearer = {"Authorization": f"Bearer {token}"}
    assert body(http.get("/api/v1/me", headers=bearer))["name"] == "Host"
    assert token not in host.open("/account").response.text
    assert friend.request("DELETE", f"/me/tokens/{guest.items('/me/tokens')[-1]['id']}").status_code == 404

    host.press("Revoke My script")
    assert http.get("/api/v1/me", headers=bearer).status_code == 401

    newcomer.client.environ_base["HTTP_USER_AGENT"] = "Mozilla/5.0 (Linux; Android 14) Chrome/130.0 Safari/537.36"
    newcomer.open(sign_in_link(guest)).press("Sign in as")
    host.open("/account").press("Disconnect Chrome on Android")
    assert who(newcomer) == "Sign in"

    (only,) = friend.items("/me/tokens")
    assert "only way in" in body(friend.request("DELETE", f"/me/tokens/{only['id']}"), 403)["message"]


def test_a_new_name_shows_in_every_game_and_a_refused_one_is_kept_in_its_field(friend, host, rivals):
    host.open("/account").press("Rename", 422, name="x" * 41)
    assert host.page.select_one("[name=name]")["value"] == "x" * 41

    host.press("Rename", name=" Zoë  B ")

    assert friend.look(rivals)["seats"][0]["name"] == "Zoë B"


@on_both_databases
def test_erasing_an_account_takes_its_name_and_chat_and_leaves_the_game_to_the_others(guest, friend, host, rivals):
    add_password(guest)
    guest.move(rivals, "rest")
    guest.post(f"/games/{rivals['id']}/chat", {"text": "Goodbye"})
    assert host.open("/account").press("Erase my account", 422, password="a guess").text("#erasure .fault")

    assert host.press("Erase my account", password=PASSWORD).text(".who") == "Sign in"

    assert guest.get("/me").status_code == 401
    assert friend.items(f"/games/{rivals['id']}/chat") == []
    game = friend.look(rivals)
    assert (game["seats"][0]["name"], game["head"]) == ("A former player", 1)
    assert body(friend.request("PUT", f"/games/{rivals['id']}/seats/0", json=BOT))["seats"][0]["kind"] == "bot"
    assert body(friend.request("PATCH", f"/games/{rivals['id']}", json={"visibility": "link"}))["visibility"] == "link"


def test_switching_games_on_a_device_overwrites_nothing(guest, host):
    first, second = guest.start(ME, BOT), guest.start(ME, BOT)
    left_open = host.open(f"/games/{first['id']}").page

    host.open(f"/games/{second['id']}").press("Roll")
    host.page = left_open
    host.press("Rest")

    assert [guest.history(game)[1]["label"] for game in (first, second)] == ["Rest", "Roll"]


@on_both_databases
def test_signing_in_at_the_limit_of_tokens_revokes_the_oldest_that_signing_in_made(guest, http, monkeypatch):
    monkeypatch.setattr(limits, "API_TOKENS", 4)
    login = {"login": "ana", "password": "a long password"}
    body(guest.request("PUT", "/me/password", json=login))
    made = body(guest.post("/me/tokens", {"label": "A script"}), 201)["token"]

    signed_in = [body(http.post("/api/v1/sessions", json=login), 201)["token"] for _ in range(4)]

    tokens = (guest.token, made, *signed_in)
    statuses = [http.get("/api/v1/me", headers={"Authorization": f"Bearer {token}"}).status_code for token in tokens]
    assert statuses == [200, 200, 401, 401, 200, 200]


@on_both_databases
def test_tokens_that_are_made_at_one_instant_keep_to_the_limit(guest, monkeypatch):
    monkeypatch.setattr(limits, "API_TOKENS", 3)

    answers = at_once(*[lambda: guest.post("/me/tokens", {"label": "A script"})] * 8)

    assert sorted(answer.status_code for answer in answers) == [201] * 2 + [403] * 6
