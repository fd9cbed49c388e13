"""The temple's board, read without a browser and played by touch."""

from bs4 import BeautifulSoup
from playwright.sync_api import expect

from domain.kernel.ruleset import Setup
from tests.domain.games.adventurers.table import GAME, GLYPHS, Scenario, adventurer
from tests.support.boards import board_at
from tests.support.clicking import click_on
from tests.support.pages import MOVES, Reader, Tab
from tests.support.playthrough import Playthrough


def drawn(table, *seats):
    board = board_at(Playthrough(GAME, Setup("temple", len(table.players))), table.now, seats)
    return BeautifulSoup(board.picture(), "html.parser")


def test_a_known_trap_and_a_hand_show_to_their_holder_alone(strict):
    table = Scenario(adventurer("f5", ["golden-idol"], deciphered=(0,)), clues=(GLYPHS["e5"], None, None, None))

    marks = [[len(drawn(table, seat).select(part)) for part in (".is-trap", ".adv-card")] for seat in (0, 1)]

    assert marks == [[1, 1], [0, 0]]


def test_the_bridge_is_drawn_with_the_planks_that_it_has_and_the_roll_that_broke_the_rest(strict):
    page = drawn(Scenario(adventurer("e9")).next("bridge-dice", "1 1 2 5 6").play("move:f9"), 0)

    assert len(page.select(".adv-plank")) == 3
    assert "2 planks broke" in page.select_one(".adv-tray").text


def test_the_one_look_is_a_card_that_is_gone_once_it_is_put_back(strict):
    table = Scenario(adventurer("h4"), one_look=True).next("clues", "owl").play("decipher")

    assert "Owl" in drawn(table, 0).select_one(".adv-look").text
    assert drawn(table.play("put-back"), 0).select(".adv-look, .is-trap, .is-known") == []


def test_one_look_is_chosen_on_the_new_game_form(app):
    host = Reader(app).open("/games/new?ruleset=adventurers")
    host.page.select_one("input[name$=one_look]")["checked"] = ""

    host.press("Start the game")

    assert "you are shown it once" in host.text()


def test_a_game_is_played_by_touch_to_its_end(page, app, serve):
    page.set_viewport_size({"width": 1366, "height": 768})
    tab = Tab(page, serve().url).start("me", "bot:random", ruleset="adventurers", seed=3)

    def touch(control):
        value = control.get_attribute("value")
        control.click()
        expect(page.locator(f'#main [value="{value}"]')).to_have_count(0)

    touch(page.locator(".adv-choice .piece-touch").first)
    for words in ("Go south-west to zone 1", "Search zone 1", "Decipher the glyph of zone 1"):
        touch(page.locator(".adv-map").get_by_role("button", name=words))
    expect(page.locator(".is-own .adv-card")).to_have_count(1)
    expect(page.locator(".adv-clue.is-known")).to_have_count(1)
    for part in (".adv-map", ".corner.is-own", ".adv-tray"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert tab.faults() == []

    click_on(tab, moves=f'{MOVES}:is([value$=" stop"], [value$=" keep"], [value$=" wait"])')
    expect(page.locator("#prompt .result")).to_be_visible()
    assert tab.errors == []
