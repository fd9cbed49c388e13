"""A race in the pyramid, played to its end against a real server and its bot."""

from playwright.sync_api import expect

from tests.support.api import BOT, ME, Guest
from tests.support.clicking import click_on
from tests.support.pages import Tab


def test_a_race_is_begun_by_touch_and_played_to_its_end(page, http, serve):
    page.set_viewport_size({"width": 1366, "height": 768})
    host, tab = Guest(http, "Host"), Tab(page, serve().url)
    game = host.start(ME, BOT, ruleset="mummys-tomb", seed=1, options={"rounds": 10})
    tab.sign_in(host).open(f"/games/{game['id']}")

    page.locator(".mt-character", has_text="Lady Wren").click()
    page.locator(".mt-bidding").get_by_role("button", name="Bid 6").click()
    page.locator(".mt-pyramid").get_by_role("button", name="Raise it at D7 on level 1").click()
    expect(page.locator(".level-1").get_by_role("img", name="The Mummy")).to_be_visible()
    expect(page.locator(".mt-jars .has-won")).to_contain_text("Lady Wren")

    page.get_by_role("button", name="Hide the guide").click()
    expect(page.locator(".mt-card.is-usable").first).to_be_visible()
    for part in (".mt-pyramid", ".mt-scene", ".mt-hand"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert tab.faults() == []
    page.locator(".mt-pyramid").get_by_role("button", name="Go south to A2 on level 1").click()
    expect(page.locator(".corner.is-own .mt-chips")).to_contain_text("Crossways")

    assert click_on(tab) > 5
    expect(page.locator(".mt-verdict")).to_contain_text("Elixir")
    expect(page.locator(".corner:not(.is-own) .mt-vitals")).not_to_contain_text("?")
    assert tab.errors == []
