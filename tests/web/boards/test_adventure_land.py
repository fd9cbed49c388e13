"""Adventure Land's board and guide, drawn for set positions."""

import msgspec
import pytest
from bs4 import BeautifulSoup

from domain.kernel.ruleset import Setup
from tests.domain.games.adventure_land.table import ALL_KEYS, BLUE, PACK, RED, RULESET, WEAKEST_SUPER, Scenario, player
from tests.support.boards import board_at
from tests.support.playthrough import Playthrough

MARKUP = """<i data-forged="'">"""

pytestmark = pytest.mark.usefixtures("strict")


def board(table, seat=RED, pack=None):
    return board_at(Playthrough(RULESET, Setup(table.state.adventure, table.state.seats)), table.now, [seat], pack)


def page(table, seat=RED, pack=None):
    return BeautifulSoup(board(table, seat, pack).picture(), "html.parser")


def touchable(drawn, within=".al-land"):
    return [button["value"].split()[1] for button in drawn.select(f"{within} button[name=move]")]


def pictured(drawn):
    return [one["aria-label"] for one in drawn.select(".al-land [role=img]")]


def test_a_touched_adventurer_shows_the_fields_that_he_can_reach_and_another_can_still_be_touched():
    table = Scenario("princess", "H8 A", "J8", creatures={"H9": 8})
    assert touchable(page(table)) == ["pick:H8", "pick:A"]

    drawn = page(table.play("pick:H8"))

    assert touchable(drawn) == ["move:H8:I8", "move:H8:K8", "move:H8:H9", "pick:A"]
    assert (len(drawn.select(".al-picked")), len(drawn.select(".al-way"))) == (1, 2)


def test_all_that_is_on_the_land_is_named_for_a_screen_reader():
    table = Scenario("king", "B8+2$1", "A", creatures={"E4": 8}, tiles="A1 C1 D1", king="E4", sprite="A7")

    assert pictured(page(table)) == [
        "Sword on C1, D1",
        "Herb on A1",
        "Marsh Wisp on E4, strength 8, holding the king",
        "The water sprite, on A7",
        "Red’s adventurer on B8, with 2 companions, carrying 1 gold",
        "Blue’s adventurer at start A",
    ]


def test_only_who_has_looked_is_shown_the_hiding_place_and_only_their_own_tiles():
    red = player([3], defeated=[16, 12], keys=ALL_KEYS, has_looked=True)
    table = Scenario("princess", "A", "B", players=[red], hideout="F7")
    own, other = page(table), page(table, BLUE)

    assert "The princess’s hiding place: F7" in pictured(own)
    assert [tile.small.text for tile in own.select(".al-held")] == ["Dawn Edge"]
    assert other.select(".al-giant, .al-held") == []
    assert "Knows where the princess is" in other.text


def test_a_fight_is_played_on_the_hand_and_leaves_its_dice_and_its_sum_in_sight():
    table = Scenario(
        "princess", "E3+1", "A", players=[player([2], [2], gold=1)], creatures={"E4": 8}, luck={"dice": "2"}
    )

    assert touchable(page(table.move("E3", "E4")), ".al-side") == ["ready", "sword:watchmans-steel"]
    drawn = page(table.play("sword:watchmans-steel"))
    assert touchable(drawn, ".al-side") == ["gold", "reroll:2", "yield", "herb:hedge-sorrel"]

    tray = page(table.play("herb:hedge-sorrel")).select_one(".dice-tray")
    assert [die["aria-label"] for die in tray.select(".die")] == ["2"]
    assert " ".join(tray.text.split()).endswith("8 of 8 Won Figures 2 + Dice 2 + Swords 2 + Herbs 2")


def test_a_key_is_bought_by_touching_it_and_a_troop_is_split_on_its_field():
    assert touchable(page(Scenario("princess", "A", "B", players=[player(gold=3)])), ".al-red") == ["buy:red"]

    troop = Scenario("uprising", "J10", "J10", "J10", creatures={"E4": WEAKEST_SUPER.id}).play("pick:J10")

    assert touchable(page(troop), ".spot-moves") == ["leave:1J10", "leave:2J10"]


def test_the_guide_leads_through_the_first_turn_and_then_falls_silent():
    table = Scenario("princess", "A 1", "B")
    said = [board(table.play(*moves)).guide() for moves in ((), ("pick:A",), ("move:A:A1",), ("pass", "pass"))]

    assert "Touch one of your adventurers" in said[0]
    assert "Touch a glowing field" in said[1]
    assert "One more move" in said[2]
    assert said[3] == ""


def test_an_owners_names_stay_text():
    def renamed(things):
        return tuple(msgspec.structs.replace(one, name=MARKUP) for one in things)

    parts = {part: renamed(getattr(PACK, part)) for part in ("cities", "swords", "herbs", "creatures")}
    table = Scenario("king", "E3", "A", players=[player([1], [2])], creatures={"E4": 8}).move("E3", "E4")

    drawn = page(table, pack=msgspec.structs.replace(PACK, name=MARKUP, **parts))

    assert MARKUP in drawn.text
    assert drawn.select("[data-forged]") == []
