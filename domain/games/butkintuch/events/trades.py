"""Offers and trades, whose cards only the two traders see."""

from typing import ClassVar, Self

from msgspec.structs import replace

from domain.games.butkintuch.content.schema import Pack
from domain.games.butkintuch.events.base import Fact, gaining, losing, what, who, with_seat, with_turn
from domain.games.butkintuch.state import UNSEEN, Offer, State, Terms
from domain.kernel.bags import minus, plus


def _showing(state: State, seat: int, viewer: int, card: str | None) -> State:
    one = state.archaeologists[seat]
    if card is None or card in one.equipped or card in one.seen[viewer]:
        return state
    return with_seat(state, seat, seen=tuple(plus(bag, card) if n == viewer else bag for n, bag in enumerate(one.seen)))


class TradeOffered(Fact, frozen=True):
    reveals: ClassVar = True
    seat: int
    partner: int
    terms: Terms
    card: str | None

    def evolve(self, state: State) -> State:
        state = _showing(state, self.seat, self.partner, self.card)
        return with_turn(state, offer=Offer(self.partner, self.terms, self.card))

    def sentence(self, state: State, pack: Pack) -> str:
        trader, partner = who(state, pack, self.seat), who(state, pack, self.partner)
        if self.terms is Terms.REQUEST:
            return f"{trader} asks {partner} for a card."
        price = "as a gift" if self.terms is Terms.GIFT else "for one of theirs"
        return f"{trader} offers {partner} {what(pack, self.card)} {price}."

    def seen_by(self, seat: int | None) -> Self:
        return self if seat in (self.seat, self.partner) else replace(self, card=self.card and UNSEEN)


class CardHeldOut(Fact, frozen=True):
    reveals: ClassVar = True
    seat: int
    trader: int
    card: str

    def evolve(self, state: State) -> State:
        assert state.turn.offer is not None
        offer = replace(state.turn.offer, returned=self.card)
        return with_turn(_showing(state, self.seat, self.trader, self.card), offer=offer)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} holds out {what(pack, self.card)}."

    def seen_by(self, seat: int | None) -> Self:
        return self if seat in (self.seat, self.trader) else replace(self, card=UNSEEN)


class TradeRefused(Fact, frozen=True):
    seat: int

    def evolve(self, state: State) -> State:
        assert state.turn.offer is not None
        return with_turn(state, offer=None, refused=(*state.turn.refused, replace(state.turn.offer, returned=None)))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} turns the trade down."


class TradeAgreed(Fact, frozen=True):
    seat: int

    def evolve(self, state: State) -> State:
        return with_turn(state, offer=None)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} agrees."


class CardHandedOver(Fact, frozen=True):
    seat: int
    taker: int
    card: str
    equipped: bool = False

    def evolve(self, state: State) -> State:
        if self.equipped:
            return gaining(losing(state, self.seat, self.card, equipped=True), self.taker, self.card)
        giver, taker, card = state.archaeologists[self.seat], state.archaeologists[self.taker], self.card
        # Those who did not see which card went can no longer be sure of any that stayed.
        left = tuple(minus(bag, card) if n == self.taker else () for n, bag in enumerate(giver.seen))
        come = tuple(plus(bag, card) if n == self.seat else bag for n, bag in enumerate(taker.seen))
        state = with_seat(state, self.seat, hand=minus(giver.hand, card), seen=left)
        return with_seat(state, self.taker, hand=plus(taker.hand, card), seen=come)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} hands {who(state, pack, self.taker)} {what(pack, self.card)}."

    def seen_by(self, seat: int | None) -> Self:
        return self if self.equipped or seat in (self.seat, self.taker) else replace(self, card=UNSEEN)
