"""Warhammer Quest's table, played by touch against a real server."""

from random import Random
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from service.play import moves
from service.play.game_view import show_game
from service.play.games import NewGame, WantedSeat, create_game
from service.play.table import open_unchecked
from service.timeline.corrections import correct
from tests.support.pages import MOVES, Tab

BOTH_WIDTHS = ((375, "light"), (1366, "dark"))
PHONE, LAPTOP = ((375, "dark"),), ((1366, "light"),)


@pytest.fixture
def tab(page, app, serve) -> Tab:
    page.set_viewport_size({"width": 1366, "height": 768})
    return Tab(page, serve("--no-worker").url)


@pytest.fixture
def play_until(app, tab):
    """`play_until(reached)` makes random moves behind the page's back, and opens it again once `reached(game)`."""

    def play(reached) -> None:
        game_id, rng = game_of(tab), Random(1)
        with app.app_context():
            host = open_unchecked(game_id).game.host
            game = show_game(game_id, host)
            while not reached(game):
                decision = game.decisions[0]
                game = moves.make_move(game_id, host, moves.Answer(decision.id, rng.choice(decision.moves).id))
        tab.open(f"/games/{game_id}")

    return play


def game_of(tab: Tab) -> str:
    return urlsplit(tab.page.url).path.split("/")[2]


def win_the_quest(app, tab: Tab) -> None:
    with app.app_context():
        game_id = game_of(tab)
        correct(game_id, open_unchecked(game_id).game.host, "end-quest", {"result": "won"}, "To see what follows")


def offering(verb):
    return lambda game: any(move.id.startswith(verb) for one in game.decisions for move in one.moves)


def touch(tab: Tab, piece: str) -> None:
    """Press the middle of the first such piece that is offered, and wait for the answer."""
    at = tab.at
    tab.page.locator(f"{piece}.is-offered").first.click()
    expect(tab.page.locator("#table")).to_have_attribute("data-at", str(at + 1))


def test_a_campaign_is_played_by_touch_from_its_heroes_to_its_settlement(app, tab, play_until):
    page = tab.start("me", "me", ruleset="warhammer-quest").page
    with app.app_context():
        # The form names every hero, so a game in which seats still choose theirs is made behind its back.
        host = open_unchecked(game_of(tab)).game.host
        game = create_game(host, NewGame("warhammer-quest", [WantedSeat("me")] * 4, seed=1))
    tab.open(f"/games/{game.id}")
    expect(page.locator(".wq-role")).to_have_count(4)
    assert tab.faults(PHONE) == []

    touch(tab, ".wq-role > .piece")
    play_until(offering("action:"))
    expect(page.locator("#guide")).to_contain_text("Your goal")
    page.get_by_role("button", name="Hide the guide").click()
    expect(page.locator("#guide")).to_have_count(0)
    page.set_viewport_size({"width": 1366, "height": 768})

    for part in (".wq-journey", ".wq-dark", ".wq-own"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    touch(tab, ".wq-own .suit-explore")
    play_until(offering("activate:"))
    assert tab.faults(BOTH_WIDTHS) == []

    touch(tab, ".wq-enemy")
    win_the_quest(app, tab)
    play_until(offering("blacksmith"))

    touch(tab, ".wq-shop")
    expect(page.locator(".wq-tray")).to_contain_text("blacksmith")
    assert tab.faults(BOTH_WIDTHS) == []


def test_on_a_phone_a_delve_shows_the_hero_first_and_explains_its_cards(app, tab, play_until):
    page = tab.start("me", "me", ruleset="warhammer-quest", variant="delve").page
    page.set_viewport_size({"width": 375, "height": 740})
    play_until(offering("action:"))
    for part in (".wq-glance", ".wq-own .wq-nameplate", MOVES):
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)

    at, card = tab.at, page.locator(".wq-own .wq-action").filter(has=page.get_by_label("Prepare", exact=True))
    card.get_by_role("button", name="About").click()
    page.locator(":popover-open").get_by_role("button", name="Prepare").click()
    expect(page.get_by_role("dialog", name="Prepare")).to_contain_text("all four")
    assert tab.faults(PHONE) == []
    assert tab.at == at

    play_until(lambda game: game.view.last_roll and game.view.last_roll.final)
    for part in (".aftermath .die", MOVES):
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)
    assert tab.faults(PHONE) == []

    win_the_quest(app, tab)
    play_until(lambda game: game.result)
    expect(page.locator(".wq-verdict")).to_contain_text("The delve is")
    assert tab.faults(LAPTOP) == []
