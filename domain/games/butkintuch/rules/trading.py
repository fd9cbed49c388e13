"""A trade: one card or none each way, which changes hands once both have seen it and agreed."""

from collections.abc import Mapping
from typing import ClassVar

from domain.games.butkintuch.content.schema import Kind, Pack
from domain.games.butkintuch.content.wording import item_gist
from domain.games.butkintuch.events import trades
from domain.games.butkintuch.events.base import what, who
from domain.games.butkintuch.rules.base import Ask, Deed, GamePlay, card_piece, seat_piece
from domain.games.butkintuch.rules.items import receive
from domain.games.butkintuch.state import Offer, State, Terms
from domain.kernel.steps import Label
from domain.kernel.words import count

NO_OFFER = "Make no offer"


def offers_to(state: State, seat: int, partner: int) -> list[Offer]:
    cards = dict.fromkeys(state.archaeologists[seat].cards)
    offers = [Offer(partner, Terms.GIFT, card) for card in cards]
    if state.archaeologists[partner].cards:
        offers += [*(Offer(partner, Terms.SWAP, card) for card in cards), Offer(partner, Terms.REQUEST)]
    return [offer for offer in offers if offer not in state.turn.refused]


def offer_of(state: State) -> Offer:
    assert state.turn.offer is not None
    return state.turn.offer


def _gist(pack: Pack, card: str | None) -> str | None:
    if card is None:
        return None
    return f"{'Cursed: ' if pack.item[card].kind is Kind.CURSE else ''}{item_gist(pack.item[card])}"


class Trade(Deed, frozen=True):
    partner: int

    def label(self, state: State, pack: Pack, seat: int) -> Label:
        partner = state.archaeologists[self.partner]
        detail = f"Holds {count(len(partner.cards), 'card')}"
        return Label(f"Trade with {who(state, pack, self.partner)}", seat_piece(self.partner), detail, leads_on=True)

    def do(self, play: GamePlay, seat: int) -> bool:
        play.then(Propose(seat, self.partner))
        return True


class Propose(Ask[Offer | None], frozen=True):
    always_ask: ClassVar = True
    partner: int

    def options(self, state: State, pack: Pack) -> Mapping[str, Offer | None]:
        offers = offers_to(state, self.seat, self.partner)
        return {**{f"{one.terms}:{one.card}" if one.card else str(one.terms): one for one in offers}, "cancel": None}

    def prompt(self, state: State, pack: Pack) -> str:
        return f"What do you offer {who(state, pack, self.partner)}?"

    def label(self, state: State, pack: Pack, option: Offer | None) -> Label:
        if option is None:
            return Label(NO_OFFER)
        if option.card is None:
            return Label("Ask for a card", detail="For nothing in return")
        name, piece = what(pack, option.card), card_piece(state, self.seat, option.card)
        if option.terms is Terms.GIFT:
            return Label(f"Give {name}", piece, "For nothing in return", public="Offer a gift")
        return Label(f"Swap {name}", piece, "You see their card before you agree", public="Offer a swap")

    def choose(self, play: GamePlay, option: Offer | None) -> None:
        if option is not None:
            play.emit(trades.TradeOffered(self.seat, self.partner, option.terms, option.card))
            play.then(Consent(self.partner) if option.terms is Terms.GIFT else HoldOut(self.partner))


class HoldOut(Ask[str | None], frozen=True):
    always_ask: ClassVar = True

    def options(self, state: State, pack: Pack) -> Mapping[str, str | None]:
        cards, offered = state.archaeologists[self.seat].cards, offer_of(state).card
        return {**{f"return:{card}": card for card in cards if card != offered}, "refuse": None}

    def prompt(self, state: State, pack: Pack) -> str:
        trader, card = who(state, pack, state.turn.seat), offer_of(state).card
        if card is None:
            return f"{trader} asks you for a card. Do you part with one?"
        return f"{trader} offers you {what(pack, card)}. What would you give for it?"

    def label(self, state: State, pack: Pack, option: str | None) -> Label:
        if option is None:
            return Label("Refuse", "offer")
        piece = card_piece(state, self.seat, option)
        return Label(f"Offer {what(pack, option)}", piece, _gist(pack, option), public="Hold out a card")

    def choose(self, play: GamePlay, option: str | None) -> None:
        if option is None:
            play.emit(trades.TradeRefused(self.seat))
        else:
            play.emit(trades.CardHeldOut(self.seat, play.state.turn.seat, option))
            play.then(Consent(play.state.turn.seat))


class Consent(Ask[bool], frozen=True):
    """The last word, which belongs to whoever was last shown a card."""

    def cards(self, state: State) -> tuple[str | None, str | None]:
        """What this seat would get, and what it would give."""
        offer = offer_of(state)
        return (offer.card, offer.returned) if self.seat == offer.partner else (offer.returned, offer.card)

    def options(self, state: State, pack: Pack) -> Mapping[str, bool]:
        return {"accept": True, "refuse": False}

    def prompt(self, state: State, pack: Pack) -> str:
        (got, given), partner = self.cards(state), offer_of(state).partner
        other = who(state, pack, state.turn.seat if self.seat == partner else partner)
        return (
            f"{other} offers you {what(pack, got)} {f'for your {what(pack, given)}' if given else 'as a gift'}. Agreed?"
        )

    def label(self, state: State, pack: Pack, option: bool) -> Label:
        return Label("Accept", "offer", _gist(pack, self.cards(state)[0])) if option else Label("Refuse", "offer")

    def choose(self, play: GamePlay, option: bool) -> None:
        if not option:
            play.emit(trades.TradeRefused(self.seat))
            return
        offer, trader = offer_of(play.state), play.state.turn.seat
        play.emit(trades.TradeAgreed(self.seat))
        for giver, taker, card in ((trader, offer.partner, offer.card), (offer.partner, trader, offer.returned)):
            if card is not None:
                play.emit(trades.CardHandedOver(giver, taker, card, card not in play.state.archaeologists[giver].hand))
                receive(play, taker, card)
