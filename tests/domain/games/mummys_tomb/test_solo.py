"""Solo play."""

import pytest

from domain.kernel.ruleset import Setup
from tests.domain.games.mummys_tomb.table import FAIL, PACK, PASS, TOMB, Scenario, explorer

STILL = 9
"""The next round's roll for the Mummy."""


def test_there_are_two_decks_no_hand_and_a_mummy_on_the_nearest_pharaohs_head():
    table = Scenario().run(TOMB.begin(Setup("solo", 1, {"characters": ["dr-quill"]}), PACK), dice=[STILL])

    assert set(table.state.deck) == set(PACK.movement)
    assert set(table.state.encounter_deck) == set(PACK.cards) - set(PACK.movement)
    assert (table[0].space, table[0].hand, table.moves) == ("1a1", (), {"explore"})
    assert table.state.mummy in ("1d1", "1a4")


@pytest.mark.parametrize(("face", "space"), [(1, "1d1"), (9, "1d1"), (10, "1c1"), (12, "1c1")])
def test_the_mummy_steps_closer_on_10_to_12(face, space):
    assert Scenario(explorer("1a1"), mummy="1d1").round(dice=[face]).state.mummy == space


def test_the_mummy_takes_a_life_leaves_and_comes_back_on_the_nearest_head():
    table = Scenario(explorer("1b1"), mummy="1c1").round(dice=[10])
    assert (table[0].lives, table.state.mummy) == (3, None)

    assert table.round(dice=[10]).state.mummy == "1d1"


def test_a_usable_movement_card_must_be_used():
    assert Scenario(explorer("1a1")).turn().play("explore", cards=["north-or-east"]).moves == {"move:north-or-east:1b1"}


def test_an_unusable_movement_card_pays_its_leaves():
    table = Scenario(explorer("1d1")).turn().play("explore", cards=["stairs"], dice=[STILL])

    assert (table[0].space, table[0].leaves, table.state.discards) == ("1d1", 6 + 2, ("stairs",))


def test_a_dead_end_costs_the_next_turn():
    table = Scenario(explorer("1d4")).turn().play("explore", cards=["dead-end"], dice=[STILL, STILL])

    assert (table.state.round, table[0].leaves, table.state.discards) == (3, 6, ("dead-end",))


def entering(start, end, *cards, dice=(), **fields):
    table = Scenario(explorer(start), **fields).turn().play("explore", cards=["east"])
    return table.play(f"move:east:{end}", cards=cards, dice=dice)


def test_as_many_encounters_are_drawn_as_the_space_shows_and_the_second_of_a_kind_pays_its_leaves():
    table = entering("1c4", "1d4", "otto", "thoth", "mantrap", dice=[PASS])

    assert (table[0].leaves, table.now.decisions[0].step.card) == (6 + 3, "otto")


def test_a_key_is_taken_on_a_key_space_and_pays_its_leaves_anywhere_else():
    below = entering("1b2", "1c2", "key-of-osiris", "map", dice=[STILL])[0]
    above = entering("3d3", "3e3", "key-of-osiris", "map", "lantern", dice=[STILL])

    assert (below.discoveries, below.leaves) == (("map",), 6 + 4)
    assert (above[0].discoveries, above.moves) == (("key-of-osiris",), {"climb", "explore"})


def test_with_no_rival_sands_of_time_does_nothing_and_a_waiting_room_moves_by_lot():
    assert entering("1b2", "1c2", "sands-of-time", "map", dice=[FAIL, STILL])[0].discoveries == ("map",)
    assert entering("1b1", "1c1", "waiting-room", "1d2", dice=[FAIL, STILL])[0].space == "1d2"


def test_each_deck_is_renewed_from_its_own_discards():
    table = Scenario(explorer("1b2"), deck=(), encounter_deck=("map",)).turn().play("explore", cards=["east"])
    assert set(table.state.deck) <= set(PACK.movement)

    table.play("move:east:1c2", cards=["map", "otto"])

    assert [laid.card for laid in table.state.encounter] == ["map", "otto"]
    assert (table.state.discards, set(table.state.encounter_deck) & set(PACK.movement)) == ((), set())
