"""Confirming an e-mail address, and resetting a password through it."""

from dataclasses import replace

import pytest

from service.adapters import rate_limits
from tests.support.addresses import code_in, give_email, send_mail
from tests.support.api import body
from tests.support.mail_and_webhooks import Mailbox, running
from tests.support.pages import Reader
from tests.support.site import on_both_databases

SITE = "https://games.example"
OLD, NEW = "the old phrase", "the new phrase"


@pytest.fixture
def mailbox():
    with running(Mailbox) as mock:
        yield mock


@pytest.fixture
def settings(settings, mailbox):
    return replace(settings, smtp_url=f"smtp://{mailbox.host}", public_url=SITE)


@pytest.fixture
def mail(app, mailbox):
    """`mail()` gives the letters that have been sent since it was last called."""

    def new():
        send_mail(app)
        letters, mailbox.received[:] = [*mailbox.received], []
        return letters

    return new


@pytest.fixture
def ana(app, guest):
    body(guest.request("PUT", "/me/password", json={"login": "ana", "password": OLD}))
    give_email(app, guest, "Ana@localhost")
    return guest


def set_email(guest, address, status=200):
    return body(guest.request("PATCH", "/me", json={"email": address}), status)


def confirm(http, letter, **more):
    return http.post("/api/v1/email-confirmations", json={"code": code_in(letter), **more}).status_code


def ask(http, who, **options):
    return http.post("/api/v1/password-resets", json={"login": who}, **options)


def reset(http, letter, password=NEW):
    return http.put("/api/v1/password-resets", json={"code": code_in(letter), "password": password}).status_code


def signs_in(http, password, login="ana"):
    return http.post("/api/v1/sessions", json={"login": login, "password": password}).status_code == 201


def test_a_new_address_gets_no_notices_until_its_link_is_opened_in_any_browser(app, guest, host, mail):
    host.open("/account").press("Save the notices", email="ana@localhost")
    assert "it gets no notices" in host.text("#unconfirmed")
    host.press("Save the notices")
    (letter,) = mail()
    link = f"/confirm-email/{code_in(letter)}"
    assert (letter["To"], SITE + link in letter.get_content()) == ("ana@localhost", True)

    elsewhere = Reader(app).open(link)
    assert body(guest.get("/me"))["notices_go_to"] is None
    elsewhere.press("Confirm the address").open(link, 404)

    me = body(guest.get("/me"))
    assert (me["email_confirmed"], me["notices_go_to"]) == (True, "ana@localhost")
    assert not host.open("/account").texts("#unconfirmed")


def test_a_link_confirms_only_the_address_that_it_went_to_and_the_old_one_is_warned(http, ana, mail):
    set_email(ana, "mine@localhost")
    first, warning = mail()
    assert (warning["To"], "mine@localhost" in warning.get_content()) == ("Ana@localhost", True)

    me = set_email(ana, "theirs@localhost")

    assert (me["email"], me["email_confirmed"], me["notices_go_to"]) == ("theirs@localhost", False, "Ana@localhost")
    assert confirm(http, first) == 404


def test_a_session_alone_gives_an_address_notices_but_no_reset(http, ana, mail):
    set_email(ana, "other@localhost")
    letter = mail()[0]

    assert (confirm(http, letter, password="a wrong guess"), confirm(http, letter)) == (422, 204)

    me = body(ana.get("/me"))
    assert (me["notices_go_to"], me["email_confirmed"]) == ("other@localhost", False)
    ask(http, "ana"), ask(http, "other@localhost")
    assert mail() == []


def test_the_page_takes_the_password_that_lets_an_address_reset_it(app, http, ana, mail):
    set_email(ana, "new@localhost")
    page = Reader(app).open(f"/confirm-email/{code_in(mail()[0])}")

    page.press("Confirm the address", 422, password="a wrong guess").press("Confirm the address", password=OLD)

    ask(http, "ana")
    assert [letter["To"] for letter in mail()] == ["new@localhost"]


def test_one_click_takes_a_strangers_address_off_an_account(app, http, ana, mail):
    set_email(ana, "stranger@localhost")
    letter = mail()[0]
    way_out = letter["List-Unsubscribe"].strip("<>").removeprefix(SITE)

    assert app.test_client().post(way_out, data={"List-Unsubscribe": "One-Click"}).status_code == 200

    assert (body(ana.get("/me"))["email"], confirm(http, letter)) == ("Ana@localhost", 404)


def test_an_address_from_before_keeps_its_notices_but_resets_nothing_until_confirmed(app, http, ana, host, mail):
    give_email(app, ana, "ana@localhost", confirmed=False)
    assert body(ana.get("/me"))["notices_go_to"] == "ana@localhost"
    ask(http, "ana"), ask(http, "ana@localhost")
    assert mail() == []

    host.open("/account").press("Send the mail that confirms it")
    (letter,) = mail()
    assert (reset(http, letter), confirm(http, letter, password=OLD)) == (404, 204)

    ask(http, "ana")
    assert len(mail()) == 1


@on_both_databases
def test_a_reset_works_once_and_ends_every_other_session(app, http, ana, host, mail):
    phone = Reader(app).open("/sign-in").follow("Forgot your password?").press("Send the mail", login="ANA@localhost")
    (letter,) = mail()
    link = f"/reset-password/{code_in(letter)}"

    phone.open(link).press("Save and sign in", 422, password="short").press("Save and sign in", password=NEW)

    assert phone.open("/account").text("h1") == "Your account"
    assert host.open("/account").text("h1") == "Sign in"
    assert ana.get("/me").status_code == 401
    assert (signs_in(http, OLD), signs_in(http, NEW), reset(http, letter, OLD)) == (False, True, 404)
    assert "has been used" in Reader(app).open(link, 404).text()


@pytest.mark.parametrize("since", ["31 minutes", "a new password", "no address"])
def test_a_reset_link_ends(http, ana, mail, wait, since):
    ask(http, "ana")
    (letter,) = mail()

    if since == "31 minutes":
        wait(minutes=31)
    elif since == "a new password":
        body(ana.request("PUT", "/me/password", json={"login": "ana", "password": "a third phrase", "current": OLD}))
    else:
        set_email(ana, "")

    assert reset(http, letter) == 404


def test_answers_and_limits_are_alike_with_and_without_an_account(app, settings, http, ana, mail):
    rate_limits.connect(app, replace(settings, rate_limits=True))

    known, unknown = ([ask(http, who) for _ in range(4)] for who in ("ana", "nobody"))

    assert [one.status_code for one in known] == [one.status_code for one in unknown] == [202, 202, 202, 429]
    assert known[0].content == unknown[0].content
    assert {letter["To"] for letter in mail()} == {"Ana@localhost"}
    assert [ask(http, f"other {n}").status_code for n in range(3)] == [202, 202, 429]


def test_a_player_can_have_five_confirming_mails_an_hour(app, settings, guest):
    rate_limits.connect(app, replace(settings, rate_limits=True))
    for n in range(5):
        set_email(guest, f"{n}@localhost")

    set_email(guest, "more@localhost", 429)

    assert body(guest.get("/me"))["email"] == "4@localhost"


def test_the_host_header_never_reaches_a_mail_and_a_site_with_no_address_sends_a_code(app, settings, http, ana, mail):
    ask(http, "ana", headers={"Host": "other.example"})
    assert f"{SITE}/reset-password/" in mail()[0].get_content()

    app.extensions["settings"] = replace(settings, public_url=None)
    phone = Reader(app).open("/reset-password").press("Send the mail", login="ana")
    (letter,) = mail()
    assert "http" not in letter.get_content()
    assert "The code in the mail" in phone.text()
    phone.open(f"/reset-password?code=+{code_in(letter)}+").press("Save and sign in", password=NEW)
    assert signs_in(http, NEW)


def test_a_guest_with_a_confirmed_address_gets_back_in_and_chooses_a_sign_in_name(app, http, ana, friend, mail):
    give_email(app, friend, "ben@localhost")
    ask(http, "ben@localhost")
    phone = Reader(app).open(f"/reset-password/{code_in(mail()[0])}")

    phone.press("Save and sign in", 422, login="ana", password=NEW).press("Save and sign in", login="ben", password=NEW)

    assert signs_in(http, NEW, "ben")


def test_a_site_that_sends_no_mail_says_what_to_do(app, settings, http):
    app.extensions["settings"] = replace(settings, smtp_url=None)

    page = Reader(app).open("/reset-password")

    assert "questlog reset-password" in page.text()
    assert not page.texts("main form")
    assert "operator" in body(ask(http, "ana"), 403)["message"]
