"""Where and when notices go: channels, a player's choices, nudges, and a table's webhook."""

from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from service.adapters.database import now
from service.adapters.models import NoticeChoices
from service.people.notice_choices import end_of_quiet
from tests.support import calls
from tests.support.addresses import give_email
from tests.support.api import ME, OPEN, Guest, body
from tests.support.push_service import running_push_service
from tests.support.site import on_both_databases

DAY = 24 * 60


def choose(guest, status=200, **choices):
    return body(guest.request("PATCH", "/me/notices", json=choices), status)


def point(guest, game, url, status=200):
    return body(guest.request("PATCH", f"/games/{game['id']}", json={"webhook": url}), status)


def test_push_needs_neither_mail_nor_webhooks(app, guest, friend, rivals, sweep):
    with running_push_service() as service:
        plain = replace(app.extensions["settings"], smtp_url=None, webhook_hosts=(), push_hosts=(service.host,))
        app.extensions["settings"] = plain
        body(friend.post("/me/push", (phone := service.device()).subscription), 201)
        guest.move(rivals, "rest")

        sweep(3), sweep(DAY)

    turn, reminder = phone.received
    assert (turn["title"], turn["url"]) == (f"Friend: Your turn in {rivals['title']}", f"/games/{rivals['id']}")
    assert turn["body"].startswith(calls.read(friend, rivals, "digest")["headline"])
    assert reminder["tag"] == turn["tag"]


@on_both_databases
def test_a_busy_webhook_is_left_alone_for_as_long_as_it_asks_and_the_mail_is_not_repeated(
    app, guest, listening, rivals, sweep, hook, mailbox
):
    give_email(app, listening, "friend@localhost")
    hook.retry_after = "1800"
    guest.move(rivals, "rest"), sweep(3)
    hook.retry_after = ""
    calls.call(guest, rivals, "nudges", 202)

    sweep(1), sweep(28)
    assert (hook.connections, len(mailbox.received)) == (1, 2)
    assert "your webhook is busy" in body(listening.get("/me"))["notice_failure"]

    sweep(2)
    assert (len(hook.received), len(mailbox.received)) == (2, 2)
    assert body(listening.get("/me"))["notice_failure"] is None


def test_one_click_stops_mail_and_opening_the_link_does_not(app, guest, listening, other, rivals, sweep, mailbox):
    site = f"https://{'long-name.' * 6}example.org"
    app.extensions["settings"] = replace(app.extensions["settings"], public_url=site)
    give_email(app, listening, "friend@localhost")
    guest.move(rivals, "rest"), sweep(3)
    (letter,), client = mailbox.received, app.test_client()
    link = dict(letter.raw_items())["List-Unsubscribe"].strip().removeprefix("<").removesuffix(">")
    path = link.removeprefix(site)
    assert letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert link in letter.get_content()

    assert "Stop the e-mails" in client.get(path).text
    assert [client.post(wrong).status_code for wrong in (path[:-1], f"{path}é")] == [404, 404]
    assert choose(listening)["by_mail"]

    assert app.test_client().post(path, data={"List-Unsubscribe": "One-Click"}).status_code == 200
    sweep(DAY)
    assert len(mailbox.received) == 1

    other.open("/account").press("Save my choices")
    assert not choose(listening)["by_mail"]
    choose(listening, by_mail=True)
    calls.call(guest, rivals, "nudges", 202), sweep(0)
    assert len(mailbox.received) == 2


def test_a_player_gets_only_the_kinds_that_they_chose(guest, listening, other, rivals, posts):
    choose(listening, kinds=["reminder"])
    assert other.open("/account").press("Save my choices", end="on").text(".notice") == "Your choices are saved."
    assert body(listening.get("/me/notices"))["kinds"] == ["reminder", "end"]

    guest.move(rivals, "rest")

    assert calls.call(guest, rivals, "nudges", 202) == {"nudged": [], "unreached": ["Friend"]}
    assert [len(posts(minutes)) for minutes in (3, DAY)] == [0, 1]


def test_quiet_hours_hold_a_notice_until_they_end_in_the_players_zone(guest, listening, rivals, posts):
    there = now().astimezone(ZoneInfo("Asia/Tokyo"))
    start, end = (f"{there + timedelta(hours=hours):%H:%M}" for hours in (-1, 2))
    choose(listening, quiet_from=start, quiet_until=end, zone="Asia/Tokyo")
    guest.move(rivals, "rest")

    assert [len(posts(minutes)) for minutes in (3, 110, 10)] == [0, 0, 1]


@pytest.mark.parametrize(
    ("moment", "end"),
    [
        ("2026-03-28T20:59Z", None),
        ("2026-03-28T21:00Z", "2026-03-29T05:00Z"),
        ("2026-03-29T04:59Z", "2026-03-29T05:00Z"),
        ("2026-03-29T05:00Z", None),
    ],
)
def test_quiet_hours_span_midnight_and_the_change_to_summer_time(moment, end):
    nights = NoticeChoices(quiet_from="22:00", quiet_until="07:00", zone="Europe/Berlin")

    assert end_of_quiet(nights, datetime.fromisoformat(moment)) == (end and datetime.fromisoformat(end))


def test_bad_choices_are_refused_and_the_page_offers_the_browsers_zone(guest, host):
    for wrong in ({"kinds": ["spam"]}, {"quiet_from": "22:00"}, {"quiet_from": "25:00"}, {"zone": "../etc"}):
        choose(guest, 422, **wrong)
    host.client.set_cookie("questlog-zone", "America/New_York")

    host.open("/account").press("Save my choices", 422, quiet_from="08:00", quiet_until="08:00")
    host.press("Save my choices", quiet_from="22:00")

    assert [choose(guest)[name] for name in ("quiet_from", "quiet_until", "zone")] == [
        *("22:00", "08:00", "America/New_York")
    ]
    assert choose(guest, quiet_from=None, quiet_until=None)["quiet_from"] is None


@on_both_databases
def test_a_player_can_nudge_once_a_day_while_another_is_awaited(guest, listening, host, rivals, posts):
    table = f"/games/{rivals['id']}"
    calls.call(guest, rivals, "nudges", 409)
    assert not host.open(table).texts("#nudge")
    guest.move(rivals, "rest"), posts()

    assert host.open(table).press("Nudge").text(".page > .notice") == "You have nudged Friend."

    (post,) = posts(0)
    assert post["message"].startswith(f"{guest.name} is waiting for you.")
    posts(DAY - 60)
    assert 3500 < int(guest.post(f"{table}/nudges").headers["Retry-After"]) <= 3600
    assert "once a day" in host.press("Nudge").text(".page > .notice")
    posts(60)
    assert calls.call(guest, rivals, "nudges", 202)["nudged"] == ["Friend"]


def test_a_tables_webhook_is_the_hosts_alone_and_in_no_log(http, guest, friend, host, other, hook):
    url = f"http://{hook.host}/the-key"
    body(guest.post("/games", {"ruleset": "bazaar", "seats": [ME, OPEN], "webhook": "http://localhost:9/"}), 422)
    assert guest.items("/games") == []
    friend.join(game := guest.start(ME, OPEN, options={"rounds": 1}, visibility="link"))
    seats, version = f"/games/{game['id']}/seats", guest.look(game)["version"]

    host.open(seats).press("Save the webhook", 422, webhook="http://localhost:9/")
    host.press("Save the webhook", webhook=url)

    assert (calls.read(guest, game, "webhook")["webhook"], guest.look(game)["version"]) == (url, version)
    for outsider in (friend, Guest(http)):
        point(outsider, game, "", 403), calls.read(outsider, game, "webhook", 403)
    for person in (guest, friend, friend, guest):
        person.move(game)
    assert "the-key" not in f"{other.open(seats).page} {friend.look(game)} {calls.export(guest, game)}"
    point(guest, game, None)
    assert calls.read(guest, game, "webhook")["webhook"] is None


def test_a_group_that_shares_a_webhook_hears_each_name_once(guest, listening, rivals, hook, posts):
    point(guest, rivals, f"http://{hook.host}/friend")

    first, _, second = posts(), guest.move(rivals, "rest"), posts()

    assert [post["content"].partition(":")[0] for post in first + second] == [guest.name, "Friend"]


def test_the_host_is_told_when_the_tables_webhook_fails(guest, host, rivals, hook, sweep):
    point(guest, rivals, f"http://{hook.host}/")
    hook.redirect = "/elsewhere"

    sweep(3)

    told = host.open(f"/games/{rivals['id']}/seats").text("#webhook-failure")
    assert told == "A notice did not arrive: the table's webhook did not take it."


def test_a_later_host_can_keep_the_tables_webhook_but_not_read_its_key(guest, friend, other, rivals, hook, posts):
    point(guest, rivals, f"http://{hook.host}/the-key")
    body(guest.request("PATCH", f"/games/{rivals['id']}", json={"host": 1}))

    other.open(f"/games/{rivals['id']}/seats").press("Save the webhook")

    assert calls.read(friend, rivals, "webhook")["webhook"] == f"http://{hook.host}/…"
    assert len(posts()) == 1


def test_the_tables_webhook_goes_when_its_giver_is_removed(guest, friend, rivals, hook, posts):
    body(guest.request("PATCH", f"/games/{rivals['id']}", json={"webhook": f"http://{hook.host}/mine", "host": 1}))

    body(friend.post(f"/games/{rivals['id']}/departures", {"seat": 0}))

    assert (body(friend.get(f"/games/{rivals['id']}/webhook"))["webhook"], posts()) == (None, [])
