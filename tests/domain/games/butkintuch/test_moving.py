"""Turns, movement, stairs, and the tiles and hazards of new rooms."""

import pytest

from domain.games.butkintuch.events.rooms import HazardMet, TileSetAside
from domain.games.butkintuch.state import Ending
from tests.domain.games.butkintuch.table import ANN, BO, CY, Scenario, cell

OPEN = "S.... ..... ....G"


def test_the_highest_roll_starts_and_turns_go_clockwise():
    table = Scenario(seats=3, first=(2, 5, 3))

    assert [table.asked, *(table.play("end").asked for _ in range(3))] == [BO, CY, ANN, BO]
    assert table.state.round == 2


def test_only_those_who_tie_for_the_highest_roll_again():
    assert Scenario(seats=3, first=(5, 2, 5, 1, 2)).asked == CY


def test_everybody_starts_with_15_health_and_10_sanity():
    shown = Scenario().view(None).archaeologists

    assert [(one.seat, one.health, one.sanity, one.floor, one.has_treasure) for one in shown] == [
        (0, 15, 10, 1, False),
        (1, 15, 10, 1, False),
    ]


def test_one_die_gives_movement_and_a_player_may_stop_short():
    table = Scenario(roll=3)
    assert table.moves("go") == {"1B1", "1C1", "1D1"}

    table.play("go:1C1")
    assert table.moves("go") == {"1B1", "1D1"}

    assert (table.play("end").place(ANN), table.asked) == ("1C1", BO)


def test_the_turn_ends_by_itself_when_the_steps_are_spent_and_nothing_is_in_reach():
    assert Scenario(roll=3).play("go:1D1").asked == BO


def test_movement_follows_hallways_that_meet_from_both_sides_and_never_diagonally():
    table = Scenario("S─│. ─┼.. ...G")

    assert table.moves("go") == {"1B1"}
    assert table.moves("explore") == set()


def test_players_pass_through_and_share_tiles():
    table = Scenario(roll=3).put(BO, at="1B1")

    assert table.moves("go") == {"1B1", "1C1", "1D1"}
    assert table.play("go:1B1", "end").place(ANN) == table.place(BO)


def test_the_two_ends_of_a_stair_are_one_tile():
    assert Scenario(roll=2).put(ANN, at="1E1").moves("go") == {"1C1", "1D1", "2A1", "2B1"}
    assert Scenario(roll=2).put(ANN, at="2B1").moves("go") == {"1E1", "2A1", "2C1", "3A1"}


def test_whoever_ends_a_turn_on_the_stairs_stands_on_the_next_floor():
    table = Scenario(roll=5).play("go:2A1")

    assert table.view(BO).archaeologists[ANN].floor == 2


def test_laying_a_tile_ends_the_turn_after_its_item():
    table = Scenario(OPEN, roll=6).explore("1B1:w", "crossing-item", "knife")

    assert (table.place(ANN), table[ANN].hand, table.asked) == ("1B1", ("knife",), BO)


def test_entering_a_new_room_takes_a_step_of_its_own():
    assert Scenario("S──..G", roll=2).moves("explore") == set()
    assert Scenario("S──..G", roll=3).moves("explore") == {"1D1:w"}


def test_a_room_that_has_been_dealt_with_is_empty_from_then_on():
    table = Scenario(OPEN).explore("1B1:w", "crossing-hazard", "bite")
    table.play("go:1B1")

    assert (table[ANN].health, table[BO].health) == (13, 15)
    assert table.moves("explore") >= {"1C1:w"}
    assert sum(isinstance(event, HazardMet) for event in table.events) == 1


def test_a_tile_must_meet_the_hallway_that_leads_to_it():
    assert Scenario(OPEN).explore("1B1:w", "junction-item").moves("lay") == {"esw", "nsw", "new"}


def test_a_tile_may_not_be_laid_so_that_it_cuts_off_the_stairs():
    table = Scenario("#.# S.. #.G").explore("1B2:w", "junction-item")
    assert table.moves("lay") == {"esw", "nsw", "new"}

    table = Scenario("#.# S.. ##G").explore("1B2:w", "junction-item")
    assert table.moves("lay") == {"esw", "new"}


def test_a_tile_that_cannot_lie_at_all_is_set_aside_for_another():
    table = Scenario("S..G").script("tiles", "dead-end-item", "corner-item").explore("1B1:w", "straight-item")

    assert [event.tile for event in table.events if isinstance(event, TileSetAside)] == ["dead-end-item", "corner-item"]
    assert table.view(ANN).floors[0].spaces[1].hallways == "ew"


def test_when_the_tiles_run_out_the_stairs_open_to_all_their_neighbours():
    table = Scenario("S╴G ...").leave_tiles("corner-item")
    assert table.moves("go") == {"1B1"}

    table.explore("1A2:n", "corner-item")

    assert table.result is None
    assert table.moves("go") >= {"1B1", "2A1"}
    assert table.moves("explore") == set()


def test_if_no_way_can_be_made_everybody_loses():
    table = Scenario("S...G .####").leave_tiles(*["crossing-item"] * 3)
    assert table.play("end").result is None

    table.explore("1A2:n", "crossing-item")

    assert (table.result.winners, table.state.ending) == ((), Ending.NO_WAY)


def test_the_last_tile_may_be_set_aside_and_leave_its_drawer_in_the_doorway():
    table = Scenario("S─.G").leave_tiles("dead-end-item").explore("1C1:w", "dead-end-item")

    assert (table.place(ANN), table.state.ending) == ("1B1", Ending.NO_WAY)


@pytest.mark.parametrize(("roll", "health"), [(3, 10), (4, 15)])
def test_some_hazards_are_settled_by_a_roll(roll, health):
    table = Scenario(OPEN).script("hazard-die", roll).explore("1B1:w", "crossing-hazard", "pit")

    assert table[ANN].health == health


def test_a_hazard_can_cost_sanity():
    assert Scenario(OPEN).explore("1B1:w", "crossing-hazard", "ghost")[ANN].sanity == 7


def test_a_cave_in_covers_an_unexplored_neighbour_but_never_the_last_way():
    table = Scenario("#.## S..G #.##").explore("1B2:w", "crossing-hazard", "rockfall")
    assert table.moves("cave") == {"1B1", "1B3"}

    table.play("cave:1B1")

    assert cell("1B1") in table.state.layout.caved_in
    assert table.moves("explore") == {"1C2:w", "1B3:n"}


def test_hazards_are_shuffled_again_but_items_are_not():
    table = Scenario(OPEN)
    table.set(hazards=(), spent_hazards=table.state.hazards).spend(*table.state.items)

    table.explore("1B1:w", "crossing-hazard", "bite").explore("1A2:n", "crossing-item")

    assert (table[ANN].health, table[BO].hand, table.asked) == (13, (), ANN)
