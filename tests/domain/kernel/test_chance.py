"""Luck is fair, fixed by its seed, and checked when it is typed in."""

from collections import Counter
from hashlib import blake2b, sha256
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.kernel.chance import Odds, QuickLuck, SeededLuck, chosen_seed, commitment
from domain.kernel.errors import IllegalMove

DIE = tuple("123456")
LUCK = SeededLuck(chosen_seed(7))
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=50)
bags = st.lists(st.sampled_from("abcde"), min_size=1, max_size=12).map(tuple)


def test_a_roll_is_the_keyed_hash_of_its_stream_and_counter():
    seed = sha256(b"questlog seed 7").digest()
    digests = [blake2b(f"dice:{counter}".encode(), key=seed, digest_size=16).digest() for counter in range(3, 23)]

    assert LUCK.outcomes(Odds("dice", DIE, 20), 3) == tuple(DIE[int.from_bytes(d, "big") % 6] for d in digests)


def test_the_commitment_is_the_seeds_sha256():
    assert commitment(b"abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_dice_rolled_one_by_one_fall_as_they_do_together():
    singly = [LUCK.outcomes(Odds("dice", DIE), counter)[0] for counter in range(10)]

    assert tuple(singly) == LUCK.outcomes(Odds("dice", DIE, 10), 0)


def test_each_stream_and_each_seed_has_luck_of_its_own():
    lucks = (LUCK, SeededLuck(chosen_seed(8)))

    assert len({luck.outcomes(Odds(stream, DIE, 20), 0) for luck in lucks for stream in ("red", "blue")}) == 4


@pytest.mark.parametrize("luck", [LUCK, QuickLuck(Random(0))], ids=["seeded", "quick"])
def test_every_face_is_as_likely_as_any_other(luck):
    rolled = Counter(luck.outcomes(Odds("dice", DIE, 6000), 0))

    chi_squared = sum((rolled[face] - 1000) ** 2 / 1000 for face in DIE)
    assert chi_squared < 20.52, "a fair die passes this 999 times in 1,000"


@seeded
@given(bags, st.integers(0, 1000))
def test_drawing_a_whole_bag_gives_each_card_once(bag, counter):
    for luck in (LUCK, QuickLuck(Random(counter))):
        assert sorted(luck.outcomes(Odds("deck", bag, len(bag), draw=True), counter)) == sorted(bag)


@seeded
@given(bags, st.integers(0, 1000))
def test_the_order_in_which_a_bag_is_listed_does_not_matter(bag, counter):
    forwards, backwards = (Odds("deck", cards, draw=True) for cards in (bag, bag[::-1]))

    assert LUCK.outcomes(forwards, counter) == LUCK.outcomes(backwards, counter)


@pytest.mark.parametrize(
    ("odds", "typed", "why"),
    [
        (Odds("dice", DIE, 2), ["1"], "needs 2"),
        (Odds("dice", DIE, 2), ["1", "2", "3"], "needs 2"),
        (Odds("dice", DIE, 2), ["1", "7"], "“7” cannot come up"),
        (Odds("deck", ("a", "a", "b"), 2, draw=True), ["b", "b"], "only 1 of “b”"),
    ],
)
def test_what_cannot_have_come_up_is_refused(odds, typed, why):
    with pytest.raises(IllegalMove, match=why):
        odds.check(typed)


def test_a_card_of_no_weight_is_listed_but_neither_drawn_nor_typed_in():
    odds, luck = Odds("deck", ("a", "b", "c"), draw=True, weights=(1, 0, 1)), SeededLuck(b"seed")

    assert {luck.outcomes(odds, counter) for counter in range(60)} == {("a",), ("c",)}
    with pytest.raises(IllegalMove, match="not in the deck"):
        odds.check(["b"])
