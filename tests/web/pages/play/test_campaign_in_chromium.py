"""Whole Warhammer Quest campaigns in a browser, against a real server and worker."""

import re

from playwright.sync_api import expect

from domain.games import RULESETS
from domain.kernel.ruleset import Setup
from service.play.table import open_unchecked
from tests.support.clicking import click_on
from tests.support.pages import Tab
from tests.support.playthrough import Playthrough
from tests.support.storing import store

GAME = "warhammer-quest"
BOT = "bot:standard"


def caption(tab: Tab) -> str:
    return tab.page.text_content(":is(#heading, .game-heading) .caption")


def health(tab: Tab) -> list[str]:
    """Every hero's health, as the board writes it."""
    return sorted(tab.page.locator(".board .wq-life").all_text_contents())


def test_a_person_plays_five_quests_beside_bots_across_a_power_cut(page, serve):
    server = serve()
    tab = Tab(page, server.url).start("me", BOT, ruleset=GAME, variant="campaign")
    click_on(tab, until="Quest 2")
    early = tab.at, caption(tab), health(tab)
    assert tab.faults() == []
    click_on(tab, until="Quest 3")
    halfway = tab.at, caption(tab), health(tab)

    server.kill()
    expect(page.locator("#offline")).to_be_visible()
    serve(port=server.port)
    tab.open("/").page.locator(".game-card h3 a").click()
    page.wait_for_selector("#table")
    tab.errors.clear()

    assert tab.at >= halfway[0]
    click_on(tab)
    assert re.search(r"(Won|Lost): the last quest decides", caption(tab))
    game = page.url
    for moment in (early, halfway):
        tab.open(f"{game}/history?at={moment[0]}")
        assert (caption(tab), health(tab)) == moment[1:]
    assert early[2]
    assert tab.faults() == []
    expect(tab.open(f"{game}/audit").page.locator("#luck h2")).to_have_text("The luck follows its seed")


def test_a_finished_campaign_is_scrubbed_branched_at_a_settlement_and_compared(page, app, serve):
    tab = Tab(page, serve("--no-worker").url).start("me", "me", ruleset=GAME, variant="campaign")
    with app.app_context():
        host = open_unchecked(page.url.rpartition("/")[2]).game.host
        tab.open(f"/games/{store(Playthrough(RULESETS[GAME], Setup('campaign', 2), seed=2), host)}")
    game, end = page.url, tab.at

    page.get_by_role("link", name="Read it from the start").click()
    expect(page.locator("#marks .chapter")).to_have_count(5 + 4)
    captions = []
    for at in sorted({*range(0, end, end // 15), end}):
        page.locator("#slider").fill(str(at))
        expect(page.locator("#browser")).to_have_attribute("data-at", str(at))
        captions.append(caption(tab))
    assert list(dict.fromkeys(re.findall(r"Quest (\d) of 5", " ".join(captions)))) == list("12345")

    page.click("#tab-outline")
    page.get_by_role("link", name="Settlement after quest 2").click()
    expect(page.locator("#caption")).to_have_text("Settlement after quest 2")
    fork = int(page.input_value("#slider"))
    page.get_by_role("link", name="Play on from here").click()
    page.get_by_label("Name of the new branch").fill("Second thoughts")
    page.get_by_label("Fresh luck").check()
    tab.press("Start the branch").page.wait_for_selector(".bar .branch-badge")
    click_on(tab, until="Quest 3")
    assert caption(tab).startswith("Quest 3")
    assert tab.at > fork

    page.click("#to-menu")
    page.get_by_role("link", name="Compare with it").click()
    expect(page.locator(".pair .board")).to_have_count(2)
    expect(page.locator("#parting")).to_contain_text("The lines parted at move")
    expect(page.locator(".pair > section > h2 small").last).to_contain_text("Quest 3")
    assert tab.faults() == []
    tab.open(f"{game}/compare?branch=Second thoughts&at={fork}&other=main&other_at={fork}")
    expect(page.get_by_role("heading", name="The two tables are the same")).to_be_visible()
    assert tab.open(game).at == end

    for path in (f"{game}/statistics", "/statistics", f"{game}/chronicle"):
        assert tab.open(path).faults() == []
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator(".masthead")).to_be_hidden()
    expect(page.locator(".chronicle h2")).to_have_css("color", "rgb(0, 0, 0)")
