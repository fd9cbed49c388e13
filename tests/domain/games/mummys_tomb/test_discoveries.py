"""What each of the nine discoveries does, and the way to the Elixir."""

import pytest

from domain.games.mummys_tomb.content.schema import Attribute
from domain.games.mummys_tomb.reckoning import scores_of
from tests.domain.games.mummys_tomb.table import FAIL, PACK, PASS, TOMB, Scenario, explorer, facing

KEY = "key-of-osiris"
BONUSES = {
    "scarab-ring": {"fortune": 1, "will": 1},
    "archaeologists-kit": {"dexterity": 1, "egyptology": 1},
    "lantern": {"speed": 2},
    "pickaxe": {"strength": 2},
    "disguise": {"cunning": 2},
    **{card: {} for card in (KEY, "map", "hiding-place", "eye-of-horus")},
}


@pytest.mark.parametrize("card", [card.id for card in PACK.discoveries])
def test_a_discovery_gives_its_bonus_by_the_playsheet_and_not_in_the_hand(card):
    assert scores_of(facing(card, at="3e3")[0], PACK) == tuple(6 + BONUSES[card].get(one, 0) for one in Attribute)
    assert scores_of(explorer("1a1", card), PACK) == (6,) * 7


def test_a_bonus_counts_in_tests_and_contests_and_stops_at_12():
    assert facing("mantrap", dice=[7], discoveries=("scarab-ring",))[0].lives == 4
    assert facing("otto", discoveries=("pickaxe",)).play("attack", dice=[1, 3])[0].lives == 4
    assert max(scores_of(explorer("1a1", speed=11, discoveries=("lantern",)), PACK)) == 12


@pytest.mark.parametrize(("card", "danger"), [("hiding-place", "otto"), ("eye-of-horus", "mantrap")])
def test_a_hiding_place_or_the_eye_of_horus_is_discarded_with_the_danger_that_it_avoids(card, danger):
    table = facing(danger, "lantern", discoveries=("eye-of-horus", "hiding-place"))
    assert {move for move in table.moves if move.startswith("use:")} == {f"use:{card}"}

    table.play(f"use:{card}")

    assert table.state.discards == (card, danger)
    assert "lantern" in table[0].discoveries


def test_the_eye_of_horus_may_be_kept_for_later():
    table = facing("mantrap", discoveries=("eye-of-horus",)).play("face", dice=[FAIL])

    assert (table[0].lives, table[0].discoveries) == (3, ("eye-of-horus",))


def test_a_hiding_place_is_no_help_in_the_turn_in_which_it_is_found():
    assert facing("false-sarcophagus", "otto", "hiding-place", dice=[PASS]).moves == {"attack", "trick", "retreat"}


def test_hiding_from_the_sphinx_earns_no_discovery():
    assert facing("sphinx", "lantern", discoveries=("hiding-place",)).play("use:hiding-place")[0].discoveries == ()


def pushed():
    rivals = explorer("1g7", "south"), explorer("1a7", "east")
    return (
        Scenario(explorer("1a1", "east", discoveries=("map",)), *rivals).turn().play("move:east:1b1", "move:south:1b2")
    )


@pytest.mark.parametrize(("face", "space", "hand"), [(1, "1b1", ("south",)), (4, "1b1", ("south",)), (5, "1b2", ())])
def test_the_map_sends_a_movement_card_back_on_1_to_4(face, space, hand):
    table = pushed().play("use:map", dice=[face])

    assert (table[0].space, table[1].hand) == (space, hand)


def test_the_map_is_tried_once_a_turn_against_the_card_of_its_holders_choice():
    assert pushed().play("use:map", dice=[1]).play("move:east:1c1")[0].space == "1c1"
    assert pushed().play("accept", "move:east:1c2").asked == [(0, "ConsultMap")]


def test_the_map_sends_back_a_dead_end_too():
    table = Scenario(explorer("1a1", "east", discoveries=("map",)), explorer("1g7", "dead-end")).turn()

    table.play("move:east:1b1", "halt:dead-end", "use:map", dice=[4])

    assert table[0].trail == ("east",)
    assert table.happened("MovementReturned")[0].to == 1


def arriving(start, end, **fields):
    return (
        Scenario(explorer(start, "east", KEY, **fields), explorer("1g7"))
        .turn()
        .play(f"move:east:{end}", "pass", "pass")
    )


def test_the_key_can_be_played_only_on_a_key_space_of_level_3():
    assert arriving("3d3", "3e3").moves == {"pass", f"play:{KEY}"}
    assert arriving("3c3", "3d3").moves == arriving("2d3", "2e3").moves == {"pass"}


def test_nobody_holds_two_keys():
    assert arriving("3d3", "3e3", discoveries=(KEY,)).moves == {"pass"}
    holder = explorer("1g7", discoveries=(KEY,))
    assert facing("sands-of-time", KEY, at="3e3", dice=[FAIL], rivals=[holder])[1].discoveries == (KEY,)


def test_the_turn_after_the_key_leads_up_and_from_the_turn_after_that_three_tests_in_one_turn_win():
    table = arriving("3d3", "3e3", will=1).play(f"play:{KEY}", "pass", "pass")
    assert (table[0].space, table.asked) == ("3e3", [(1, "Act")])

    table.turn().play("climb")
    assert (table[0].space, table.asked) == ("chamber", [(1, "Act")])

    for dice in ([PASS, PASS, FAIL], [FAIL, PASS, PASS]):
        assert TOMB.result(table.turn().play("trials", dice=dice).state) is None
    assert TOMB.result(table.turn().play("trials", dice=[PASS] * 3).state).winners == (0,)
    assert " ".join(table.happened("TestsRolled")[0].tests) == "cunning fortune egyptology"


@pytest.mark.parametrize(
    ("space", "held", "rival", "mummy", "may"),
    [
        ("3e3", (KEY,), "chamber", None, True),
        ("3e3", (), "1a1", None, False),
        ("3d3", (KEY,), "1a1", None, False),
        ("3e3", (KEY,), "1a1", "chamber", False),
    ],
)
def test_the_climb_takes_a_key_a_key_space_and_a_chamber_without_the_mummy(space, held, rival, mummy, may):
    assert ("climb" in Scenario(explorer(space, discoveries=held), explorer(rival), mummy=mummy).turn().moves) == may
