"""The small things that games share."""

from itertools import product

import pytest

from domain.kernel.dice import chance_of_total
from domain.kernel.paths import distances
from domain.kernel.seats import clockwise, leaders
from domain.kernel.words import count, listed, percent


@pytest.mark.parametrize("dice", [1, 2, 3])
def test_the_chance_of_a_total_is_its_share_of_all_throws(dice):
    totals = [sum(throw) for throw in product(range(1, 7), repeat=dice)]

    for least in range(20):
        assert chance_of_total(least, dice) == pytest.approx(sum(total >= least for total in totals) / len(totals))


def test_distances_follow_one_way_paths_as_far_as_they_may():
    ways = {"a": "bc", "b": "d", "c": "d", "d": "e", "e": "", "f": "a"}

    assert distances("a", ways.get) == {"a": 0, "b": 1, "c": 1, "d": 2, "e": 3}
    assert distances("a", ways.get, most=1) == {"a": 0, "b": 1, "c": 1}


def test_seats_go_round_and_share_a_lead():
    assert clockwise(2, 4) == [2, 3, 0, 1]
    assert (leaders({0: 3, 1: 5, 2: 5}), leaders({})) == ((1, 2), ())


def test_counts_lists_and_chances_read_as_english():
    nouns = ["hero die", "enemy", "key", "success", "life", "gold"]

    assert [count(2, noun)[2:] for noun in nouns] == ["hero dice", "enemies", "keys", "successes", "lives", "gold"]
    assert (listed([]), listed("a"), listed("abc", "or")) == ("nothing", "a", "a, b or c")
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
