"""The temple's board, read without a browser and played by touch."""

from bs4 import BeautifulSoup
from playwright.sync_api import expect

from domain.kernel.ruleset import Setup
from tests.domain.games.adventurers.table import GAME, GLYPHS, PACK, Scenario, adventurer, boulder_on
from tests.support.boards import board_at
from tests.support.clicking import click_on
from tests.support.pages import MOVES, Reader, Tab
from tests.support.phone import PHONE, Sitting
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


def test_a_roll_of_a_drowned_adventurer_is_not_credited_to_the_replacement(strict):
    table = Scenario(adventurer("h8"), adventurer("b8"), **boulder_on("e2")).next("river-dice", "1 4").play("climb")
    drowned = PACK.name_of(table.first.adventurer)
    assert f"{drowned}: 1 slip" in drawn(table, 0).select_one(".adv-tray").text

    table.end_turn().play("enter:e3")

    assert "Player 1: 1 slip" in drawn(table, 0).select_one(".adv-tray").text


def test_the_load_beside_the_question_of_dropping_is_the_one_that_it_names(strict):
    table = Scenario(adventurer("h4", 3)).play("search")
    assert drawn(table, 0).select_one(".adv-load").text.split() == ["Load", "2", "becomes", "3", "next", "turn"]

    table.play("stop", "stop")

    assert "your load is 3" in table.now.decisions[0].step.prompt(table.state, PACK)
    assert drawn(table, 0).select_one(".adv-load b").text == "Load 3"


def test_caskets_are_counted_apart_from_their_worth(strict):
    table = Scenario(adventurer("j8", ["sealed-casket", "golden-idol"]), adventurer("j8")).next("casket-dice", "5")

    sheet = drawn(table.play("move:k8", "move:k8"), 1).select_one("#board-adventurer-0").text

    assert "a haul worth 10, which includes 1 casket worth 5." in sheet


def test_each_offered_space_says_what_it_does_and_a_dangerous_one_takes_a_second_touch(strict):
    ways = drawn(Scenario(adventurer("f5")), 0).select(".adv-way button")

    assert {way["value"].split()[1]: (list(way.stripped_strings), way.has_attr("data-risk")) for way in ways} == {
        "move:f4": (["Go on"], False),
        "move:f6": (["Go back"], False),
        "move:e5": (["29%", "Risk it"], True),
    }


def test_in_the_lava_room_the_way_out_is_marked_round_a_known_trap(strict):
    table = Scenario(adventurer("c4", deciphered=(0,)), clues=(GLYPHS["c5"], None, None, None))

    page = drawn(table, 0)

    assert [way["value"] for way in page.select("button:has(.is-onward)")] == ["seat0 move:b4"]
    assert page.select(".adv-route")
    assert not drawn(table, 1).select(".adv-route")


def test_a_haul_with_a_casket_is_worth_from_one_to_six_more(strict):
    table = Scenario(adventurer("f5", ["sealed-casket", "golden-idol"]))

    assert "worth 6–11" in drawn(table, 0).select_one(".adv-haul").text
    assert drawn(table, 1).select_one(".adv-brief").text == "2 treasures"


def test_a_leap_is_aimed_on_the_page_and_sent_with_its_space(strict):
    page = drawn(Scenario(adventurer("f6", ability="leap")), 0)

    assert {way["value"] for way in page.select(".by-ability button")} == {"seat0 leap|leap:e5", "seat0 leap|leap:g7"}
    assert len(page.select(".adv-aiming")) == 1


def test_the_board_has_every_piece_and_place_that_a_motion_names(strict):
    table = Scenario(adventurer("g7"), adventurer("g4"), turn=5, **boulder_on("j7"))
    table.next("walls", "left both blank").next("boulder-dice", "6 6 6 1 1").play("move:f7", "stop", "stop")

    moving = [motion for beat in table.beats(0, moves=3) for motion in beat.motions]

    named = {name for motion in moving for name in (motion.piece, *motion.path)}
    assert {"boulder", "wall-left", "wall-right-1", "pawn-0-0", "pawn-1-0"} <= named
    assert named <= {one["data-piece"] for one in drawn(table, 0).select("[data-piece]")}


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

    page.emulate_media(reduced_motion="reduce")
    touch(page.locator(".adv-choice .piece-touch").first)
    for words in ("Go south-west to zone 1", "Search zone 1", "Decipher the glyph of zone 1"):
        touch(page.locator("#board").get_by_role("button", name=words))
    expect(page.locator(".adv-hand .adv-card")).to_have_count(1)
    expect(page.locator(".adv-clue.is-known")).to_have_count(1)
    for part in (".map-view", ".adv-own", ".adv-side .adv-tray"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert tab.faults() == []

    click_on(tab, moves=f'{MOVES}:is([value$=" stop"], [value$=" keep"], [value$=" wait"])')
    expect(page.locator("#prompt .result")).to_be_visible()
    assert tab.errors == []


def test_the_one_look_stays_until_it_is_touched_and_an_ability_can_be_switched_off_again(app, guest, page, serve):
    sitting = Sitting(app, guest, "adventurers", "temple", 2, options={"one_look": True})
    next(sitting.decisions())
    page.set_viewport_size(PHONE)
    page.emulate_media(reduced_motion="reduce")
    Tab(page, serve().url).sign_in(guest).open(f"/games/{sitting.id}")
    page.get_by_role("button", name="Send Kip Tanui").click()

    for is_aiming in (True, False):
        page.locator(".adv-power.is-ready").click()
        expect(page.locator(".by-ability button").first).to_be_visible(visible=is_aiming)
        expect(page.locator(".on-foot button").first).to_be_visible(visible=not is_aiming)
    page.locator(".on-foot button").first.click()
    page.get_by_role("button", name="Decipher the glyph").click()

    expect(page.locator(".adv-look")).to_be_in_viewport(ratio=1)
    expect(page.locator("#only-answer")).to_have_count(0)
    page.get_by_role("button", name="Put the clue back").click()
    expect(page.locator("#headline")).to_have_text("You commit the glyph to memory.")
    expect(page.locator(".adv-look, .adv-clue.is-known")).to_have_count(0)
