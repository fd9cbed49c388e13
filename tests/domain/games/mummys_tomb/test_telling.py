"""What a player is told in the pyramid, word for word, and which moves warn of their danger."""

import pytest
from msgspec.structs import replace

from domain.games.mummys_tomb.content.schema import Attribute
from domain.games.mummys_tomb.rules.mummy import Command
from domain.games.mummys_tomb.state import Hold
from domain.kernel.telling.beats import Weight
from domain.kernel.telling.moves import Listener, sentences
from tests.domain.games.mummys_tomb.table import FAIL, PACK, PASS, TOMB, Scenario, explorer, facing

KEY = "key-of-osiris"


def wren(space="1g7", *hand, **fields):
    return replace(explorer(space, *hand, **fields), character="lady-wren")


def meeting(*cards, **fields):
    return facing(*cards, rivals=[wren()], **fields)


def listener(table, seat):
    return Listener(TOMB, ["Player"] * len(table.state.explorers), seat, seat)


def beats(table, seat=0, by=0):
    """Of the table's last move."""
    seen, _ = listener(table, seat).see(PACK, table.before, table.now.events, by, "")
    return listener(table, seat).beats(seen)


def texts(table, seat=0, by=0):
    return [beat.text for beat in beats(table, seat, by)]


def risk(table, move):
    return table.now.decisions[0].label(table.state, PACK, move).risk


def test_a_failed_hazard_is_one_beat_with_its_roll_and_its_cost():
    table = meeting("mantrap", "lantern", dice=[9])
    beat = beats(table)[0]

    assert beat.text == (
        "You fail the Fortune test of Mantrap (rolled 9, needed 6 or less). "
        "You lose a life (3 left), and miss out on Lantern."
    )
    assert (beat.weight, beat.touches) == (Weight.NOTABLE, (0, 1))
    assert [(one.kind, one.faces, one.text) for one in beat.motions] == [("dice", ("9",), ""), ("harm", (), "−1 ♥")]
    assert texts(table, 1)[0].startswith("Dr Quill fails the Fortune test of Mantrap")


def test_a_failure_that_costs_nothing_says_so():
    table = meeting("falling-slab", dice=[PASS, FAIL, PASS])

    assert texts(table)[0] == "You fail 1 of the 3 tests of Falling Slab. No harm comes of it."


@pytest.mark.parametrize(
    ("move", "dice", "text"),
    [
        ("attack", [8, 4], "You attack Otto and win, 14 to 9."),
        ("attack", [2, 7], "You attack Otto and lose, 8 to 12. You lose a life (3 left)."),
        ("attack", [3, 4], "You attack Otto and tie, 9 to 9. You are captured until a test of Cunning is passed."),
        ("trick", [9, 2], "You trick Otto, 15 to 5. You keep it as a decoy against a later danger."),
        ("retreat", [3, 4], "You outrun Otto, 9 to 9. You go back a space."),
    ],
)
def test_a_contest_gives_both_totals_and_what_came_of_it(move, dice, text):
    assert texts(meeting("otto").play(move, dice=dice))[0] == text


def test_a_death_outranks_the_roll_that_caused_it():
    roll, death, *_ = beats(meeting("otto", lives=1).play("attack", dice=[2, 7]))

    assert (roll.text, roll.weight) == ("You attack Otto and lose, 8 to 12.", Weight.NOTABLE)
    assert (death.text, death.weight) == ("Otto takes your last life. You die, and are out.", Weight.DECISIVE)


def test_the_last_death_is_told_as_the_ending():
    table = Scenario(explorer("1c3", lives=1), mummy="1c2").round(dice=[11])

    assert texts(table) == [
        "The Mummy catches you.",
        "The Mummy takes your last life. You die, and the tomb keeps its Elixir.",
    ]


def test_the_trials_name_what_failed_and_a_win_ends_the_game():
    table = Scenario(explorer("chamber"), wren()).turn()

    assert texts(table.play("trials", dice=[PASS, FAIL, PASS]))[0] == (
        "You fail the trial of Fortune, and must try all three again."
    )
    last = beats(table.turn().play("trials", dice=[PASS] * 3), 1)[-1]
    assert last.text == "Dr Quill passes all three trials, takes the Elixir of Life and wins."
    assert (last.weight, last.touches) == (Weight.DECISIVE, (0, 1))


def test_a_captive_is_told_each_try():
    table = Scenario(explorer("1c3", hold=Hold("horus", Attribute.CUNNING, True)), wren()).turn(dice=[FAIL])

    assert texts(table)[0] == "You fail to get free of Horus (rolled 7, needed 6 or less)."


def test_a_bid_is_told_to_nobody_else_until_all_are_opened():
    table = Scenario(explorer("1c3"), wren()).round().play("bid:2", seat=0)

    assert (texts(table), texts(table, 1), texts(table, None)) == (["You seal a bid of 2 leaves."], [], [])
    table.play("bid:5", seat=1)
    assert texts(table, by=1) == ["Lady Wren wins the Mummy with a bid of 5 leaves. You spent 2 leaves."]


def test_the_mummy_is_told_with_its_master_and_what_it_takes():
    table = Scenario(explorer("1c3", discoveries=(KEY,)), wren(), mummy="1c2").run(Command(1)).play(f"rob:0:{KEY}")

    assert texts(table, by=1) == ["Lady Wren sets the Mummy on you. You lose Key of Osiris."]


def test_a_rival_learns_only_how_many_cards_a_swap_drew():
    hand = ("north", "south", "east", "west")
    table = Scenario(explorer("1c3", "otto", *hand), wren("1g7", "stairs", *hand)).turn().play("swap", "discard:otto")

    assert (texts(table), texts(table, 1)) == (["You get 2 leaves for Otto."], [])
    table.play("done", cards=[KEY])
    assert texts(table) == ["You swap, and draw Key of Osiris."]
    assert [(one.text, one.pieces, one.motions) for one in beats(table, 1)] == [
        ("Dr Quill swaps, and draws 1 new card.", (), ())
    ]


def test_a_push_walks_the_pawn_and_names_who_gave_it():
    table = Scenario(explorer("1c3", "east"), wren("1g7", "north")).turn().play("move:east:1d3", "move:north:1d2")
    beat = beats(table, by=1)[0]

    assert (beat.text, beat.touches) == ("Lady Wren pushes you north to D2.", (0, 1))
    assert (beat.motions[0].piece, beat.motions[0].path) == ("pawn-0", ("space:1d3", "space:1d2"))


def test_alone_a_card_that_cannot_be_followed_says_why_and_what_it_pays():
    table = Scenario(explorer("1a1")).turn().play("explore", cards=["north"], dice=[1])

    assert texts(table) == ["You turn up North, which leads nowhere from here and pays 1 leaf."]


@pytest.mark.parametrize(
    ("own", "aim"),
    [
        (explorer("1c3"), "To win the Elixir, climb to level 3 and get a Key there."),
        (explorer("1c3", KEY), "To win the Elixir, play your Key on a blue space of level 3."),
        (explorer("3d3"), "To win the Elixir, draw a Key to play on a blue space."),
        (explorer("3d3", KEY), "To win the Elixir, step on a blue space and play your Key."),
        (explorer("2c3", discoveries=(KEY,)), "You have a Key. To win the Elixir, reach a blue Key space."),
        (explorer("3c3", discoveries=(KEY,)), "You have a Key. To win the Elixir, climb up."),
        (explorer("chamber"), "To win the Elixir, pass all three ★ trials at once (12%)."),
    ],
)
def test_the_aim_is_the_next_thing_to_do(own, aim):
    table = Scenario(own, wren(), round=91)
    told = TOMB.teller.aim(TOMB.known_to(table.state, 0), PACK, listener(table, 0).voice(PACK))

    assert (told.text, told.time_left) == (aim, "10 rounds left")


def test_the_standing_puts_the_leader_first():
    table = Scenario(explorer("1c3"), wren("3c3", lives=1, discoveries=(KEY,)), round=9)

    assert sentences(TOMB.teller.standing(table.state, PACK, listener(table, 0).voice(PACK))) == (
        "It is round 9 of 100. Lady Wren is on level 3 with 1 life and the Key. You are on level 1 with 4 lives."
    )


def test_only_a_tactic_that_can_take_the_last_life_has_a_risk():
    table = meeting("otto", lives=1)

    assert risk(table, "attack") == "38% to die, which puts you out of the game."
    assert (risk(table, "trick"), risk(meeting("otto", lives=2), "attack")) == (None, None)


def test_a_tactic_that_cannot_succeed_has_a_risk():
    table = meeting("keeper-of-khonsu", strength=1, cunning=1, speed=1, will=1)

    assert risk(table, "weigh") == "This cannot succeed: 100% to lose 2 lives."


@pytest.mark.parametrize(
    ("card", "lives", "odds"),
    [("mantrap", 1, "50%"), ("false-sarcophagus", 1, "17%"), ("fools-fall", 1, "50%"), ("falling-slab", 2, "12%")],
)
def test_the_risk_of_a_hazard_counts_its_falls_and_its_table(card, lives, odds):
    assert risk(meeting(card, lives=lives, decoys=("otto",)), "face").startswith(f"{odds} to die")


def test_a_hazard_that_cannot_kill_has_no_risk():
    assert risk(meeting("fools-fall", lives=2, decoys=("otto",)), "face") is None


def test_two_cards_that_reach_one_space_each_say_which_is_spent():
    table = Scenario(explorer("1b1", "west", "crossways"), explorer("1g7")).turn()
    labels = [table.now.decisions[0].label(table.state, PACK, f"move:{card}:1a1") for card in ("west", "crossways")]

    assert [label.text for label in labels] == [
        "Go west to A1 on level 1, using West",
        "Go west to A1 on level 1, using Crossways",
    ]
