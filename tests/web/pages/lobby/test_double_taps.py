"""A form that is sent twice makes its thing once."""

from copy import copy
from functools import partial
from io import BytesIO

import pytest
from sqlalchemy import func, select

from service.adapters.database import db
from service.adapters.models import Player, SiteValue, Token
from service.people import receipts
from tests.support.pack_files import zip_of
from tests.support.pages import Reader
from tests.support.racing import at_once
from tests.support.site import on_both_databases

PLAY = "Play now with bots"


def as_it_stands(app, reader: Reader) -> Reader:
    """The same page and cookies, in a browser that will not hear the answers to `reader`."""
    twin = copy(reader)
    twin.client = app.test_client()
    for name in (app.config["TOKEN_COOKIE_NAME"], app.config["SESSION_COOKIE_NAME"]):
        if cookie := reader.client.get_cookie(name):
            twin.client.set_cookie(name, cookie.value)
    return twin


def twice(app, reader: Reader, words: str, upload: tuple[str, bytes] | None = None, **typed: str) -> Reader:
    """As in a browser, only the answer to the second tap is heard."""
    first = as_it_stands(app, reader)
    for one in (first, reader):
        one.press(words, **typed, **({upload[0]: (BytesIO(upload[1]), "mine.zip")} if upload else {}))
    assert reader.url == first.url
    return reader


def count(app, model) -> int:
    with app.app_context():
        return db.session.scalar(select(func.count()).select_from(model))


def games(reader: Reader) -> int:
    return len(reader.open("/").page.select(".game-card"))


@on_both_databases
def test_taps_at_the_same_instant_give_a_newcomer_one_account_and_one_game(app, host):
    taps = [as_it_stands(app, host.open("/")), *(as_it_stands(app, host) for _ in range(3))]

    at_once(*(partial(tap.press, PLAY) for tap in taps))

    assert len({tap.url for tap in taps}) == 1
    assert [games(tap) for tap in taps] == [1] * 4
    assert (count(app, Player), count(app, Token)) == (1, 1)


def test_a_tap_on_the_page_opened_anew_starts_another_game(app, host):
    assert games(twice(app, host.open("/"), PLAY)) == 1
    assert games(twice(app, host, PLAY)) == 2
    assert games(twice(app, host.open("/games/new"), "Start the game")) == 3


def test_a_later_tap_or_one_on_another_button_of_the_same_page_is_no_repeat(app, host, wait):
    page = host.start("me", "me").open("/").page
    urls = []
    for ruleset, minutes in (("bazaar", 0), ("adventurers", 3), ("bazaar", 0)):
        host.page = page
        urls.append(host.press(page.select_one(f"[name=ruleset][value={ruleset}]")).url)
        wait(minutes=minutes)

    assert len(set(urls)) == 3
    with app.app_context():
        assert sum(name.startswith("receipt") for name in db.session.scalars(select(SiteValue.name))) == 1


def test_a_refused_form_is_refused_again_at_once(host):
    page = host.open("/").page
    for _ in range(2):
        host.page = page
        assert host.press(PLAY, 422, name=" ").text(".fault") == "The name cannot be empty."


def test_the_key_signs_no_other_browser_in_and_no_token_is_stored(app, host, other):
    form = host.open("/").page.find(id="shelf")
    host.press(PLAY)
    other.name = host.name
    other.open("/").page.find(id="shelf")["action"] = form["action"]

    assert other.press(PLAY).url != host.url

    token = host.client.get_cookie(app.config["TOKEN_COOKIE_NAME"]).value
    with app.app_context():
        stored = " ".join(db.session.scalars(select(SiteValue.value)))
    assert token not in stored
    assert token.encode().hex() not in stored


def test_a_repeat_of_what_is_still_being_worked_on_says_so(app, host, monkeypatch):
    monkeypatch.setattr(receipts, "keep", lambda *_: None)
    as_it_stands(app, host.open("/")).press(PLAY)
    monkeypatch.setattr(receipts, "_PATIENCE_SECONDS", 0.1)

    assert "sent twice" in host.press(PLAY, 409).text()


def test_a_newcomer_who_takes_a_seat_twice_sits_in_it(app, host, other):
    invite = host.start("me", "open").page.select_one("#invites input")["value"]

    assert games(twice(app, other.open(invite), "Take the seat")) == 1


def test_an_import_and_a_pack_are_made_once_and_still_say_so(app, host, other, played):
    exported = host.client.get(host.follow("Export").control("Download the game", "a")["href"]).data

    assert twice(app, other.open("/imports"), "Import the game", ("file", exported)).text().count("Imported as") == 1
    assert games(other) == 1
    twice(app, other.open("/packs"), "Check and upload", ("files", zip_of()))
    assert other.open("/packs").text("#packs").count("Small") == 1


def test_a_branch_and_a_note_are_made_once(app, host, played):
    twice(app, host.open(f"{played}/history?at=2&panel=notes"), "Add the note", text="Lucky")
    assert host.texts(".note-body p") == ["Lucky"]
    assert host.press("Add the note", text="Lucky").texts(".note-body p") == ["Lucky", "Lucky"]

    assert "branch=" in twice(app, host.open(f"{played}/history?at=2&panel=branches"), "Start the branch").url


@pytest.fixture
def member(host) -> Reader:
    return host.start("me", "me").open("/account")


def test_a_token_is_made_once_and_shown(app, member):
    first = as_it_stands(app, member).press("Make a token", label="Script")

    member.press("Make a token", label="Script")

    assert member.page.find(id="new-token")["value"] == first.page.find(id="new-token")["value"]
    assert count(app, Token) == 2


def test_a_one_time_link_survives_a_double_tap_and_is_then_used_up(app, member, other):
    link = member.press("Sign in on another device").page.select_one("input[value*='/sign-in/']")["value"]

    assert games(twice(app, other.open(link), "Sign in as")) == 1
    assert "has been used" in Reader(app).open(link, 404).text()
