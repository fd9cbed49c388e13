"""Two moments, and their differences in words."""

import pytest

from tests.support.calls import fork, read


def test_a_difference_has_a_path_both_values_and_words(guest, solo):
    guest.move(solo, "rest")

    assert read(guest, solo, "compare", a="main@0", b="main@1")["changes"] == [
        {"path": "traders.0.coins", "a": 0, "b": 1, "text": "Seat 1, coins: 0 → 1"}
    ]


def test_moments_of_two_branches_are_compared_whatever_the_branches_are_called(guest, solo):
    guest.move(solo, "rest")
    card = guest.look(guest.move(fork(guest, solo, "try@1", 0), "draw"), seat=0)["view"]["traders"][0]["hand"][-1]

    assert [change["text"] for change in read(guest, solo, "compare", a="main", b="try@1@1")["changes"]] == [
        "Deck count: 26 → 25",
        "Seat 1, coins: 1 → 0",
        "Seat 1, hand count: 2 → 3",
        f"Seat 1, hand: with {card}",
    ]
    assert read(guest, solo, "compare", a="main@0", b="try@1@0")["changes"] == []


@pytest.mark.parametrize(
    ("moment", "status"),
    [("main@1", 422), ("main@-1", 422), ("main@x", 422), ("main@", 422), ("", 422), ("a\0", 422), ("other@0", 404)],
)
def test_a_moment_that_is_not_there_is_refused(guest, solo, moment, status):
    read(guest, solo, "compare", status, a="main@0", b=moment)
