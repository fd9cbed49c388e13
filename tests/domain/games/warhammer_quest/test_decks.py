"""A deck that is settled as it is drawn must behave like one that was picked and shuffled beforehand."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product

import pytest

from domain.games.warhammer_quest.decks import Deck, Lot, minus


def deck(cards="", lots=(), removed=0, added=""):
    return Deck(tuple(cards), tuple(Lot(tuple(among), count) for among, count in lots), removed, tuple(added))


def orders_at_a_table(made):
    """Pick each lot's open cards, take some cards out unseen, add others and shuffle, in every possible way."""
    orders = Counter()
    for picks in product(*[combinations(range(len(lot.cards)), lot.count) for lot in made.lots]):
        cards = [*made.cards, *(lot.cards[place] for lot, pick in zip(made.lots, picks, strict=True) for place in pick)]
        for kept in combinations(cards, len(cards) - made.removed):
            orders.update(permutations((*kept, *made.added)))
    return {order: Fraction(ways, orders.total()) for order, ways in orders.items()}


def orders_drawn(left):
    odds = left.top_card("deck", 0)
    if not odds.count:
        return {(): Fraction(1)}
    weights = odds.weights or (1,) * len(odds.faces)
    orders = Counter()
    for card, weight in zip(odds.faces, weights, strict=True):
        assert left.without(card).size == left.size - 1
        for rest, chance in orders_drawn(left.without(card)).items():
            orders[card, *rest] += Fraction(weight, sum(weights)) * chance
    return dict(orders)


@pytest.mark.parametrize(
    "made",
    [
        deck("aab"),
        deck(lots=[("abcd", 2)]),
        deck(lots=[("aaabc", 3)]),
        deck("xx", [("abbc", 2)]),
        deck("x", [("abc", 2), ("pqqr", 1)]),
        deck("abbc", removed=2, added="yz"),
        deck("x", [("abbc", 2)], removed=1, added="z"),
        deck("x", [("abc", 1), ("pq", 1)], removed=2, added="zz"),
        deck("ab", removed=2, added="yz"),
        deck(added="yz"),
        deck(),
    ],
    ids=repr,
)
def test_every_order_of_cards_is_as_likely_as_at_a_table(made):
    assert orders_drawn(made) == orders_at_a_table(made)


def test_two_lots_of_the_same_cards_never_give_one_card_twice():
    assert orders_drawn(deck(lots=[("abcd", 1), ("abcd", 2)])) == orders_at_a_table(deck(lots=[("abcd", 3)]))


def test_a_card_shuffled_in_after_others_were_removed_is_sure_to_come():
    made = deck("abc", removed=1, added="y").shuffled_with("z")

    assert orders_drawn(made) == orders_at_a_table(deck("abc", removed=1, added="yz"))


def test_a_card_that_is_ruled_out_leaves_the_other_open_cards():
    assert deck(lots=[("abc", 2)]).ruling_out("a") == deck(lots=[("bc", 2)])
    assert deck(lots=[("ab", 2)]).ruling_out("a", "b") == deck()


def test_minus_takes_one_copy_for_each_card_named():
    assert minus(("a", "a", "a", "b"), "a", "a", "z") == ("a", "b")
