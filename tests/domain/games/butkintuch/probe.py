"""Where the tomb keeps its secrets: in hands, in the item deck and in offers."""

from msgspec.structs import replace

from domain.kernel.bags import minus
from tests.support.probe import Probe


def shown(one, seat):
    return one.seen[-1 if seat is None else seat]


def hidden(state, seat):
    return {n: minus(one.hand, *shown(one, seat)) for n, one in enumerate(state.archaeologists) if n != seat}


class TombProbe(Probe):
    def secrets(self, state, pack, seat):
        open_cards = {*state.spent_items, *(card for _, card in state.dropped)}
        for n, one in enumerate(state.archaeologists):
            open_cards |= {*one.equipped, *(one.hand if n == seat else shown(one, seat))}
        if seat == state.turn.seat:
            open_cards |= {offer.card for offer in state.turn.refused}
        cards = {card for hand in hidden(state, seat).values() for card in hand} - open_cards
        return [word for card in cards for word in (card, pack.name_of(card))]

    def disguise(self, state, pack, seat, rng):
        hands, party, turn = hidden(state, seat), list(state.archaeologists), state.turn
        pool = sorted([*state.items, *(card for hand in hands.values() for card in hand)])
        rng.shuffle(pool)
        for n, hand in hands.items():
            one, known = party[n], shown(party[n], seat)
            seen = tuple(known if viewer == seat else one.seen[-1] for viewer in range(len(one.seen)))
            party[n] = replace(one, hand=tuple(sorted([*known, *(pool.pop() for _ in hand)])), seen=seen)
        if seat != turn.seat:
            offer = turn.offer
            if offer and seat != offer.partner:
                card = offer.card and rng.choice(party[turn.seat].cards)
                offer = replace(offer, card=card, returned=offer.returned and rng.choice(party[offer.partner].cards))
            turn = replace(turn, offer=offer, refused=())
        return replace(state, archaeologists=tuple(party), items=tuple(sorted(pool)), turn=turn)


PROBE = TombProbe()
