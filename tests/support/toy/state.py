"""The state of Bazaar, and the events that change it."""

from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.event import Event, Outcome, Span


class Pack(Struct, frozen=True):
    cards: dict[str, int]
    """What each card is worth as a bid."""
    die: tuple[str, ...]
    name: str = "Trinkets"


class Trader(Struct, frozen=True):
    coins: int = 0
    hand: tuple[str | None, ...] = ()
    bid: tuple[str | None, ...] = ()


class Market(Struct, frozen=True):
    rounds: int = 0
    round: int = 0
    traders: tuple[Trader, ...] = ()
    deck: tuple[str | None, ...] = ()
    discards: tuple[str, ...] = ()
    winners: tuple[int, ...] | None = None

    def with_trader(self, seat: int, **changes: object) -> Self:
        traders = list(self.traders)
        traders[seat] = replace(traders[seat], **changes)
        return replace(self, traders=tuple(traders))

    def paying(self, seat: int, coins: int) -> Self:
        return self.with_trader(seat, coins=self.traders[seat].coins + coins)


class Fact(Event[Market, Pack], frozen=True):
    pass


class MarketOpened(Fact, frozen=True):
    seats: int
    rounds: int
    cards: tuple[str, ...]

    def evolve(self, state):
        return Market(self.rounds, traders=(Trader(),) * self.seats, deck=self.cards)

    def sentence(self, state, pack):
        return f"The market opens for {self.rounds} rounds."


class SeasonStarted(Fact, frozen=True):
    opens: ClassVar = Span.CHAPTER
    number: int

    def sentence(self, state, pack):
        return f"Season {self.number}."


class RoundStarted(Fact, frozen=True):
    opens: ClassVar = Span.ROUND
    number: int

    def evolve(self, state):
        return replace(state, round=self.number)

    def sentence(self, state, pack):
        return f"Round {self.number}."


class TurnStarted(Fact, frozen=True):
    opens: ClassVar = Span.TURN
    seat: int

    def sentence(self, state, pack):
        return f"Trader {self.seat}'s turn."


class CardsDrawn(Outcome[Market, Pack], frozen=True):
    seat: int

    def evolve(self, state):
        state = replace(state, deck=tuple(card for card in state.deck if card not in self.outcomes))
        return state.with_trader(self.seat, hand=(*state.traders[self.seat].hand, *self.outcomes))

    def sentence(self, state, pack):
        return f"Trader {self.seat} draws {' and '.join(self.outcomes or ['in secret'])}."

    def seen_by(self, seat):
        return self if seat == self.seat else replace(self, outcomes=None)


class DiscardsShuffled(Fact, frozen=True):
    def evolve(self, state):
        return replace(state, deck=tuple(sorted(state.deck + state.discards)), discards=())

    def sentence(self, state, pack):
        return "The discards go back into the deck."


class DiceRolled(Outcome[Market, Pack], frozen=True):
    seat: int

    def sentence(self, state, pack):
        return f"Trader {self.seat} rolls {' and '.join(self.outcomes)}."


class CoinsEarned(Fact, frozen=True):
    seat: int
    coins: int

    def evolve(self, state):
        return state.paying(self.seat, self.coins)

    def sentence(self, state, pack):
        return f"Trader {self.seat} earns {self.coins}."


class BidSealed(Fact, frozen=True):
    seat: int
    card: str | None

    def evolve(self, state):
        hand = tuple(card for card in state.traders[self.seat].hand if card != self.card)
        return state.with_trader(self.seat, hand=hand, bid=(self.card,))

    def sentence(self, state, pack):
        return f"Trader {self.seat} bids {self.card or 'in secret'}."

    def seen_by(self, seat):
        return self if seat == self.seat else replace(self, card=None)


class BidsOpened(Fact, frozen=True):
    reveals: ClassVar = True
    cards: tuple[str, ...]

    def evolve(self, state):
        traders = tuple(replace(trader, bid=()) for trader in state.traders)
        return replace(state, traders=traders, discards=state.discards + self.cards)

    def sentence(self, state, pack):
        return f"The bids are {', '.join(self.cards)}."


class MarketClosed(Fact, frozen=True):
    winners: tuple[int, ...]

    def evolve(self, state):
        return replace(state, winners=self.winners)

    def sentence(self, state, pack):
        return "The market closes."


EVENTS = (*Fact.__subclasses__(), CardsDrawn, DiceRolled)
