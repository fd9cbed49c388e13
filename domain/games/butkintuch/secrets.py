"""What each seat knows, and whole states that fit it."""

from random import Random

from msgspec.structs import replace

from domain.games.butkintuch.content.schema import Kind, Pack
from domain.games.butkintuch.state import UNSEEN, WATCHERS, Archaeologist, State
from domain.kernel.bags import minus


def known_to(state: State, seat: int | None) -> State:
    turn, viewer = state.turn, WATCHERS if seat is None else seat
    if seat != turn.seat and (turn.offer or turn.refused):
        offer = turn.offer
        if offer and seat != offer.partner:
            offer = replace(offer, card=offer.card and UNSEEN, returned=offer.returned and UNSEEN)
        turn = replace(turn, offer=offer, refused=())
    party = tuple(one if n == seat else _face_down(one, viewer) for n, one in enumerate(state.archaeologists))
    return replace(state, archaeologists=party, items=(UNSEEN,) * len(state.items), turn=turn)


def _face_down(one: Archaeologist, viewer: int) -> Archaeologist:
    if not one.hand:
        return one
    shown = one.seen[viewer]
    seen = tuple(shown if n == viewer else one.seen[WATCHERS] for n in range(len(one.seen)))
    return replace(one, hand=shown + (UNSEEN,) * (len(one.hand) - len(shown)), seen=seen)


def sample(known: State, pack: Pack, rng: Random) -> State:
    """No curse is dealt to a hand, since it would have shown itself."""
    held = (card for one in known.archaeologists for card in one.cards)
    unseen = minus(pack.decks[1], *held, *known.spent_items, *(card for _, card in known.dropped))
    curses = [card for card in unseen if pack.item[card].kind is Kind.CURSE]
    others = [card for card in unseen if pack.item[card].kind is not Kind.CURSE]
    rng.shuffle(others)
    party = tuple(
        replace(one, hand=tuple(sorted(others.pop() if card == UNSEEN else card for card in one.hand)))
        for one in known.archaeologists
    )
    turn = known.turn
    if offer := turn.offer:
        card = rng.choice(party[turn.seat].cards) if offer.card == UNSEEN else offer.card
        returned = rng.choice(party[offer.partner].cards) if offer.returned == UNSEEN else offer.returned
        turn = replace(turn, offer=replace(offer, card=card, returned=returned))
    return replace(known, archaeologists=party, items=tuple(sorted(curses + others)), turn=turn)
