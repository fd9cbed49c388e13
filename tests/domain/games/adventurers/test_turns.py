"""The set-up, load and actions, replacements, and the end."""

import pytest

from domain.games.adventurers.state import Status
from domain.kernel.chance import SeededLuck
from domain.kernel.engine import Engine
from domain.kernel.errors import IllegalSetup
from domain.kernel.ruleset import Setup
from tests.domain.games.adventurers.table import GAME, PACK, Scenario, adventurer, boulder_on


def test_each_seat_is_dealt_two_adventurers_and_sends_one_to_the_entrance():
    engine = Engine(GAME, PACK, SeededLuck(b"seed"))
    now = engine.start(Setup("temple", 6))
    dealt = [set(decision.options.values()) for decision in now.decisions]
    while not now.position.state.turn:
        now = engine.decide(now.position, now.decisions[0], max(now.decisions[0].options))
    players = now.position.state.players

    assert len(set().union(*dealt)) == 12
    assert [(one.adventurer, *one.reserve) for one in players] == [(max(two), min(two)) for two in dealt]
    assert {one.space for one in players} == {"h2"}


@pytest.mark.parametrize("options", [{"one_look": "yes"}, {"glyphs": True}])
def test_an_option_that_the_game_lacks_is_refused(options):
    with pytest.raises(IllegalSetup, match="one option: `one_look`"):
        GAME.begin(Setup("temple", 2, options), PACK)


@pytest.mark.parametrize(
    ("cards", "load"), [(0, 2), (3, 2), (4, 3), (6, 3), (7, 4), (9, 4), (10, 5), (12, 5), (13, 6), (20, 6)]
)
def test_load_comes_from_the_count_of_cards(cards, load):
    table = Scenario(adventurer("a5", cards))
    if cards > 3:
        table.play("keep")

    assert table.first.load == load


def test_one_roll_serves_all_and_gives_an_action_for_each_die_at_or_above_the_load():
    table = Scenario(adventurer("a5"), adventurer("a5", 4), adventurer("a5", 10), actions="1 2 3 4 5").play(
        "keep", "keep"
    )

    assert [one.actions for one in table.players] == [4, 3, 1]


def test_load_is_fixed_in_phase_one_and_holds_for_the_turn():
    table = Scenario(adventurer("d8", 3)).play("search")
    assert (len(table.first.treasures), table.first.load, table.first.actions) == (4, 2, 4)

    table.end_turn().play("stop" if "stop" in table.moves else "keep")
    assert table.first.load == 3


def test_treasure_is_dropped_before_the_roll_to_lower_the_load():
    table = Scenario(
        adventurer("a5", ["golden-idol", "clay-whistle", "shell-beads", "painted-jar"]), actions="2 2 2 1 1"
    )
    assert table.state.action_dice == ()

    table.play("drop:clay-whistle")

    assert (table.first.load, table.first.actions) == (2, 3)
    assert {held.card for held in table.first.treasures} == {"golden-idol", "shell-beads", "painted-jar"}


def test_the_dicekeeper_acts_first_and_the_dice_pass_to_the_left():
    table, order = Scenario(*[adventurer("a5")] * 3), []
    for _ in range(9):
        order.append(table.asked)
        table.play("stop")

    assert order == [0, 1, 2, 1, 2, 0, 2, 0, 1]


def test_a_move_costs_an_action_and_may_share_a_space():
    table = Scenario(adventurer("a5"), adventurer("a6"), actions="6 6 1 1 1").play("move:a6", "move:a7")

    assert (table.first.space, table.asked) == ("a7", 1)


@pytest.mark.parametrize(
    ("space", "ways"), [("f6", {"f5", "f7"}), ("h7", {"h6", "i6", "g7"}), ("d2", {"c2", "e2"}), ("g3", {"h3", "g4"})]
)
def test_nobody_crosses_a_solid_line_or_moves_diagonally(space, ways):
    assert Scenario(adventurer(space)).aims() == ways


def killed_by_the_boulder(on, *others):
    """Seat 0 stands just ahead of the boulder, which rolls one space."""
    ahead = PACK.track[PACK.track.index(on) + 1]
    return Scenario(adventurer(ahead, 2), *others, **boulder_on(on)).next("boulder-dice", "3").end_turn()


def test_a_replacement_waits_for_an_open_sun_space():
    table = killed_by_the_boulder("f6")

    assert (table.first.status, table.state.turn, table.asked) == (Status.LOST, 2, 1)


@pytest.mark.parametrize(("boulder", "suns"), [("f3", {"e3"}), ("b2", {"e3", "b3"})])
def test_a_replacement_comes_in_on_an_open_sun_space_with_nothing_and_acts_from_the_next_turn(boulder, suns):
    table = killed_by_the_boulder(boulder)
    (second,) = table.first.reserve
    assert (table.aims("enter"), table.state.turn) == (suns, 1)

    table.play("enter:e3")

    assert (table.first.adventurer, table.first.space, table.first.treasures) == (second, "e3", ())
    assert (table.state.turn, table.first.spent) == (2, False)


def test_a_replacement_may_wait_for_a_later_turn():
    table = killed_by_the_boulder("f3").play("wait").end_turn()

    assert (table.state.turn, table.moves) == (2, {"enter:e3", "wait"})


def test_each_player_has_only_one_replacement():
    table = Scenario(adventurer("a5", reserve=()), **boulder_on("a4")).next("boulder-dice", "3").end_turn()

    assert (table.first.status, table.state.turn, table.asked) == (Status.LOST, 2, 1)


def test_a_player_whose_first_adventurer_got_out_sends_no_second():
    table = Scenario(adventurer("j8"), **boulder_on("a4")).play("move:k8").end_turn().end_turn()

    assert (table.first.status, table.state.turn, table.asked) == (Status.ESCAPED, 3, 1)


def test_only_those_who_got_out_score_and_caskets_are_rolled_at_the_end():
    rich = adventurer("b8", ["golden-idol"] * 3)
    table = Scenario(adventurer("j8", ["painted-jar", "sealed-casket", "sealed-casket"]), rich, **boulder_on("i8"))
    table.next("casket-dice", "1 4").play("move:k8")
    assert table.first.caskets == ()

    table.next("boulder-dice", "3").end_turn()

    assert [one.score for one in table.players] == [7, None]
    assert GAME.result(table.state).winners == (0,)


@pytest.mark.parametrize(("cards", "winners"), [(["golden-idol"], (1,)), (["turquoise-mask"], (0, 1)), ([], (0,))])
def test_the_highest_total_wins_and_ties_share_the_win(cards, winners):
    table = Scenario(adventurer("j8", ["painted-jar"] * 2), adventurer("j8", cards)).play("move:k8", "move:k8")

    assert GAME.result(table.state).winners == winners


def test_if_nobody_got_out_nobody_wins():
    last = adventurer("a5", 3, reserve=())
    table = Scenario(last, last, **boulder_on("a4")).next("boulder-dice", "3").end_turn()

    assert (GAME.result(table.state).winners, table.state.turn) == ((), 1)


def test_an_empty_temple_goes_on_while_a_replacement_can_come():
    table = Scenario(adventurer("f5"), adventurer("f5"), turn=3, **boulder_on("f6"))
    table.next("boulder-dice", "3 1 1", "3 3 3 1").end_turn()

    assert (table.state.turn, table.aims("enter")) == (4, {"e3"})
