"""The hunt for the princess, played on a phone to its end against a real server."""

from playwright.sync_api import expect

from tests.support.clicking import click_on
from tests.support.pages import Tab
from tests.support.phone import PHONE


def test_the_princess_is_sought_by_touch_and_then_to_the_end(page, serve):
    page.set_viewport_size(PHONE)
    tab = Tab(page, serve().url).start("me", "bot:standard", ruleset="adventure-land", seed=1)
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))

    def field(move: str):
        return page.locator(f'.al-land button[value$="|move:{move}"]')

    page.get_by_role("radio", name="Pick the adventurer at start A").click()
    expect(field("red-A:A2")).to_be_visible()
    page.get_by_role("radio", name="Pick the adventurer at start 2").click()
    expect(field("red-2:K2")).to_be_visible()
    expect(field("red-A:A2")).to_be_hidden()
    assert sent == []
    assert tab.faults(((1366, "light"),)) == []
    page.set_viewport_size(PHONE)
    field("red-2:C2").click()
    expect(page.get_by_role("img", name="Red’s adventurer on C2")).to_be_visible()
    expect(page.locator(".al :checked")).to_have_count(0)
    assert len(sent) == 1
    page.get_by_role("button", name="Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("The giant has strength 30")
    page.keyboard.press("Escape")

    assert click_on(tab, moves=".al-pass, .al-last") > 5

    expect(page.locator("#headline")).to_contain_text("rescues the princess and wins.")
    expect(page.locator("#scores .won")).to_contain_text("Blue")
    assert tab.errors == []
