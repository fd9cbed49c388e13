"""What `domain.kernel.bags` had in release 0.2."""

from domain.kernel.bags import Bag, plus


def plus_one(bag: Bag, card: str) -> Bag:
    return plus(bag, card)
