"""Every outcome of every hazard. A Lantern lies behind each, to show whether the encounter goes on."""

import pytest

from domain.games.mummys_tomb.content.schema import Attribute
from domain.games.mummys_tomb.state import Hold
from tests.domain.games.mummys_tomb.table import FAIL, PACK, PASS, explorer, facing

BOTH, OLD, NEW, NEITHER = ("lantern", "map"), ("map",), ("lantern",), ()
"""What is held afterwards, of the Map that was held before and the Lantern that was played."""


def failing(failures, tests):
    return [FAIL] * failures + [PASS] * (tests - failures)


OUTCOMES = {
    # The hazard, its dice: lives lost, changes to attributes, turns to miss, discoveries.
    "fools-fall, passed": ([PASS], 0, {}, 0, BOTH),
    "fools-fall, failed on level 2": ([FAIL], 1, {}, 0, OLD),
    "sealed-portal, passed": ([PASS], 0, {}, 0, BOTH),
    "sealed-portal, failed": ([FAIL], 0, {}, 0, OLD),
    "poison-dart, passed": ([PASS], 0, {}, 0, BOTH),
    "poison-dart, failed": ([FAIL], 0, {"speed": -1, "dexterity": -1, "strength": -1}, 0, BOTH),
    "falling-slab, 0 failures": (failing(0, 3), 0, {"fortune": 1}, 0, BOTH),
    "falling-slab, 1 failure": (failing(1, 3), 0, {}, 0, BOTH),
    "falling-slab, 2 failures": (failing(2, 3), 1, {}, 0, OLD),
    "falling-slab, 3 failures": (failing(3, 3), 2, {"dexterity": -1}, 0, NEITHER),
    "false-sarcophagus, passed": ([PASS], 0, {}, 0, BOTH),
    **{f"false-sarcophagus, {face}": ([FAIL, face], 0, {}, 1, OLD) for face in (1, 4)},
    **{f"false-sarcophagus, {face}": ([FAIL, face], 1, {}, 0, OLD) for face in (9, 11)},
    "false-sarcophagus, 12 twice and then 2": ([FAIL, 12, 12, 2], 2, {}, 1, OLD),
    "puzzle-lock, both passed": ([PASS, PASS], 0, {"fortune": 1}, 0, BOTH),
    "puzzle-lock, Egyptology failed": ([FAIL, PASS], 0, {"speed": -1, "cunning": -1, "strength": -1}, 0, OLD),
    "puzzle-lock, Dexterity failed": ([PASS, FAIL], 0, {}, 1, OLD),
    "puzzle-lock, both failed": ([FAIL, FAIL], 1, {}, 0, NEITHER),
    "sands-of-time, passed": ([PASS], 0, {}, 0, BOTH),
    "wrath-of-sutekh, 1 failure": (failing(1, 7), 0, {"fortune": 1, "will": 1, "egyptology": 1}, 0, BOTH),
    "wrath-of-sutekh, 2 failures": (failing(2, 7), 0, {"egyptology": 1}, 0, BOTH),
    "wrath-of-sutekh, 3 failures": (failing(3, 7), 0, {"will": -1, "egyptology": 1}, 0, BOTH),
    "wrath-of-sutekh, 4 failures": (failing(4, 7), 0, {"cunning": -1, "will": -1, "egyptology": 1}, 0, BOTH),
    "wrath-of-sutekh, 5 failures": (
        failing(5, 7), 0, {"speed": -1, "strength": -1, "dexterity": -1, "egyptology": 1}, 0, BOTH
    ),
    "wrath-of-sutekh, 6 failures": (failing(6, 7), 1, {"strength": -1, "egyptology": 1}, 0, BOTH),
    "wrath-of-sutekh, 7 failures": (
        failing(7, 7), 2, {"will": -2, "dexterity": -1, "strength": -1, "cunning": -1, "egyptology": 1}, 0, BOTH
    ),
    "mantrap, passed": ([PASS], 0, {}, 0, BOTH),
    "mantrap, failed": ([FAIL], 1, {}, 0, OLD),
    "descending-ceiling, 0 failures": (failing(0, 4), 0, {"egyptology": 1}, 0, BOTH),
    "descending-ceiling, 1 failure": (failing(1, 4), 0, {}, 0, BOTH),
    "descending-ceiling, 3 failures": (failing(3, 4), 1, {}, 0, OLD),
    "descending-ceiling, 4 failures": (failing(4, 4), 2, {}, 0, OLD),
    "deep-pit, passed": ([PASS], 0, {}, 0, BOTH),
    **{f"deep-pit, {face}": ([FAIL, face], 0, {}, n, OLD) for face, n in {1: 1, 5: 1, 6: 2, 8: 2, 9: 3, 11: 3}.items()},
    "deep-pit, 12 and then 6": ([FAIL, 12, 6], 0, {}, 4, OLD),
    "waiting-room, passed": ([PASS], 0, {}, 0, BOTH),
    "evil-of-aapep, passed": ([PASS], 0, {}, 0, BOTH),
    "evil-of-aapep, failed": ([FAIL], 0, {}, 0, NEITHER),
}  # fmt: skip


@pytest.mark.parametrize("case", OUTCOMES)
def test_a_hazard_ends_as_its_rule_says(case):
    dice, lives, changes, misses, discoveries = OUTCOMES[case]

    table = facing(case.partition(",")[0], "lantern", discoveries=("map",), dice=dice)

    assert (4 - table[0].lives, table.changes(), table[0].misses) == (lives, changes, misses)
    assert table[0].discoveries == discoveries
    assert table.asked == [(1, "Act")]


def test_each_of_the_thirteen_hazards_tests_the_attributes_of_its_rule():
    assert {card.id: " ".join(card.tests) for card in PACK.hazards} == {
        "fools-fall": "dexterity",
        "sealed-portal": "dexterity",
        "poison-dart": "fortune",
        "falling-slab": "fortune fortune fortune",
        "false-sarcophagus": "egyptology",
        "puzzle-lock": "egyptology dexterity",
        "sands-of-time": "will",
        "wrath-of-sutekh": "strength cunning speed dexterity fortune will egyptology",
        "mantrap": "fortune",
        "descending-ceiling": "egyptology egyptology egyptology egyptology",
        "deep-pit": "fortune",
        "waiting-room": "will",
        "evil-of-aapep": "will",
    }


@pytest.mark.parametrize(
    ("hazard", "dice"),
    [("false-sarcophagus", [FAIL, 5]), ("false-sarcophagus", [FAIL, 8]), ("descending-ceiling", failing(2, 4))],
)
def test_the_victim_chooses_three_different_attributes_to_lower(hazard, dice):
    table = facing(hazard, "lantern", dice=dice).play("lower:will")
    assert "lower:will" not in table.moves

    table.play("lower:speed", "lower:fortune")

    assert table.changes() == {"will": -1, "speed": -1, "fortune": -1}
    assert (table[0].lives, table[0].discoveries) == (4, ())


def test_passing_all_of_the_wrath_of_sutekh_raises_any_three_attributes_and_egyptology():
    table = facing("wrath-of-sutekh", "lantern", dice=[PASS] * 7).play("raise:will", "raise:speed", "raise:egyptology")

    assert table.changes() == {"will": 1, "speed": 1, "egyptology": 2}
    assert table[0].discoveries == ("lantern",)


def test_attributes_stay_within_1_to_12():
    assert facing("poison-dart", dice=[FAIL], speed=1).score("speed") == 1
    assert facing("falling-slab", dice=[12] * 3, fortune=12).score("fortune") == 12
    assert "lower:will" not in facing("descending-ceiling", dice=failing(2, 4), will=1).moves


@pytest.mark.parametrize(("start", "end", "lives"), [("3d4", "1d4", 2), ("2c2", "1c2", 3), ("1d4", "1d4", 4)])
def test_a_fool_falls_to_the_bottom_level_at_a_life_for_each_level(start, end, lives):
    table = facing("fools-fall", at=start, dice=[FAIL])

    assert (table[0].space, table[0].lives) == (end, lives)


def test_a_fall_onto_somebody_ends_beside_them():
    table = facing("fools-fall", dice=[FAIL], rivals=[explorer("1d4")])

    assert table[0].space in ("1d3", "1d5", "1c4", "1e4")


def test_a_sealed_portal_is_tested_each_turn_and_left_on_the_turn_after_a_pass():
    table = facing("sealed-portal", dice=[FAIL], cunning=12)

    assert table.turn(dice=[FAIL])[0].hold
    assert table.turn(dice=[PASS])[0].hold is None
    assert table.asked == [(1, "Act")]
    assert table.turn().asked == [(0, "Act")]


def test_seeing_through_a_false_sarcophagus_takes_the_discovery_ahead_of_the_creature():
    table = facing("false-sarcophagus", "otto", "lantern", dice=[PASS])

    assert table[0].discoveries == ("lantern",)
    assert table.asked == [(0, "MeetCreature")]


@pytest.mark.parametrize(("hazard", "met"), [("poison-dart", True), ("evil-of-aapep", True), ("mantrap", False)])
def test_a_failed_hazard_discards_the_creature_unless_it_says_otherwise(hazard, met):
    assert (facing(hazard, "otto", dice=[FAIL]).asked == [(0, "MeetCreature")]) == met


def test_the_player_of_a_waiting_room_moves_its_victim_any_way_to_a_free_space():
    table = facing("waiting-room", "lantern", dice=[FAIL], rivals=[explorer("2c4")])
    assert table.asked == [(1, "Shove")]
    assert table.moves == {f"shove:{to}" for to in ("2c3", "2d3", "2e3", "2e4", "2c5", "2d5", "2e5", "1d4", "3d4")}

    table.play("shove:2c3")

    assert (table[0].space, table.changes(), table[0].discoveries) == ("2c3", {"will": -1}, ())


def test_sands_of_time_swaps_places_and_will_and_its_player_faces_the_remaining_encounters():
    table = facing("sands-of-time", "otto", "lantern", dice=[FAIL], rivals=[explorer("1g7", will=9)])
    assert [(table[n].space, table.score("will", n)) for n in (0, 1)] == [("1g7", 9), ("2d4", 6)]
    assert table.asked == [(1, "MeetCreature")]

    table.play("attack", dice=[12, 1])

    assert (table[0].discoveries, table[1].discoveries) == ((), ("lantern",))


def test_the_victim_of_sands_of_time_takes_on_the_running_penalties_of_its_player():
    hold = Hold("otto", Attribute.CUNNING, captured=True)
    rival = explorer("1g7", misses=2, hold=hold, trail=("west", "dead-end"))

    table = facing("sands-of-time", dice=[FAIL], rivals=[rival])

    assert (table[0].misses, table[0].hold, table[0].trail) == (2, hold, ("east", "dead-end"))
    assert (table[1].misses, table[1].hold, table[1].trail) == (0, None, ("west",))


def test_after_sands_of_time_a_retreat_goes_the_way_that_the_victim_came():
    table = facing("sands-of-time", "otto", dice=[FAIL], rivals=[explorer("1g7", trail=("west", "south"))])

    table.play("retreat", dice=[12, 1])

    assert (table[1].space, table[1].trail) == ("2c4", ("west",))


def test_after_sands_of_time_the_left_neighbour_of_the_victim_goes_next():
    table = facing("sands-of-time", dice=[FAIL], rivals=[explorer("1g7"), explorer("1a7")])

    assert table.asked == [(1, "Act")]


def test_whoever_dies_of_a_hazard_suffers_and_finds_no_more():
    table = facing("wrath-of-sutekh", "otto", "lantern", dice=failing(6, 7), lives=1, discoveries=("map",))

    assert (table[0].lives, table[0].space, table[0].discoveries, table.changes()) == (0, None, (), {"strength": -1})
    assert table.asked == [(1, "Act")]
