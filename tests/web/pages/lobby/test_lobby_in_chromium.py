"""The pages outside the table on a phone: the first screen, large text, double taps and Back."""

import pytest
from playwright.sync_api import expect

from tests.support.api import BOT, OPEN
from tests.support.pages import Tab
from tests.support.phone import PHONE

QUEST = "warhammer-quest"


@pytest.fixture
def tab(app, page, serve) -> Tab:
    page.set_viewport_size(PHONE)
    return Tab(page, serve("--no-worker").url)


def test_a_double_tap_starts_one_game_and_a_tap_after_back_another(tab):
    page = tab.open("/").page
    page.get_by_label("Your name").fill("Ana")
    # Too far apart for the page to see a double tap, and the first answer never reaches it.
    page.evaluate("""async () => {
      const form = document.getElementById("shelf"), button = form.querySelector("button");
      fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form, button)), redirect: "manual" });
      form.requestSubmit(button);
    }""")
    page.wait_for_selector("#table")

    page.go_back()
    expect(page.locator(".game-card")).to_have_count(1)
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator(".notice")).to_contain_text("Only this browser")
    expect(page.locator(".game-card")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Play now with bots").first.dblclick()
    page.wait_for_selector("#table")
    expect(tab.open("/").page.locator(".game-card")).to_have_count(2)

    key = page.get_attribute("#shelf", "action")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    assert page.get_attribute("#shelf", "action") != key


def test_the_form_survives_a_change_of_way_and_back_and_enter_starts_the_game(tab):
    page = tab.open(f"/games/new?ruleset={QUEST}").page
    page.get_by_label("Title").fill("Tuesdays")
    page.select_option("[name=seat-1]", "open")
    plays = page.get_by_role("group", name="Seat 2").get_by_role("combobox", name="Plays")
    expect(plays).to_have_value("choose")

    for variant in ("delve", "logbook"):
        page.click(f"[name=to-variant][value={variant}]")
        page.wait_for_url(f"**variant={variant}*")
    page.go_back()

    expect(page.locator("[name=seat-1]")).to_have_value("open")
    page.get_by_label("Your name").fill("Ana")
    page.get_by_label("Title").press("Enter")
    page.wait_for_selector("#table")
    assert "Tuesdays" in page.title()


def test_the_only_game_is_on_the_first_screen_and_large_text_keeps_the_tabs_on_the_page(tab, guest):
    game = guest.start(OPEN, BOT, BOT, ruleset=QUEST)
    page = tab.sign_in(guest).page
    expect(page.locator(".game-card")).to_be_in_viewport(ratio=1)

    tab.open(f"/games/{game['id']}/seats").page.evaluate("document.documentElement.style.fontSize = '200%'")
    page.click("#more-pages summary")

    boxes = [link.bounding_box() for link in page.locator(".game-heading .tabs :is(a, summary)").all()]
    assert len(boxes) > 10
    assert [box for box in boxes if box["x"] < 0 or box["x"] + box["width"] > PHONE["width"]] == []
