"""Each roll and draw is a step of its own, which the seed or a person answers."""

import pytest

from domain.kernel.chance import SeededLuck
from domain.kernel.engine import Engine
from domain.kernel.errors import IllegalMove
from domain.kernel.position import LEAVE_TO_SERVER
from domain.kernel.ruleset import Setup
from tests.support.toy.ruleset import BAZAAR
from tests.support.toy.state import CoinsEarned, DiceRolled

SERVER = Engine(BAZAAR, BAZAAR.starter_pack(), SeededLuck(b"seed"))
TABLE = Engine(BAZAAR, BAZAAR.starter_pack(), SeededLuck(b"seed"), table_dice=True)
DEALT = SERVER.start(Setup("short", 2))


def play(engine, *moves, now=DEALT):
    for move in moves:
        now = engine.decide(now.position, now.decisions[0], move)
    return now


def type_in(now, *outcomes):
    return TABLE.type_in(now.position, now.decisions[0], outcomes)


def test_a_roll_at_the_table_becomes_a_decision_of_the_seat_that_rolls():
    asked = play(TABLE, "rest", "roll")

    (decision,) = asked.decisions
    assert (decision.seat, decision.odds.count, decision.odds.faces) == (1, 2, tuple("123456"))
    assert asked.events == []


def test_the_game_goes_on_from_what_is_typed_in_and_marks_it():
    rolled = type_in(play(TABLE, "roll"), "6", "6")

    assert rolled.events[:2] == [DiceRolled(("6", "6"), 0), CoinsEarned(0, 6)]
    assert [fate.typed for fate in rolled.fates] == [True]


def test_typed_in_cards_leave_the_deck_and_cannot_be_drawn_again():
    first = type_in(TABLE.start(Setup("short", 2)), "card-30", "card-01")

    assert first.position.state.traders[0].hand == ("card-30", "card-01")
    with pytest.raises(IllegalMove, match="“card-30” cannot come up"):
        type_in(first, "card-02", "card-30")


def test_a_roll_may_be_left_to_the_seed():
    left, rolled = play(TABLE, "roll", LEAVE_TO_SERVER), play(SERVER, "roll")

    assert (left.position, left.fates) == (rolled.position, rolled.fates)


def test_a_draw_from_a_real_deck_cannot_be_left_to_the_seed():
    with pytest.raises(IllegalMove, match="not a legal move"):
        play(TABLE, "draw", LEAVE_TO_SERVER)


def test_outcomes_do_not_answer_a_choice():
    with pytest.raises(IllegalMove, match="takes a move"):
        type_in(DEALT, "6", "6")


def test_a_roll_in_between_does_not_shift_the_deck():
    after_a_roll, after_a_rest = (play(SERVER, first, "draw").position.state for first in ("roll", "rest"))

    assert after_a_roll.traders[1].hand == after_a_rest.traders[1].hand
