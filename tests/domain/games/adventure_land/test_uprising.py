"""The uprising of the fog creatures."""

import pytest

from domain.games.adventure_land.content.schema import Terrain
from tests.domain.games.adventure_land.table import BLUE, GREEN, HERB, PACK, RED, SWORD, WEAKEST_SUPER, Scenario, player

STRENGTH = WEAKEST_SUPER.strength
FIVE_CITY, CAPITAL = (next(city.fields for city in PACK.cities if len(city.fields) == size) for size in (5, 12))


def uprising(*figures, lairs="E4 C6", **more):
    return Scenario("uprising", *figures, creatures=dict.fromkeys(lairs.split(), WEAKEST_SUPER.id), **more)


def test_the_worked_example_from_i7_offers_k7_i9_and_i10_and_the_companion_on_k7_is_removed():
    table = uprising("A", lairs="I7", tiles="K7", cards="I7")

    assert table.offered("march") == ["K7", "I9", "I10"]
    table.play("march:K7")
    assert ([one.field for one in table.state.creatures], table.view(None).companions) == (["K7"], [])


def test_the_worked_example_from_k5_offers_k6_to_k10_and_the_two_on_k7_fight_together():
    players = [player(), player([3]), player([2])]
    table = uprising("A", "K7+1", "K7", lairs="K5 E4", players=players, cards="K5", luck={"dice": "6 6"})

    assert (table.decision.seat, table.offered("march")) == (RED, ["K6", "K7", "K8", "K9", "K10"])
    table.play("march:K7", f"sword:{SWORD[3]}", f"sword:{SWORD[2]}")

    assert (table.state.fight.seats, table.state.fight.total, table.state.fight.won) == ((BLUE, GREEN), 20, True)
    assert (table.decision.seat, table.state.moves_left, len(table.state.turned)) == (RED, 2, 3)


def test_the_worked_example_from_g6_with_k6_and_g10_held_offers_all_of_both_cities():
    assert uprising("A", lairs="G6", cards="G6").offered("march") == ["K6", "G10"]

    table = uprising("A", lairs="G6 K6 G10", cards="G6")

    assert set(table.offered("march")) == {*FIVE_CITY, *CAPITAL} - {"K6", "G10"}


def test_all_14_super_creatures_start_face_up_on_the_fog_fields():
    creatures = Scenario.new("uprising", 2, terrain="A1 A2 A3 A4 A5 A6 B1 B2 B3 B4").state.creatures

    assert [one.field for one in creatures] == list(PACK.fields[Terrain.FOG])
    assert [PACK.cards[one.card].super for one in creatures] == [True] * 14


def test_a_fog_card_in_the_set_up_moves_its_creature_too():
    assert Scenario.new("uprising", 2, terrain="I7").offered("march") == ["K7", "I9", "I10"]


def test_a_marching_creature_jumps_over_creatures_but_does_not_land_on_one():
    assert uprising("A", lairs="I7 I9", cards="I7").offered("march") == ["K7", "I10"]


def test_a_fog_card_whose_creature_has_been_defeated_only_brings_another_card():
    table = uprising("A", cards="I7 A1 A2")

    assert (table.state.turned, len(table.state.creatures), table.offered("pick")) == (("I7", "A1", "A2"), 2, ["A"])


def test_a_creature_stays_in_its_city_and_removes_a_companion_who_appears_under_it():
    table = uprising("A", lairs="K7", cards="K7 A1")

    assert ([one.field for one in table.state.creatures], table.view(None).companions) == (["K7"], [])


def test_a_creature_that_wins_its_forced_fight_stays():
    table = uprising("A", "K7", lairs="I7", cards="I7").play("march:K7")

    assert (table.places(BLUE), table.state.creature_on("K7")) == ([], WEAKEST_SUPER.id)


def test_troops_mix_colours():
    assert uprising("H10 J10", "I10").reach("H10") == ["I10", "K10"]


def test_anybody_in_a_troop_may_move_all_of_it():
    table = uprising("A1", "A1+2", "A1").move("A1", "B1").play("pass").move("1A1", "B5")

    assert [(one.place, one.companions) for one in table.state.adventurers] == [("B5", 0), ("B5", 2), ("B5", 0)]


def test_a_part_of_a_troop_moves_only_with_the_movers_own_adventurer():
    table = uprising("A1", "A1 D1", "A1").play("pick:A1")
    assert (table.offered("leave"), "D1" in table.offered("move")) == (["1A1", "2A1"], False)

    table.play("leave:1A1", "move:A1:D1")

    assert [table.places(seat) for seat in (RED, BLUE, GREEN)] == [["D1"], ["A1", "D1"], ["D1"]]


def test_those_who_wait_at_one_start_are_no_troop():
    assert uprising("A", "A").move("A", "A1").places(BLUE) == ["A"]


def test_what_a_troop_finds_goes_to_the_player_who_moved_it():
    table = uprising("A1", "A1", tiles="C1").play("pass").move("1A1", "C1")

    assert [len(one.swords) for one in table.state.players] == [0, 1]


def test_all_in_a_troop_add_swords_up_to_four_and_herbs_and_gold_but_nobody_else_does():
    players = [player([0, 0], [2]), player([0, 0, 0], [3], gold=9), player([3], [4], gold=1)]
    table = uprising("E3", "E3", "A", players=players).move("E3", "E4").play(*[f"sword:{SWORD[0]}"] * 4)
    assert (table.state.fight.dice, table.state.fight.total) == ((1, 1, 1, 1), 6)

    asked = [table.play(move).decision.seat for move in ("yield", f"herb:{HERB[3]}", f"herb:{HERB[2]}")]
    table.play(*["gold"] * (STRENGTH - 11))

    assert (asked, table.state.fight.won) == ([BLUE, RED, BLUE], True)
    assert table.state.players[GREEN] == players[GREEN]


def test_a_troop_that_loses_is_removed_whole():
    assert [one.place for one in uprising("E3 A", "E3").move("E3", "E4").state.adventurers] == ["A"]


@pytest.mark.parametrize(
    ("left", "grade"), [(0, "good"), (1, "very good"), (4, "very good"), (7, "very good"), (8, "outstanding")]
)
def test_everybody_wins_as_soon_as_the_last_creature_falls_graded_by_the_cards_left(left, grade):
    table = uprising(f"E3+{STRENGTH}", "A", "B", lairs="E4", deck=PACK.fields[Terrain.FOREST][:left]).move("E3", "E4")

    assert (table.winners, table.state.ending.verdict, table.now.decisions) == ((0, 1, 2), grade, [])


def test_everybody_loses_if_a_creature_outlives_the_turn_of_the_last_card():
    table = uprising("A", "B", deck=("K1",), cards="K1").move("A", "A1")

    assert table.state.ending is None
    assert table.move("A", "A2").winners == ()
