"""Every outcome of every creature. A Lantern lies behind each, to show who gets the discovery."""

import pytest

from tests.domain.games.mummys_tomb.table import FAIL, PACK, PASS, facing

ROLLED = {"attack": "strength", "trick": "cunning", "retreat": "speed"}


def meet(creature, tactic, margin, **fields):
    """The dice are such that the explorer's total is `margin` above the creature's."""
    card = PACK.creature[creature]
    if tactic == "weigh":
        lead = 7 * 6 - 34
    elif (creature, tactic) == ("thoth", "trick"):
        lead = 6 + 6 - card.cunning - card.will
    else:
        lead = 6 - getattr(card, ROLLED[tactic])
    gap = margin - lead
    return facing(creature, "lantern", **fields).play(tactic, dice=[1 + max(gap, 0), 1 + max(-gap, 0)])


def upshot(table):
    one = table[0]
    marks = {
        "found": "lantern" in one.discoveries,
        "decoy": one.decoys,
        "captured": one.hold and one.hold.captured,
        "stumped": one.hold and not one.hold.captured,
        "fled": one.space == "2c4",
        f"lost {4 - one.lives}": one.lives < 4,
        f"misses {one.misses}": one.misses,
        **{f"{attribute} {change:+}": True for attribute, change in table.changes().items()},
    }
    return ", ".join(mark for mark, holds in marks.items() if holds)


USUAL = {
    ("attack", 1): "found",
    ("attack", 0): "captured",
    ("attack", -1): "found, lost 1",
    ("trick", 4): "found, decoy",
    ("trick", 3): "found",
    ("trick", 1): "found",
    ("trick", 0): "captured",
    ("trick", -1): "captured",
    ("retreat", 1): "fled",
    ("retreat", 0): "fled",
    ("retreat", -1): "captured",
}
RETREATS = {case: end for case, end in USUAL.items() if case[0] == "retreat"}
VENOMOUS = RETREATS | {
    ("attack", 1): "found",
    ("attack", 0): "found, lost 1",
    ("attack", -1): "found, lost 1",
    ("retreat", -1): "lost 1",
}
OUTCOMES = {
    "otto": USUAL,
    "horus": USUAL | {("retreat", margin): "fled, egyptology +1" for margin in (0, 1)},
    "giant-scorpion": VENOMOUS,
    "nest-of-vipers": VENOMOUS,
    "sphinx": RETREATS | {("attack", 1): "found", ("attack", 0): "captured", ("attack", -1): "lost 1"},
    "thoth": RETREATS
    | {("trick", margin): "found" for margin in (1, 4)}
    | {("trick", margin): "lost 1, misses 1" for margin in (0, -1)},
    "keeper-of-khonsu": {("weigh", 1): "found", ("weigh", 0): "lost 2", ("weigh", -1): "lost 2"},
}


@pytest.mark.parametrize(("creature", "tactic", "margin"), [(one, *case) for one in OUTCOMES for case in OUTCOMES[one]])
def test_a_meeting_ends_as_the_creatures_rule_says(creature, tactic, margin):
    table = meet(creature, tactic, margin)

    assert upshot(table) == OUTCOMES[creature][tactic, margin]
    assert table.asked == [(1, "Act")]


@pytest.mark.parametrize(("dice", "lives"), [([1, 1], 3), ([2, 1], 4)])
def test_thoth_pits_his_cunning_and_will_against_the_explorers(dice, lives):
    # 4 + 9 against 7 + 6.
    assert facing("thoth", cunning=4, will=9).play("trick", dice=dice)[0].lives == lives


@pytest.mark.parametrize(("tactic", "attribute"), [("attack", "strength"), ("trick", "cunning"), ("retreat", "speed")])
def test_each_tactic_adds_its_own_attribute(tactic, attribute):
    table = facing("otto", **{attribute: 11}).play(tactic, dice=[1, 1])

    assert table.happened("ContestRolled")[0].totals[0] == 1 + 11


def test_each_of_the_seven_creatures_allows_only_its_own_tactics():
    assert {card.id: facing(card.id).moves for card in PACK.creatures} == {
        "keeper-of-khonsu": {"weigh"},
        "horus": {"attack", "trick", "retreat"},
        "thoth": {"trick", "retreat"},
        "giant-scorpion": {"attack", "retreat"},
        "nest-of-vipers": {"attack", "retreat"},
        "sphinx": {"attack", "riddle", "retreat"},
        "otto": {"attack", "trick", "retreat"},
    }


def test_a_retreat_discards_the_top_movement_card():
    assert meet("otto", "retreat", 0)[0].trail == ("north",)


def test_a_dead_end_bars_a_retreat():
    assert facing("otto", trail=("east", "dead-end")).moves == {"attack", "trick"}


def test_capture_lasts_until_a_cunning_test_is_passed_and_then_the_turn_goes_on():
    table = meet("thoth", "retreat", -1, cunning=3, lives=1, leaves=10)

    assert table.turn(dice=[4]).asked == [(1, "Act")]
    assert table.turn(dice=[3]).asked == [(0, "Act")]
    assert "thoth" in table.state.discards


def test_horus_takes_every_discovery_from_a_captive_who_learns_by_escaping():
    table = meet("horus", "attack", 0, discoveries=("key-of-osiris", "map"))
    assert table[0].discoveries == ()

    assert table.turn(dice=[FAIL]).changes() == {}
    assert table.turn(dice=[PASS]).changes() == {"egyptology": 1}


@pytest.mark.parametrize(("dice", "lives"), [([FAIL, 9], 4), ([FAIL, 10], 3), ([FAIL, 12], 3), ([PASS], 4)])
def test_otto_may_take_a_life_each_time_that_an_escape_fails(dice, lives):
    assert meet("otto", "attack", 0).turn(dice=dice)[0].lives == lives


@pytest.mark.parametrize("delay", [{"trail": ("east", "dead-end")}, {"misses": 1}])
@pytest.mark.parametrize(("face", "lives"), [(9, 4), (10, 3)])
def test_otto_rolls_too_in_a_turn_that_his_captive_loses(delay, face, lives):
    assert meet("otto", "attack", 0, **delay).turn(dice=[face])[0].lives == lives


def test_a_captive_gets_out_of_a_dead_end_before_trying_to_escape():
    table = meet("horus", "attack", 0, trail=("east", "dead-end")).turn()
    assert (table[0].trail, table[0].hold.card) == (("east",), "horus")

    assert table.turn(dice=[PASS]).asked == [(0, "Act")]


def test_a_captive_whom_otto_kills_has_no_turn():
    assert meet("otto", "attack", 0, lives=1).turn(dice=[FAIL, 10]).asked == [(1, "Act")]


def test_a_right_first_answer_to_the_sphinx_earns_the_discovery():
    assert upshot(facing("sphinx", "lantern").play("riddle", dice=[PASS])) == "found"


def test_a_wrong_answer_is_tried_again_each_turn_and_the_move_comes_a_turn_after_the_right_one():
    table = facing("sphinx", "lantern").play("riddle", dice=[FAIL])

    assert upshot(table.turn(dice=[FAIL])) == "stumped"
    assert upshot(table.turn(dice=[PASS])) == ""
    assert table.asked == [(1, "Act")]


def test_a_captive_of_the_sphinx_escapes_by_egyptology():
    table = meet("sphinx", "attack", 0, cunning=12, egyptology=2)

    assert table.turn(dice=[3])[0].hold
    assert table.turn(dice=[2]).asked == [(0, "Act")]


@pytest.mark.parametrize("danger", ["mantrap", "sphinx", "thoth", "keeper-of-khonsu"])
def test_a_decoy_is_discarded_with_a_hazard_or_a_creature_as_if_that_were_beaten(danger):
    table = facing(danger, "lantern", decoys=("otto",)).play("decoy:otto")

    assert upshot(table) == "found"
    assert table.state.discards == tuple(sorted([danger, "otto"]))


def test_each_tactic_shows_its_exact_odds():
    # Strength 6 against 5: of 144 rolls, 78 win, 11 tie and 55 lose.
    assert facing("otto").detail("attack") == "54% to win · 8% to be captured · 38% to lose a life, but get past"
