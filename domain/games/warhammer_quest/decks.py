"""Decks whose order, and even whose make-up, is settled only as cards are drawn."""

from collections import Counter
from math import gcd, lcm

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.bags import Bag, minus, plus
from domain.kernel.chance import Odds


class Lot(Struct, frozen=True, gc=False):
    """Open cards: `count` of `cards` are in the deck, and nobody has seen which."""

    cards: Bag
    count: int


class Deck(Struct, frozen=True, gc=False, omit_defaults=True):
    cards: Bag = ()
    lots: tuple[Lot, ...] = ()
    removed: int = 0
    """How many of all those were taken out again, unseen."""
    added: Bag = ()
    """The cards that were shuffled in after that."""
    discard: Bag = ()

    @property
    def slots(self) -> int:
        return len(self.cards) + sum([lot.count for lot in self.lots])

    @property
    def size(self) -> int:
        return max(self.slots - self.removed, 0) + len(self.added)

    def top_card(self, stream: str, seat: int) -> Odds:
        """The chance of each card, as if the open and the removed cards had been picked when the deck was built."""
        if not self.lots and not self.removed:
            cards = self.cards + self.added
            return Odds(stream, cards, min(len(cards), 1), draw=True, seat=seat)
        slots = self.slots
        present, scale = slots - self.removed, lcm(*[len(lot.cards) for lot in self.lots])
        weights: dict[str, int] = Counter()
        for card in self.added:
            weights[card] += max(slots, 1) * scale
        if present > 0:
            for card in self.cards:
                weights[card] += present * scale
            for lot in self.lots:
                share = present * lot.count * scale // len(lot.cards)
                for card in lot.cards:
                    weights[card] += share
        unit = gcd(*weights.values())
        reduced = tuple([weight // unit for weight in weights.values()])
        return Odds(stream, tuple(weights), min(len(weights), 1), draw=True, seat=seat, weights=reduced)

    def without(self, card: str) -> "Deck":
        """The deck once this card has been drawn."""
        if card in self.added:
            return replace(self, added=minus(self.added, card))
        if card in self.cards:
            return replace(self, cards=minus(self.cards, card))
        lots, owed = [], 1
        for lot in self.lots:
            if card in lot.cards:
                rest = minus(lot.cards, card)
                lot, owed = Lot(rest, min(lot.count - owed, len(rest))), 0
            if lot.count and lot.cards:
                lots.append(lot)
        return replace(self, lots=tuple(lots))

    def ruling_out(self, *cards: str) -> "Deck":
        """The deck once a copy of each of these cards is known not to be among its open ones."""
        left = ((minus(lot.cards, *cards), lot.count) for lot in self.lots)
        return replace(self, lots=tuple([Lot(rest, min(n, len(rest))) for rest, n in left if n and rest]))

    def shuffled_with(self, *cards: str) -> "Deck":
        if self.removed:
            return replace(self, added=plus(self.added, *cards))
        return replace(self, cards=plus(self.cards, *cards))

    def discarding(self, *cards: str) -> "Deck":
        return replace(self, discard=plus(self.discard, *cards))

    def copies(self, card: str) -> int:
        """How many copies of a card the deck and its discard pile may hold."""
        unseen = max([lot.cards.count(card) for lot in self.lots], default=0)
        return (self.cards + self.added + self.discard).count(card) + unseen
