"""The hunt for the princess, played on a phone to its end against a real server."""

from playwright.sync_api import expect

from tests.support.clicking import click_on
from tests.support.pages import Tab


def test_the_princess_is_sought_by_touch_and_then_to_the_end(page, serve):
    page.set_viewport_size({"width": 375, "height": 740})
    tab = Tab(page, serve().url).start("me", "bot:standard", ruleset="adventure-land", seed=1)

    def touch(move: str) -> None:
        at = tab.at
        page.locator(f'.al-land button[value$=" {move}"]').click()
        expect(page.locator("#table")).not_to_have_attribute("data-at", str(at))

    touch("pick:red-A")
    touch("pick:red-2")
    expect(page.locator('.al-land button[value$=" move:red-2:K2"]')).to_be_visible()
    assert tab.faults(((1366, "light"),)) == []
    page.set_viewport_size({"width": 375, "height": 740})
    touch("move:red-2:C2")
    expect(page.get_by_role("img", name="Red’s adventurer on C2")).to_be_visible()
    page.get_by_role("button", name="Kidnap of the princess Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("The giant has strength 30")
    page.keyboard.press("Escape")

    assert click_on(tab, moves='#prompt .moves button:not([data-piece]), #prompt [data-piece="fight"]') > 5

    expect(page.locator(".al-verdict")).to_have_text("The princess is rescued. Blue wins.")
    assert tab.errors == []
