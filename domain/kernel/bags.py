"""Decks, hands and piles as unordered bags, so that no state holds an order to leak."""

from domain.kernel.chance import Odds

Bag = tuple[str, ...]
"""Card ids in sorted order, one for each copy."""


def plus(bag: Bag, *cards: str) -> Bag:
    return tuple(sorted(bag + cards)) if bag or len(cards) > 1 else cards


def minus(bag: Bag, *cards: str) -> Bag:
    """The bag without one copy of each of these cards that it holds."""
    left = [*bag]
    for card in cards:
        if card in left:
            left.remove(card)
    return tuple(left)


def draw_from(stream: str, bag: Bag, seat: int, count: int = 1) -> Odds:
    """A draw of `count` cards, or of all that are left."""
    return Odds(stream, bag, min(count, len(bag)), draw=True, seat=seat)
