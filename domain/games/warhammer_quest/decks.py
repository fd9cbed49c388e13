"""Decks whose order, and even whose make-up, is settled only as cards are drawn."""

from collections import Counter
from math import gcd, lcm

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.bags import Bag, minus, plus, plus_one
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
        slots = len(self.cards)
        for lot in self.lots:
            slots += lot.count
        return slots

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
            cards = [*self.cards]
            cards.remove(card)
            return Deck(tuple(cards), self.lots, self.removed, self.added, self.discard)
        lots, owed = [], 1
        for lot in self.lots:
            if card in lot.cards:
                cards = [*lot.cards]
                cards.remove(card)
                count, owed = lot.count - owed, 0
                lot = Lot(tuple(cards), count if count < len(cards) else len(cards))
            if lot.count and lot.cards:
                lots.append(lot)
        return Deck(self.cards, tuple(lots), self.removed, self.added, self.discard)

    def ruling_out(self, *cards: str) -> "Deck":
        """The deck once a copy of each of these cards is known not to be among its open ones."""
        if not self.lots:
            return self
        left = ((minus(lot.cards, *cards), lot.count) for lot in self.lots)
        return replace(self, lots=tuple([Lot(rest, min(n, len(rest))) for rest, n in left if n and rest]))

    def shuffled_with(self, *cards: str) -> "Deck":
        if self.removed:
            return replace(self, added=plus(self.added, *cards))
        return replace(self, cards=plus(self.cards, *cards))

    def discarding(self, *cards: str) -> "Deck":
        discard = plus_one(self.discard, cards[0]) if len(cards) == 1 else plus(self.discard, *cards)
        return Deck(self.cards, self.lots, self.removed, self.added, discard)

    def copies(self, card: str) -> int:
        """How many copies of a card the deck and its discard pile may hold."""
        unseen = max([lot.cards.count(card) for lot in self.lots], default=0)
        return (self.cards + self.added + self.discard).count(card) + unseen
