"""What a review makes of scripted games."""

import pytest

from domain.kernel.ai.review import Moment, Reviewer, TurningPoint
from domain.kernel.engine import Engine
from domain.kernel.ruleset import Setup
from tests.support.toy.ruleset import BAZAAR

PACK = BAZAAR.starter_pack()


class Script:
    """The deck and the dice, in the order in which they come."""

    def __init__(self, cards, dice):
        self.streams = {"deck": [f"card-{card:02}" for card in cards], "dice": list(dice)}

    def outcomes(self, odds, counter):
        return tuple(self.streams[odds.stream][counter : counter + odds.count])


def reviewed(cards, dice, *moves):
    """One round between two seats. Seat 0 is dealt the first two cards, and a number is a bid."""
    engine, setup = Engine(BAZAAR, PACK, Script(cards, dice)), Setup("short", 2, {"rounds": 1})
    now = engine.start(setup)
    moments = [Moment(now.position, PACK)]
    for move in (f"bid:card-{move:02}" if isinstance(move, int) else move for move in moves):
        seat, now = now.decisions[0].seat, engine.decide(now.position, now.decisions[0], move)
        moments.append(Moment(now.position, PACK, seat, move, bool(now.fates)))
    return Reviewer(BAZAAR, setup, 0, 0, len(moves), moments.__getitem__).review()


def test_a_planted_blunder_is_the_first_turning_point():
    first = reviewed([30, 1, 15, 14], "3333", "roll", "roll", 1, 15).turning_points[0]

    assert (first.at, first.seat, first.better.move, first.luck) == (3, 0, "bid:card-30", 0)
    assert first.choice == -first.better.gain < -0.9
    assert first.after < 0.5 < first.before


def test_a_sound_move_that_lost_to_a_card_unseen_is_no_mistake():
    review = reviewed([28, 1, 29, 2], "3333", "roll", "roll", 28, 29)

    assert review.points[-1].chances == [0, 1]
    assert [point for point in review.turning_points if point.better] == []


def test_the_better_move_is_the_same_whatever_the_other_seat_held():
    def judged(rivals):
        turning_points = reviewed([25, 1, *rivals], "3333", "roll", "roll", 1, rivals[0]).turning_points
        return next((point.choice, point.better) for point in turning_points if point.at == 3)

    assert judged([30, 29]) == judged([3, 2])


@pytest.mark.parametrize(("dice", "at"), [("6611", 1), ("1166", 2)])
def test_a_roll_is_put_down_to_the_dice_and_not_to_the_choice(dice, at):
    turning_points = reviewed([30, 1, 29, 2], dice, "roll", "roll", 30, 29).turning_points

    roll = next(point for point in turning_points if point.at == at)
    assert (roll.side, roll.choice, roll.better) == (at - 1, 0, None)
    assert roll.luck > 0.04


def test_a_blunder_is_explained_by_who_wins_after_each_move():
    why = reviewed([30, 1, 15, 14], "3333", "roll", "roll", 1, 15).turning_points[0].why

    assert "Seat 1 wins" in why[0]
    assert "Seat 2 wins" in why[1]
    assert why[1].startswith("It avoids")


@pytest.mark.parametrize(
    ("choice", "luck", "has_cause"),
    [(0, 0, False), (0, -0.03, False), (0, -0.05, False), (0, 0.2, False), (0, -0.2, True), (-0.03, 0, True)],
)
def test_a_fall_from_80_to_55_has_a_cause_only_in_a_choice_or_in_luck_that_accounts_for_it(choice, luck, has_cause):
    assert TurningPoint(9, 0, "token", 0, 0.8, 0.55, choice, luck, None).has_cause is has_cause
