"""Times and dates are the reader's own."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.domain.games.warhammer_quest.logbook.scribe import party
from tests.support.calls import read
from tests.support.pages import Reader, Tab
from tests.web.pages.play.test_logbook import begin, fill
from web.pages.shell.filters import dated, day

EVENING_IN_AMERICA = datetime(2026, 3, 2, 2, 30, tzinfo=UTC)


@pytest.fixture
def evening(monkeypatch) -> None:
    monkeypatch.setattr("service.play.games.now", lambda: EVENING_IN_AMERICA)


@pytest.mark.parametrize(
    ("zone", "time", "expected"),
    [
        ("America/Los_Angeles", EVENING_IN_AMERICA, "1 Mar 2026, 18:30 PST"),
        ("America/Los_Angeles", EVENING_IN_AMERICA.replace(month=7), "1 Jul 2026, 19:30 PDT"),
        ("America/Los_Angeles", EVENING_IN_AMERICA.replace(tzinfo=None), "1 Mar 2026, 18:30 PST"),
        ("America/Sao_Paulo", EVENING_IN_AMERICA, "1 Mar 2026, 23:30 UTC-03"),
        ("Asia/Kolkata", EVENING_IN_AMERICA, "2 Mar 2026, 08:00 IST"),
        *[(unknown, EVENING_IN_AMERICA, "2 Mar 2026, 02:30 UTC") for unknown in ("", "Mars/Base", "America", "../x")],
    ],
)
def test_a_time_is_in_the_zone_of_the_cookie_if_that_is_known(app, zone, time, expected):
    with app.test_request_context(headers={"Cookie": f"questlog-zone={zone}"}):
        assert dated(time) == expected


def test_with_no_reader_a_day_is_in_utc():
    assert day(EVENING_IN_AMERICA) == "2 March 2026"


def test_an_evening_in_america_keeps_its_day_in_pages_and_the_api_stays_in_utc(app, guest, evening):
    game, reader = guest.start(), Reader.of(app, guest)
    reader.client.set_cookie("questlog-zone", "America/New_York")
    guest.http.cookies.set("questlog-zone", "America/New_York")

    assert "1 March 2026" in reader.open(f"/games/{game['id']}/chronicle").text()
    assert read(guest, game, "chronicle")["chapters"][0]["began"] == "2026-03-02T02:30:00Z"


@pytest.mark.parametrize("zone", ["Pacific/Honolulu", "Pacific/Kiritimati"])
def test_a_date_typed_into_the_logbook_is_the_same_day_everywhere(host, zone):
    fill(begin(host, "me", "me"), "Open the log", party())
    fill(host, "Log the quest", {"result": "won", "date": "2025-03-01"})
    host.client.set_cookie("questlog-zone", zone)

    assert "1 March 2025" in host.open(f"/games/{host.game['id']}/chronicle").text()


def test_in_chromium_the_first_view_is_put_right_and_later_ones_load_once(guest, browser, serve, evening):
    path = f"/games/{guest.start(visibility='link')['id']}/chronicle"
    with browser.new_context(timezone_id="America/Los_Angeles") as context:
        tab, loads = Tab(context.new_page(), serve("--no-worker", toy=True).url), []
        tab.page.on("request", lambda sent: sent.is_navigation_request() and loads.append(sent.url))

        expect(tab.open(path).page.locator("main")).to_contain_text("1 March 2026")
        expect(tab.open(path).page.locator("main")).to_contain_text("1 March 2026")

        assert (len(loads), tab.errors) == (3, [])
