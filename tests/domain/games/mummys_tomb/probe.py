"""Where Curse of the Mummy's Tomb keeps its secrets: hands, face-down discards, the deck, purses and sealed bids."""

from msgspec.structs import replace

from tests.support.probe import Probe


def _hidden(state, seat):
    rivals = [one for number, one in enumerate(state.explorers) if number != seat]
    return sorted([*state.deck, *(card for one in rivals for card in one.hand + one.face_down)])


class TombProbe(Probe):
    def secrets(self, state, pack, seat):
        hidden = _hidden(state, seat)
        # Just after a shuffle, or a card sent back by the Map, the last to be played are rightly still spoken of.
        if not state.round or not state.discards or state.map_tried:
            return []
        rolled = {card for roll in state.rolls for card in (roll.card, *(one.card for one in roll.upshots))}
        unseen = {card for card in set(hidden) - rolled if hidden.count(card) == pack.cards[card].copies}
        # A compass card's id and name are plain words too.
        words = (word for card in unseen - pack.movement.keys() for word in (f'"{card}"', pack.name_of(card)))
        return [word for word in words if word != "Horus"]

    def disguise(self, state, pack, seat, rng):
        unseen = _hidden(state, seat)
        rng.shuffle(unseen)

        def dealt(cards):
            return tuple(sorted(unseen.pop() for _ in cards))

        def afresh(one):
            leaves = rng.randrange(20)
            bid = rng.randint(0, leaves) if one.has_bid else None
            return replace(one, hand=dealt(one.hand), face_down=dealt(one.face_down), leaves=leaves, bid=bid)

        explorers = tuple(one if number == seat else afresh(one) for number, one in enumerate(state.explorers))
        return replace(state, explorers=explorers, deck=dealt(state.deck))


PROBE = TombProbe()
