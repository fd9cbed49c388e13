"""Adventure Land's board and guide, drawn for set positions."""

import msgspec
import pytest
from bs4 import BeautifulSoup

from domain.kernel.ruleset import Setup
from tests.domain.games.adventure_land.table import ALL_KEYS, BLUE, PACK, RED, RULESET, WEAKEST_SUPER, Scenario, player
from tests.support.boards import board_at
from tests.support.playthrough import Playthrough
from web.pages.play.boards import offers_in

MARKUP = """<i data-forged="'">"""

pytestmark = pytest.mark.usefixtures("strict")


def board(table, seat=RED, pack=None):
    return board_at(Playthrough(RULESET, Setup(table.state.adventure, table.state.seats)), table.now, [seat], pack)


def page(table, seat=RED, pack=None):
    return BeautifulSoup(board(table, seat, pack).picture(), "html.parser")


def touchable(drawn, within=".al-land"):
    return [button["value"].split()[1] for button in drawn.select(f"{within} button[name=move]")]


def unplaced(table):
    drawn = board(table)
    return [offer.move for offer in drawn.unplaced(offers_in(drawn.decisions[0]))]


def pictured(drawn):
    return [one["aria-label"] for one in drawn.select(".al-land [role=img]")]


def test_each_adventurer_is_a_radio_button_whose_fields_send_the_pick_too():
    table = Scenario("princess", "H8 K9", "J8", creatures={"H9": 8})
    drawn = page(table)

    assert [one["aria-label"] for one in drawn.select("input[type=radio]:not([checked])")] == [
        "Pick the adventurer on H8",
        "Pick the adventurer on K9",
    ]
    assert touchable(drawn, ".al-if-pick-0") == [f"pick:H8|move:H8:{field}" for field in ("I8", "K8", "H9")]
    assert touchable(drawn, ".al-if-pick-1") == ["pick:K9|move:K9:K10"]
    assert unplaced(table) == []


def test_a_pick_that_was_sent_alone_shows_its_fields_and_another_can_still_be_touched():
    drawn = page(Scenario("princess", "H8 A", "J8", creatures={"H9": 8}).play("pick:H8"))

    assert touchable(drawn) == ["pick:A", "move:H8:I8", "move:H8:K8", "move:H8:H9"]
    assert len(drawn.select("input.al-pick-0[checked]")) == 1


def test_a_creature_shows_the_odds_and_takes_a_second_touch():
    drawn = page(Scenario("princess", "H8", "A", creatures={"H9": 8}))

    assert drawn.select_one(".al-odds").text == "0%"
    assert drawn.select_one('[value$="move:H8:H9"]')["data-risk"].startswith("0% to win")


def test_in_a_fight_that_cannot_be_won_the_one_big_button_gives_up():
    table = Scenario("princess", "E3 A", "A", players=[player([0], [2])], creatures={"E4": 16}).move("E3", "E4")

    (big,) = page(table).select(".is-best")

    assert (big.b.text, big["value"].split()[1]) == ("Give up the fight", "ready|yield")
    assert unplaced(table) == []


def test_fighting_with_no_sword_is_never_the_big_button():
    table = Scenario("princess", "E3 A", "A", players=[player([3, 2])], creatures={"E4": 8}).move("E3", "E4")

    assert page(table).select(".is-best") == []


def test_all_that_is_on_the_land_is_named_for_a_screen_reader():
    table = Scenario("king", "B8+2$1", "A", creatures={"E4": 8}, tiles="A1 C1 D1", king="E4", sprite="A7")

    assert pictured(page(table)) == [
        "Sword on C1, D1",
        "Herb on A1",
        "Marsh Wisp on E4, strength 8, holding the king",
        "The water sprite, on A7",
        "Blue’s adventurer at start A",
        "Red’s adventurer on B8, with 2 companions, carrying 1 gold",
    ]


def test_only_who_has_looked_is_shown_the_hiding_place_and_only_their_own_tiles():
    red = player([3], defeated=[16, 12], keys=ALL_KEYS, has_looked=True)
    table = Scenario("princess", "A", "B", players=[red], hideout="F7")
    own, other = page(table), page(table, BLUE)

    assert "The princess’s hiding place: F7" in pictured(own)
    assert [tile.small.text for tile in own.select(".al-held")] == ["Dawn Edge"]
    assert other.select(".al-giant, .al-held") == []
    assert other.select('[aria-label="Knows where the princess is"]')


def test_a_fight_is_played_beside_its_dice_and_leaves_them_and_its_sum_in_sight():
    table = Scenario(
        "princess", "E3+1", "A", players=[player([2], [2], gold=1)], creatures={"E4": 8}, luck={"dice": "2"}
    )

    assert touchable(page(table.move("E3", "E4")), ".al-arena") == ["sword:watchmans-steel", "ready"]
    drawn = page(table.play("sword:watchmans-steel"))
    assert touchable(drawn, ".al-arena") == ["herb:hedge-sorrel", "gold", "reroll:2", "yield"]

    tray = page(table.play("herb:hedge-sorrel")).select_one(".dice-tray")
    assert [die["aria-label"] for die in tray.select(".die")] == ["2"]
    assert tray.select_one(".al-parts").text == "Won: People 2 + Swords 2 + Dice 2 + Herbs 2"


def test_a_key_is_bought_by_touching_it_and_a_troop_is_split_on_the_page():
    assert touchable(page(Scenario("princess", "A", "B", players=[player(gold=3)])), ".al-keys")[-1] == "buy:red"

    troop = Scenario("uprising", "J10", "J10", "J10", creatures={"E4": WEAKEST_SUPER.id})

    assert [chip.text for chip in page(troop).select("label.al-chip")] == ["Whole troop", "Leave Blue", "Leave Green"]
    assert touchable(page(troop), ".al-land .al-if-part-2") == ["pick:J10|leave:2J10|move:J10:K10"]
    assert unplaced(troop) == unplaced(troop.play("pick:J10")) == unplaced(troop.play("leave:1J10")) == []


def test_the_guide_leads_through_the_first_rounds_and_then_falls_silent():
    table = Scenario("princess", "A 1", "B")
    said = [board(table.play(*moves)).guide() for moves in ((), ("pick:A",), ("move:A:A1",), *[("pass", "pass")] * 2)]

    assert "Touch one of your ringed adventurers" in said[0]
    assert "Touch a lit field" in said[1]
    assert "One more move" in said[2]
    assert "Keys come from cities" in said[3]
    assert said[4] == ""


def test_an_owners_names_stay_text():
    def renamed(things):
        return tuple(msgspec.structs.replace(one, name=MARKUP) for one in things)

    parts = {part: renamed(getattr(PACK, part)) for part in ("cities", "swords", "herbs", "creatures")}
    table = Scenario("king", "E3", "A", players=[player([1], [2])], creatures={"E4": 8}).move("E3", "E4")

    drawn = page(table, pack=msgspec.structs.replace(PACK, name=MARKUP, **parts))

    assert MARKUP in drawn.text
    assert drawn.select("[data-forged]") == []
