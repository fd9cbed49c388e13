"""Where Bazaar keeps its secrets."""

from msgspec.structs import replace

from tests.support.probe import Probe


class BazaarProbe(Probe):
    def secrets(self, state, pack, seat):
        return [card for n, trader in enumerate(state.traders) if n != seat for card in trader.hand + trader.bid]

    def disguise(self, state, pack, seat, rng):
        unseen = [*state.deck, *self.secrets(state, pack, seat)]
        rng.shuffle(unseen)
        for number, trader in enumerate(state.traders):
            if number != seat:
                hand, bid = (tuple(unseen.pop() for _ in cards) for cards in (trader.hand, trader.bid))
                state = state.with_trader(number, hand=hand, bid=bid)
        return replace(state, deck=tuple(sorted(unseen)))


PROBE = BazaarProbe()
