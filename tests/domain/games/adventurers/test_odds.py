"""The chances that moves are labelled with, against a count of all that can come up."""

from itertools import combinations, product
from statistics import fmean

import pytest

from domain.games.adventurers import odds
from tests.domain.games.adventurers.table import PACK, Scenario, adventurer, boulder_on


def rolls(dice):
    return product(range(1, 7), repeat=dice)


@pytest.mark.parametrize(("missing", "dice"), [(1, 3), (2, 4), (3, 5), (4, 5)])
def test_the_chance_to_open_a_lock(missing, dice):
    counted = fmean(set(range(1, missing + 1)) <= set(roll) for roll in rolls(dice))

    assert odds.lock_opens(missing, dice) == pytest.approx(counted)


def test_the_chance_to_open_a_lock_in_two_rolls():
    assert odds.lock_opens(1, 3, rolls=2) == pytest.approx(1 - (5 / 6) ** 6)


@pytest.mark.parametrize(("left", "right"), [(2, 2), (1, 2), (0, 1)])
def test_the_chance_that_the_walls_meet(left, right):
    counted = fmean(
        cards.count("left") + cards.count("both") >= left and cards.count("right") + cards.count("both") >= right
        for cards in combinations(PACK.wall_deck, 3)
    )

    assert odds.walls_meet(PACK.wall_deck, left, right) == pytest.approx(counted)


@pytest.mark.parametrize(
    ("cards", "swims", "out_of_216"), [(0, False, 150), (3, False, 200), (0, True, 210), (3, True, 215)]
)
def test_the_chance_to_climb_out_with_two_dice(cards, swims, out_of_216):
    assert odds.reaches_bank(2, cards, swims) == pytest.approx(out_of_216 / 216)


def test_a_move_says_what_it_risks():
    table = Scenario(adventurer("e9"), adventurer("f9"), turn=3, planks=2, **boulder_on("c9"))

    assert table.label("move:f9").detail == "25% that it falls"
    assert table.label("stop").detail == "74% to be run over"
    assert table.label("move:e10").detail == "30% to be run over if you stop there"
