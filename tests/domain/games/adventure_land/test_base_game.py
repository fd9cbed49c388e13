"""The base game: the set-up, terrain cards, moves, the water sprite and fights."""

import pytest

from domain.kernel.errors import IllegalSetup
from domain.kernel.ruleset import Setup
from tests.domain.games.adventure_land.table import BLUE, CREATURE, HERB, PACK, RED, RULESET, SWORD, Scenario, player


@pytest.mark.parametrize(("seats", "starts"), [(2, "12345ABCDE"), (3, "1234ABCD"), (4, "1234ABCD")])
def test_each_player_has_an_adventurer_off_the_board_at_each_start(seats, starts):
    table = Scenario.new("princess", seats)

    assert [table.places(seat) for seat in range(seats)] == [list(starts)] * seats
    assert {one.field for one in table.view(None).adventurers} == {None}


def test_eight_terrain_cards_fill_their_fields_and_fog_among_them_brings_no_more():
    table = Scenario.new("princess", 2, terrain="A1 C1 C3 A7 E4 B1 D1 F1 G1 H1")

    assert table.state.turned == ("G1", "H1")
    assert len(table.told("TerrainTurned")) == 8 + 2
    view = table.view(None)
    assert (view.companions, view.swords, view.gold) == (["C3"], ["C1", "D1", "F1"], ["A7"])
    assert (view.herbs, [one.field for one in view.creatures]) == (["A1", "B1", "G1", "H1"], ["E4"])


def test_a_turn_turns_over_two_cards_and_each_fog_card_brings_one_more():
    assert Scenario("princess", "A", "B", cards="E4 C6 A1 B1 C1").state.turned == ("E4", "C6", "A1", "B1")


def test_a_turn_has_two_moves_with_one_adventurer_or_two():
    for second, field in (("A", "A5"), ("1", "C1")):
        table = Scenario("princess", "A 1", "B").move("A", "A2")
        assert table.decision.seat == RED
        assert table.move(second, field).decision.seat == BLUE


def test_a_move_goes_any_distance_straight_east_or_straight_south():
    assert Scenario("princess", "H8 A").reach("H8") == ["I8", "J8", "K8", "H9", "H10"]


def test_from_a_start_an_adventurer_enters_along_his_own_row_or_column():
    assert Scenario("princess", "2").reach("2") == [f"{column}2" for column in "ABCDEFGHIJK"]
    assert Scenario("princess", "C").reach("C") == [f"C{row}" for row in range(1, 11)]


def test_a_move_passes_adventurers_and_tiles_but_does_not_end_on_an_adventurer():
    table = Scenario("princess", "G10 I10", "H10", tiles="J10")

    assert table.reach("G10") == ["J10", "K10"]
    assert table.play("move:G10:K10").state.tiles == ("J10",)


def test_a_move_may_end_on_a_creature_but_not_pass_it():
    assert Scenario("princess", "G8", creatures={"H8": 8, "G9": 10}).reach("G8") == ["H8", "G9"]


@pytest.mark.parametrize("adventure", ["uprising", "king"])
def test_the_sprite_can_be_neither_passed_nor_landed_on(adventure):
    assert Scenario(adventure, "H1", sprite="J1", creatures={"H5": 8}).reach("H1") == ["I1", "H2", "H3", "H4", "H5"]


def test_until_he_has_moved_another_adventurer_can_be_picked_but_not_for_ever():
    table = Scenario("princess", "A B", "C")
    for _ in range(6):
        table.play("pick:A", "pick:B")

    assert table.offered("pick") == []
    assert table.play("move:B:B1").state.moves_left == 1


def test_ending_on_a_sword_or_a_herb_takes_it_in_secret():
    table = Scenario("princess", "1", "2", tiles="A1 C1", luck={"swords": SWORD[3], "herbs": HERB[4]})

    table.move("1", "A1").move("1", "C1")

    assert (table.red.swords, table.red.herbs) == ((SWORD[3],), (HERB[4],))
    own, other = table.view(RED).players[RED], table.view(BLUE).players[RED]
    assert [tile.strength for tile in own.swords + own.herbs] == [3, 4]
    assert (other.swords, other.herbs, other.sword_count, other.herb_count) == (None, None, 1, 1)


def test_companions_follow_their_adventurer():
    table = Scenario("princess", "3 A", "B", tiles="C3").move("3", "C3").move("3", "C5")

    assert (table.places(), table.state.adventurer("3").companions) == (["C5", "A"], 1)


def test_what_appears_under_an_adventurer_is_taken_at_once():
    table = Scenario("princess", "A", "C1 C3", cards="C1 C3")

    assert len(table.state.players[BLUE].swords) == table.state.adventurer("1C3").companions == 1
    assert table.state.tiles == ()


def test_a_creature_that_appears_under_an_adventurer_is_fought_at_once_even_out_of_turn():
    table = Scenario(
        "princess", "A", "E4", players=[player(), player([3])], cards="E4", luck={"creatures": CREATURE[8]}
    )

    assert (table.decision.seat, table.state.active, table.state.turned) == (BLUE, RED, ("E4",))
    assert table.offered("sword") == [SWORD[3]]


@pytest.mark.parametrize(("sprite", "gold", "left"), [(None, "D8", ["E5"]), ("J1", "D8", ["A7", "C8"])])
def test_the_sprite_swims_either_way_to_new_gold_and_removes_whom_it_passes(sprite, gold, left):
    table = Scenario("princess", "A", "A7+2 C8 E5", sprite=sprite, cards=f"{gold} A1")

    assert (table.state.sprite, table.places(BLUE), table.view(None).gold) == (gold, left, [gold])


def test_an_adventurer_on_the_field_gets_the_gold_before_the_sprite_takes_him():
    table = Scenario("princess", "A", "B7", cards="B7 A1")

    assert (table.state.players[BLUE].gold, table.places(BLUE)) == (1, [])


def fight(strength, figure="E3", dice="", **held):
    table = Scenario(
        "princess", f"{figure} A", "B", players=[player(**held)], creatures={"E4": strength}, luck={"dice": dice}
    )
    return table.move("E3", "E4")


def test_strength_is_one_with_companions_and_a_die_and_a_bonus_for_each_sword_and_a_tie_wins():
    table = fight(14, "E3+2", "4 3", swords=[1, 3]).play(f"sword:{SWORD[1]}", f"sword:{SWORD[3]}")

    assert (table.state.fight.total, table.state.fight.won) == (1 + 2 + 4 + 1 + 3 + 3, True)
    assert (table.red.defeated, table.red.swords, table.state.creatures) == ((CREATURE[14],), (), ())
    assert table.places() == ["E4", "A"]


def test_up_to_three_swords_are_committed_before_the_roll():
    table = fight(16, swords=[0, 0, 0, 0]).play(*[f"sword:{SWORD[0]}"] * 3)

    assert (len(table.state.fight.dice), len(table.red.swords)) == (3, 1)


def test_after_the_roll_herbs_add_their_strength_and_each_gold_adds_one_or_rerolls_a_die():
    table = fight(10, dice="1 5", swords=[0], herbs=[3, 4], gold=2).play(f"sword:{SWORD[0]}")

    totals = [table.play(move).state.fight.total for move in ("reroll:1", "gold", f"herb:{HERB[3]}")]

    assert (totals, table.state.fight.won) == ([6, 7, 10], True)
    assert (table.red.gold, table.red.herbs) == (0, (HERB[4],))


def test_a_loss_removes_the_adventurer_with_his_companions_and_spends_what_was_used():
    table = fight(16, "E3+3", swords=[1, 2], herbs=[2, 3]).play(
        f"sword:{SWORD[1]}", "ready", f"herb:{HERB[2]}", "yield"
    )

    assert (table.places(), table.state.creature_on("E4")) == (["A"], CREATURE[16])
    assert (table.red.swords, table.red.herbs) == ((SWORD[2],), (HERB[3],))


def test_a_fight_is_offered_with_its_exact_odds():
    table = Scenario("princess", "E3", players=[player([2], [2], gold=1)], creatures={"E4": 10}).play("pick:E3")

    # 1 + 2 + 2 + 1 leaves 4 to the die.
    assert table.label("move:E3:E4").detail == "Strength 10 · 50% to win with all you have"


def test_a_whole_round_of_passes_with_no_terrain_card_left_ends_the_game():
    table = Scenario("princess", "A", "B", "C", deck=("J1", "K10"), cards="J1").play("pass", "pass").move("2C", "C1")

    assert table.play("pass", "pass", "pass").state.ending is None
    assert table.play("pass").winners == ()


def test_passes_end_nothing_while_terrain_cards_are_left():
    assert Scenario("princess", "A", "B").play(*["pass"] * 6).state.ending is None


def test_an_option_is_refused():
    with pytest.raises(IllegalSetup, match="no options"):
        RULESET.begin(Setup("king", 2, {"giant": 50}), PACK)
