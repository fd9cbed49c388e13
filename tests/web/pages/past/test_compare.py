"""The page that compares two lines."""

import re

import pytest

from tests.domain.games.warhammer_quest.logbook.scribe import gear, party
from tests.web.pages.play.test_logbook import begin, fill

NAME = "<b>What if"


@pytest.fixture
def branched(host, played) -> str:
    """The host is at the table of a branch from move 4, where they have rested instead of drawing."""
    host.open(f"{played}/history?at=4").follow("Play on from here").press("Start the branch", branch_name=NAME)
    host.press("Rest")
    return played


def test_it_leads_with_both_choices_and_compares_like_with_like(host, branched):
    host.follow("Compare with it")

    assert f"Host chose “Rest” in “{NAME}”, and “Draw" in host.text("#parting")
    assert host.texts(".pair h2 a") == [f"{NAME}, move 5", "Main line, move 5"]
    assert host.follow("Compare their last moves").texts(".pair h2 a")[1] == "Main line, move 12"


def test_its_link_opens_the_same_moments_after_a_promotion(host, branched):
    boards = host.follow("Compare with it").texts(".board")
    link = host.control("Lasting link", "a")["href"]

    host.open(f"{branched}/branches").press("Make it the main line")

    assert host.open(link).texts(".board") == boards
    assert host.texts(".course h2") == [f"A Main line: {NAME}", "B Former main line"]


def test_one_tap_at_a_branchs_table_lets_bots_play_it_out(host, branched, work):
    assert "Bots are playing it out" in host.press("Let bots play it out").text(".course")
    awaited = host.page.select_one("[data-awaits]")["data-awaits"]
    assert host.client.get(awaited).status_code == 202

    work()

    assert host.client.get(awaited).status_code == 200
    assert "The game ended" in host.open(host.url).texts(".course")[0]
    assert "Let bots play it out" not in host.text() + host.open(branched).text("body")


def test_two_lines_of_a_logbook_are_told_by_what_was_logged(host):
    game = fill(begin(host, "me", "me"), "Open the log", party()).url
    fill(host, "Log the quest", {"result": "won", **gear("hero0_gear", "Axe: weapon")})
    host.open(f"{game}/history?at=1").follow("Play on from here").press("Start the branch", branch_name="Lost")
    fill(host, "Log the quest", {"result": "lost"}).follow("Compare with it")

    assert re.search(r"in “Lost” .*\b(lost|loses)\b.*, but on the main line .*\b(won|wins)\b", host.text("#parting"))
    assert "The party lost quest 1" in host.texts(".course")[0]
    assert "has Axe only on the main line" in host.text("#differences")
    assert "chance" not in host.text(".course")
