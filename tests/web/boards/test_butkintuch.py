"""The tomb's board and guide: drawn for set positions, and played to the end in Chromium."""

import re

import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace
from playwright.sync_api import expect

from domain.kernel.position import Transition
from domain.kernel.ruleset import Setup
from tests.domain.games.butkintuch.table import ANN, BO, CY, RULES, Scenario
from tests.support.boards import board_at
from tests.support.clicking import click_on
from tests.support.pages import MOVES, Tab
from tests.support.phone import PHONE, Sitting
from tests.support.playthrough import Playthrough
from web.pages.play.boards import offers_in


def board(table, *seats, pack=None):
    play = Playthrough(RULES, Setup("tomb", len(table.state.archaeologists)))
    return board_at(play, Transition(table.position, [], [], [table.decision]), seats, pack or table.pack)


def picture(table, *seats, pack=None):
    return BeautifulSoup(board(table, *seats, pack=pack).picture(), "html.parser")


def moves_in(page, selector):
    return [button["value"].split()[1] for button in page.select(f"{selector} button[name=move]")]


@pytest.mark.usefixtures("strict")
class TestDrawn:
    def test_each_legal_turn_of_a_tile_has_a_preview_and_one_button(self):
        table = Scenario("#.# S.. ##G").explore("1B2:w", "junction-item")
        page, watched = picture(table, ANN), picture(table, BO)

        assert sorted(moves_in(page, ".tray")) == ["lay:esw", "lay:new"]
        assert len(page.select(".preview")) == len(page.select(".turns input:not([form])")) == 2
        assert (len(watched.select(".preview")), watched.select(".turns")) == (1, [])
        assert "Turn the new tile" in board(table, ANN).guide()

    def test_a_stair_is_touched_at_the_end_that_the_walker_comes_to(self):
        assert "go:2A1" in moves_in(picture(Scenario().put(ANN, at="1E1"), ANN), ".floor-1")
        assert "go:2A1" in moves_in(picture(Scenario().put(ANN, at="2B1"), ANN), ".floor-2")

    def test_an_offer_shows_its_card_to_the_partner_alone(self):
        table = Scenario(seats=3).put(ANN, hand=["knife"]).play("trade:1", "give:knife")

        assert "Knife" in picture(table, BO).select_one(".deal").text
        assert moves_in(picture(table, BO), ".deal") == ["accept", "refuse"]
        assert "Knife" not in str(picture(table, CY))

    def test_the_roll_against_a_hazard_can_be_looked_up_with_what_it_cost(self):
        table = Scenario("S...G").script("hazard-die", 2).explore("1B1:w", "crossing-hazard", "pit")

        assert picture(table, BO).select_one("#board-rival-0 .hazard").text.strip() == "Pit −5 health · rolled 2"

    def test_a_rivals_sheet_holds_the_attack_and_each_whole_offer(self):
        table = Scenario().put(ANN, hand=["knife"]).put(BO, hand=["tea"])

        assert moves_in(picture(table, ANN), "#board-rival-1") == [
            "attack:1",
            "trade:1|swap:knife",
            "trade:1|give:knife",
            "trade:1|ask",
        ]

    def test_every_move_of_a_turn_has_its_control_on_the_board(self):
        table = Scenario("S─..G").put(ANN, hand=["knife", "bow", "salve"], equipped=["leech"], health=9)
        drawn = board(table.play("drop:bow"), ANN)

        assert table.moves("take") == {"item:bow"}
        assert drawn.unplaced(offers_in(drawn.decisions[0])) == []

    @pytest.mark.parametrize(("treasure", "floor"), [(False, "shows-2"), (True, "shows-1")])
    def test_on_the_stairs_the_floor_shown_is_the_one_that_you_are_bound_for(self, treasure, floor):
        page = picture(Scenario().put(ANN, at="2A1", treasure=treasure), ANN)

        assert floor in page.select_one(".floor-tabs [checked]")["class"]
        assert len(page.select('[data-piece="pawn-0"]')) == 2

    def test_an_owners_words_stay_text(self):
        table = Scenario().put(ANN, hand=["knife"], equipped=["bow"]).play("drop:bow")
        forged = {
            kind: tuple(replace(card, name="""<i data-forged="'">""") for card in getattr(table.pack, kind))
            for kind in ("floors", "archaeologists", "items")
        }

        page = picture(table, ANN, pack=replace(table.pack, **forged))

        assert "data-forged" in page.text
        assert page.select("[data-forged]") == []


def test_a_person_turns_and_lays_a_tile_by_touch_and_plays_to_the_end(page, serve):
    tab = Tab(page, serve().url).start("me", "bot:standard", ruleset="butkintuch", seed=4)
    page.locator('.floor .spot[value*=" explore:"]:visible').first.click()
    lay, shown = page.locator(".lay:visible"), page.locator(".preview:visible .paved")
    before = lay.get_attribute("value"), shown.get_attribute("d"), tab.at

    page.locator(".turner:visible").click()

    turned = lay.get_attribute("value"), shown.get_attribute("d"), tab.at
    assert [now == then for now, then in zip(turned, before, strict=True)] == [False, False, True]
    assert tab.faults() == []
    lay.click()
    expect(page.locator(f'.lay[value="{turned[0]}"]')).to_have_count(0)
    assert page.locator(f'.floor-1 [data-piece^="room:"] > .paved[d="{turned[1]}"]').count()
    expect(page.locator("#happened .happened-text")).to_contain_text(re.compile("You explore( and find|, run into)"))

    click_on(tab, moves=f'{MOVES}:not([value*=" go:"], [value*=" drop:"], [value*=" trade:"], [value*=" equip:"])')

    expect(page.locator("#prompt .result")).to_be_visible()
    assert tab.errors == []


def test_a_swap_is_sent_in_one_go_and_a_bots_refusal_is_the_headline(app, guest, page, serve):
    sitting = Sitting(app, guest, "butkintuch", "tomb", 2, seed=2)
    for _ in sitting.decisions():
        game = guest.look({"id": sitting.id})
        can_trade = any(move["id"] == "trade:1" for move in game["decisions"][0]["moves"])
        if can_trade and all(one["hand_count"] for one in game["view"]["archaeologists"]):
            break
    page.set_viewport_size(PHONE)
    Tab(page, serve().url).sign_in(guest).open(f"/games/{sitting.id}")

    page.locator(".rival").click()
    page.get_by_role("button", name="Swap Sharpened Trowel").click()

    expect(page.locator("#headline")).to_contain_text("Prof. Lindqvist refuses your offer of Sharpened Trowel.")
    expect(page.locator('[value$="|swap:sharpened-trowel"]')).to_have_count(0)
