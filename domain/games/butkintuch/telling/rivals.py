"""The beats between two seats: attacks, forced curses, offers and their answers."""

from domain.games.butkintuch.content.wording import item_gist
from domain.games.butkintuch.events import harm, items, trades
from domain.games.butkintuch.rules.base import seat_piece
from domain.games.butkintuch.state import UNSEEN, Terms
from domain.games.butkintuch.telling.cards import described
from domain.games.butkintuch.telling.causes import Cause, pawn_piece, toll_of
from domain.kernel.telling.beats import Beat, Feat, Motion, Weight
from domain.kernel.words import listed


def attack_beat(cause: Cause, attack: harm.Attacked) -> Beat:
    move, toll = cause.move, toll_of(cause)
    attacker, victim = move.who(attack.seat), move.who(attack.target)
    back = " back" if attack.target in cause.before.archaeologists[attack.seat].attackers else ""
    means = f" with {move.pack.name_of(attack.weapon)}" if attack.weapon else ""
    text = f"{attacker.does('hit')} {victim}{back} for {attack.damage}{means}"
    if toll.fate:
        text += f". {victim} {toll.fate[0]}.{toll.sequel}"
    else:
        text += f": {cause.after.archaeologists[attack.target].health} health left."
    feat = Feat(attack.seat, f"{'killed' if toll.fate else 'attacked'} {victim}")
    seats = attack.seat, attack.target
    return Beat(text, max(toll.weight, Weight.NOTABLE), seats, tuple(map(pawn_piece, seats)), toll.motions, feat)


def force_beat(cause: Cause, force: harm.CurseForced) -> Beat:
    move, seats = cause.move, (force.seat, force.target)
    curse, victim = move.pack.item[force.card], move.who(force.target)
    text = f"{move.who(force.seat).does('force')} the cursed {curse.name} on {victim}: {item_gist(curse)}."
    shown, feat = Motion("harm", pawn_piece(force.target), "Cursed"), Feat(force.seat, f"cursed {victim}")
    return Beat(text, Weight.NOTABLE, seats, tuple(map(pawn_piece, seats)), (shown,), feat)


def offer_beat(cause: Cause, offer: trades.TradeOffered) -> Beat:
    trader, partner = cause.move.who(offer.seat), cause.move.who(offer.partner)
    if offer.terms is Terms.REQUEST:
        text = f"{trader.does('ask')} {partner} for a card."
    else:
        terms = "as a gift" if offer.terms is Terms.GIFT else "in a swap"
        text = f"{trader.does('offer')} {partner} {_name(cause, offer.card)} {terms}."
    return _between(cause, text, offer.seat, offer.partner)


def hold_out_beat(cause: Cause, held: trades.CardHeldOut) -> Beat:
    offer, trader = cause.before.turn.offer, cause.move.who(held.trader)
    is_shown = trader.is_reader and held.card != UNSEEN
    card = described(cause.move.pack, held.card) if is_shown else _name(cause, held.card)
    price = "in return" if offer and offer.card else "for nothing"
    text = f"{cause.move.who(held.seat).does('offer')} {trader} {card} {price}."
    return _between(cause, text, held.seat, held.trader)


def refusal_beat(cause: Cause, refusal: trades.TradeRefused) -> Beat:
    turn, one = cause.before.turn, cause.move.who(refusal.seat)
    assert turn.offer is not None
    offer = turn.offer
    seat = turn.seat if refusal.seat == offer.partner else offer.partner
    other, card = cause.move.who(seat), offer.returned or offer.card
    if card is None:
        text = f"{one.does('refuse')} to give {other} a card."
    else:
        named = "" if card == UNSEEN else f" of {_name(cause, card)}"
        what = "offer" if offer.terms is Terms.SWAP and named else "swap" if offer.terms is Terms.SWAP else "gift"
        text = f"{one.does('refuse')} {other.whose} {what}{named}. No cards change hands."
    return _between(cause, text, refusal.seat, seat)


def trade_beat(cause: Cause, agreed: trades.TradeAgreed) -> Beat:
    move, handed = cause.move, cause.every(trades.CardHandedOver)
    # Told from the reader's side, where they are one of the two.
    first, *second = sorted(handed, key=lambda one: one.seat != move.voice.reader)
    giver, taker, card = move.who(first.seat), move.who(first.taker), _name(cause, first.card)
    if not second:
        text = f"{taker.does('accept')} {card} from {giver}."
    elif first.card == second[0].card == UNSEEN:
        text = f"{giver} and {taker} swap cards."
    else:
        text = f"{giver.does('swap')} {card} for {_name(cause, second[0].card)} with {taker}."
    if cursed := [str(move.who(curse.seat)) for curse in cause.every(items.CurseBound)]:
        text += f" A curse now clings to {listed(cursed)}."
    motions = tuple(Motion("gain", pawn_piece(one.taker), "+1 card") for one in handed)
    other = first.taker if agreed.seat == first.seat else first.seat
    return _between(cause, text, agreed.seat, other, motions, Feat(agreed.seat, f"traded with {move.who(other)}"))


def _name(cause: Cause, card: str | None) -> str:
    return "a card" if card is None or card == UNSEEN else cause.move.pack.name_of(card)


def _between(
    cause: Cause, text: str, seat: int, other: int, motions: tuple[Motion, ...] = (), feat: Feat | None = None
) -> Beat:
    """A step of a trade matters to the two traders alone."""
    weight = Weight.NOTABLE if cause.move.voice.reader in (None, seat, other) else Weight.ROUTINE
    return Beat(text, weight, (seat, other), (seat_piece(seat), seat_piece(other)), motions, feat)
