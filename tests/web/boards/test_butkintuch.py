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
from tests.support.playthrough import Playthrough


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
        assert "Ann is turning it" in watched.text
        assert "turn it" in board(table, ANN).guide()

    def test_a_stair_is_touched_at_the_end_that_the_walker_comes_to(self):
        assert "go:2A1" in moves_in(picture(Scenario().put(ANN, at="1E1"), ANN), ".floor-1")
        assert "go:2A1" in moves_in(picture(Scenario().put(ANN, at="2B1"), ANN), ".floor-2")

    def test_an_offer_shows_its_card_to_the_partner_alone(self):
        table = Scenario(seats=3).put(ANN, hand=["knife"]).play("trade:1", "give:knife")

        assert "Knife" in picture(table, BO).select_one(".tray").text
        assert moves_in(picture(table, BO), ".tray") == ["accept", "refuse"]
        assert "Knife" not in str(picture(table, CY))

    def test_the_roll_against_a_hazard_stays_in_sight_with_what_it_cost(self):
        table = Scenario("S...G").script("hazard-die", 2).explore("1B1:w", "crossing-hazard", "pit")
        mishap = picture(table, BO).select_one(".seat-0 .mishap")

        assert (mishap.text.strip(), mishap.select_one(".die")["aria-label"]) == ("Last room: Pit −5 health.", "2")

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
    page.locator('.floor .spot[value*=" explore:"]').first.click()
    lay, shown = page.locator(".lay:visible"), page.locator(".preview:visible .paved")
    before = lay.get_attribute("value"), shown.get_attribute("d"), tab.at

    page.locator(".turner:visible").click()

    turned = lay.get_attribute("value"), shown.get_attribute("d"), tab.at
    assert [now == then for now, then in zip(turned, before, strict=True)] == [False, False, True]
    assert tab.faults() == []
    lay.click()
    expect(page.locator(f'.lay[value="{turned[0]}"]')).to_have_count(0)
    assert page.locator(f'.floor-1 > .map > svg > .paved[d="{turned[1]}"]').count()
    expect(page.locator(".aftermath .gist")).to_contain_text(re.compile("^Dr Okonkwo (finds|meets a hazard)"))

    click_on(tab, moves=f'{MOVES}:not([value*=" go:"], [value*=" drop:"], [value*=" trade:"], [value*=" equip:"])')

    expect(page.locator("#prompt .result")).to_be_visible()
    expect(page.locator(".tray")).to_contain_text(page.inner_text(".game-heading .caption"))
    assert tab.errors == []
