"""Each order in the starter temple. table.py has the map."""

import pytest

from domain.games.adventurers.state import Status
from tests.domain.games.adventurers.table import Scenario, adventurer, boulder_on, lava
from tests.support.planning import CALLED, followed, offered

TWO, THREE = "6 6 1 1 1", "6 6 6 1 1"
ABOUT_TO_MEET = {"left_wall": 1, "right_wall": 1, "wall_deck": ("both",) * 3}
PAST_THE_LAVA = boulder_on("f5")
ALWAYS = ["run", "flee", "careful", "best", "stay"]


def test_an_errand_is_offered_only_where_it_is_near_and_nothing_is_once_outside():
    assert offered(Scenario(adventurer("h3"))) == ["search", "decipher", *ALWAYS]
    assert offered(Scenario(adventurer("a9"))) == ["unlock", *ALWAYS]
    assert offered(Scenario(adventurer("j8")).play("move:k8")) == []


def test_search_spends_the_turn_on_searches_and_first_walks_to_a_place_for_one():
    assert followed(Scenario(adventurer("h3"), actions=THREE), "search") == ["search"] * 3
    assert followed(Scenario(adventurer("f4"), actions=TWO, tiles=lava(e4="safe")), "search") == ["move:e4", "search"]


def test_search_leaves_itself_the_actions_to_get_out_from_between_the_walls():
    table = Scenario(adventurer("i6"), actions=THREE, **ABOUT_TO_MEET)

    made = followed(table, "search")

    assert made[0] == "search"
    assert table.first.space in ("h7", "g7", "j7")


def test_decipher_reads_one_glyph_after_another():
    table = Scenario(adventurer("h3"), actions=THREE)

    assert followed(table, "decipher") == ["decipher", "move:h4", "decipher"]


@pytest.mark.parametrize("order", ["careful", "best"])
def test_no_order_takes_the_one_look_that_its_player_would_miss(order):
    table = Scenario(adventurer("h3"), one_look=True)

    assert "decipher" not in offered(table)
    assert "decipher" not in followed(table, order)


def test_unlock_walks_to_the_alcove_rolls_until_it_opens_and_leaves_the_rest_to_the_bot():
    table = Scenario(adventurer("f3")).next("alcove-dice", "1 2 2 2 2", "4 2 2 2")

    made = followed(table, "unlock")

    assert made[:3] == ["move:f2", "unlock", "reroll"]
    assert (table.asked, len(table.first.treasures) >= 1) == (1, True)


def test_run_takes_the_way_out():
    table = Scenario(adventurer("i9"), **PAST_THE_LAVA)

    assert followed(table, "run") == ["move:i8", "move:j8", "move:k8"]
    assert table.first.status is Status.ESCAPED


@pytest.mark.parametrize(("order", "crosses"), [("run", False), ("careful", False), ("flee", True), ("best", True)])
def test_only_an_order_that_says_so_steps_on_the_bridge(order, crosses):
    table = Scenario(adventurer("e9"), turn=9, **boulder_on("e10"))

    assert followed(table, order)[0] == ("move:f9" if crosses else CALLED)


@pytest.mark.parametrize(("order", "made"), [("run", CALLED), ("search", CALLED), ("flee", "climb"), ("best", "climb")])
def test_only_an_order_that_says_so_climbs_out_of_the_river(order, made):
    assert followed(Scenario(adventurer("h8")), order)[0] == made


def test_an_order_calls_its_player_in_the_middle_of_a_turn():
    assert followed(Scenario(adventurer("d9"), turn=9, **boulder_on("e10")), "run") == ["move:e9", CALLED]


def test_stay_ends_the_turn_unless_the_boulder_may_come():
    assert followed(Scenario(adventurer("a9")), "stay") == ["stop"]
    assert followed(Scenario(adventurer("f4"), turn=5, **PAST_THE_LAVA), "stay") == [CALLED]


def test_a_turn_that_the_player_has_begun_is_theirs_to_finish():
    assert followed(Scenario(adventurer("h3")).play("search"), "search") == []


def test_the_question_of_the_load_holds_up_no_order_and_a_standing_order_answers_it_first():
    def laden():
        return Scenario(adventurer("a3", 13), turn=9, **PAST_THE_LAVA)

    assert followed(laden()) == []
    assert followed(laden(), "stay")[0].startswith("drop:")
    assert followed(laden(), standing=("load:bot",))[0].startswith("drop:")
    assert followed(laden(), "stay", ("load:keep",)) == ["keep", "stop"]


def test_a_standing_order_sends_the_second_adventurer_in():
    table = Scenario(adventurer("f4"), turn=5, **PAST_THE_LAVA).next("boulder-dice", "6 6 6 6 6").end_turn()
    assert "wait" in table.moves
    assert offered(table) == ["run", "flee", "careful", "best"]

    assert followed(table, standing=("replace:now",))[0].startswith("enter:")
