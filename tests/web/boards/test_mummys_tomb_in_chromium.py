"""A race in the pyramid, played to its end against a real server and its bot, and a swap on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.api import BOT, ME, OPEN, Guest
from tests.support.clicking import click_on
from tests.support.pages import Tab
from tests.support.phone import PHONE


def test_a_race_is_begun_by_touch_and_played_to_its_end(page, http, serve):
    page.set_viewport_size({"width": 1366, "height": 768})
    host, tab = Guest(http, "Host"), Tab(page, serve().url)
    game = host.start(ME, BOT, ruleset="mummys-tomb", seed=1, options={"rounds": 10})
    tab.sign_in(host).open(f"/games/{game['id']}")

    page.locator(".mt-character", has_text="Lady Wren").click()
    page.locator(".mt-bidding").get_by_role("button", name="Bid 6").click()
    page.locator(".mt-pyramid").get_by_role("button", name="Raise it at D7 on level 1").click()
    expect(page.locator(".mt-pyramid").get_by_role("img", name="The Mummy")).to_be_visible()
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


@pytest.mark.parametrize("ticks", [0, 2, 5])
def test_the_cards_of_a_swap_are_ticked_and_sent_once(page, http, serve, ticks):
    page.set_viewport_size(PHONE)
    host, friend = people = [Guest(http, "Host"), Guest(http, "Friend")]
    game = host.start(ME, OPEN, ruleset="mummys-tomb", seed=1, options={"characters": ["dr-quill", "lady-wren"]})
    friend.join(host.look(game))
    for one in people:
        game = one.move(one.look(game))
    seat = game["waiting_for"][0]
    hand = people[seat].look(game)["view"]["explorers"][seat]["hand"]
    tab, posts = Tab(page, serve().url).sign_in(people[seat]).open(f"/games/{game['id']}"), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))

    page.get_by_role("button", name="Swap cards").click()
    for place in range(ticks):
        page.locator(".mt-pick").nth(place).click()
    page.get_by_role("button", name="Swap the ticked cards" if ticks else "Keep them all").click()

    expect(page.locator("#headline")).to_contain_text("You swap, and draw" if ticks else "You keep every card")
    now = people[seat].look(game)["view"]
    assert now["explorers"][seat]["leaves"] == 6 + sum(card["leaves"] for card in hand[:ticks])
    assert (now["face_down_count"], now["turn"], len(posts), tab.errors) == (ticks, 1 - seat, 1, [])
