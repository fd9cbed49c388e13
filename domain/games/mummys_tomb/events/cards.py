"""Cards on their way from the deck, through hands and over the table, to the discards."""

from typing import ClassVar, Self

from msgspec.structs import replace

from domain.games.mummys_tomb.content.schema import Kind, Pack
from domain.games.mummys_tomb.events.base import (
    Fact,
    Fortune,
    because,
    discarding,
    names,
    noting,
    off_the_table,
    who,
    with_explorer,
)
from domain.games.mummys_tomb.state import Laid, State
from domain.kernel.bags import Bag, minus, plus
from domain.kernel.words import count


def _gaining(state: State, seat: int, leaves: int) -> State:
    return with_explorer(state, seat, leaves=(state.explorers[seat].leaves or 0) + leaves)


def _out_of_hand(state: State, seat: int, card: str) -> State:
    explorers = list(state.explorers)
    explorers[seat] = replace(explorers[seat], hand=minus(explorers[seat].hand, card))
    return replace(state, explorers=tuple(explorers), roll_open=False)


class CardsDrawn(Fortune, frozen=True):
    seat: int
    amount: int

    def evolve(self, state: State) -> State:
        state = replace(state, deck=minus(state.deck, *self.outcomes))
        return with_explorer(state, self.seat, hand=plus(state.explorers[self.seat].hand, *self.outcomes))

    def sentence(self, state: State, pack: Pack) -> str:
        drawn = names(pack, self.outcomes) if self.outcomes else count(self.amount, "card")
        return f"{who(state, pack, self.seat)} draws {drawn}."

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, outcomes=None)


class CardsTurnedUp(Fortune, frozen=True):
    """In solo play. They count as the hand until they are dealt with."""

    def evolve(self, state: State) -> State:
        cards, alone = self.outcomes, state.explorers[0]
        explorers = (replace(alone, hand=plus(alone.hand, *cards)), *state.explorers[1:])
        if cards and cards[0] in state.deck:
            return replace(state, deck=minus(state.deck, *cards), explorers=explorers)
        return replace(state, encounter_deck=minus(state.encounter_deck, *cards), explorers=explorers)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, 0)} turns up {names(pack, self.outcomes)}."


class DiscardsShuffled(Fact, frozen=True):
    def evolve(self, state: State) -> State:
        deck = plus(state.deck, *state.discards, *(card for one in state.explorers for card in one.face_down))
        explorers = tuple(replace(one, face_down=()) for one in state.explorers)
        return replace(state, deck=deck, discards=(), explorers=explorers)

    def sentence(self, state: State, pack: Pack) -> str:
        return "The discards are shuffled into a new deck."


class DeckRenewed(Fact, frozen=True):
    """In solo play, each deck takes back its own discards."""

    cards: Bag
    encounters: bool

    def evolve(self, state: State) -> State:
        state = replace(state, discards=minus(state.discards, *self.cards))
        return replace(state, encounter_deck=self.cards) if self.encounters else replace(state, deck=self.cards)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"The {'encounter' if self.encounters else 'movement'} cards are shuffled into a new deck."


class CardsAdded(Fact, frozen=True):
    """By a new version of the pack."""

    cards: Bag

    def evolve(self, state: State) -> State:
        return discarding(state, *self.cards)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"The new version of the pack adds {count(len(self.cards), 'card')} to the discards."


class CardSwapped(Fact, frozen=True):
    seat: int
    card: str | None
    leaves: int | None

    def evolve(self, state: State) -> State:
        assert self.card is not None
        state = _gaining(_out_of_hand(state, self.seat, self.card), self.seat, self.leaves or 0)
        return with_explorer(state, self.seat, face_down=plus(state.explorers[self.seat].face_down, self.card))

    def sentence(self, state: State, pack: Pack) -> str:
        if self.card is None:
            return f"{who(state, pack, self.seat)} swaps a card, face down."
        return f"{who(state, pack, self.seat)} swaps {pack.name_of(self.card)} for {count(self.leaves or 0, 'leaf')}."

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, card=None, leaves=None)


class CardCashed(Fact, frozen=True):
    """In solo play, one that cannot be used."""

    card: str
    leaves: int

    def evolve(self, state: State) -> State:
        return discarding(_gaining(_out_of_hand(state, 0, self.card), 0, self.leaves), self.card)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{pack.name_of(self.card)} is of no use here, and pays {count(self.leaves, 'leaf')}."


class MovementPlayed(Fact, frozen=True):
    reveals: ClassVar = True

    seat: int
    card: str
    on: int

    def evolve(self, state: State) -> State:
        state = _out_of_hand(state, self.seat, self.card)
        return with_explorer(state, self.on, trail=(*state.explorers[self.on].trail, self.card))

    def sentence(self, state: State, pack: Pack) -> str:
        target = "" if self.on == self.seat else f" on {who(state, pack, self.on)}"
        return f"{who(state, pack, self.seat)} plays {pack.name_of(self.card)}{target}."


class MapConsulted(Fact, frozen=True):
    seat: int
    card: str

    def evolve(self, state: State) -> State:
        return replace(state, map_tried=True)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} resists with {pack.name_of(self.card)}."


class MovementReturned(Fact, frozen=True):
    seat: int
    card: str
    to: int

    def evolve(self, state: State) -> State:
        state = with_explorer(state, self.seat, trail=state.explorers[self.seat].trail[:-1])
        state = with_explorer(state, self.to, hand=plus(state.explorers[self.to].hand, self.card))
        return noting(state, "sends back", self.card)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{pack.name_of(self.card)} goes back to {who(state, pack, self.to)}’s hand."


class TrailTrimmed(Fact, frozen=True):
    seat: int
    cards: tuple[str, ...]

    def evolve(self, state: State) -> State:
        trail = state.explorers[self.seat].trail[len(self.cards) :]
        return discarding(with_explorer(state, self.seat, trail=trail), *self.cards)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} discards {names(pack, self.cards)} from under the top two cards."


class TopCardDiscarded(Fact, frozen=True):
    seat: int
    card: str
    dead_end: bool = False

    def evolve(self, state: State) -> State:
        return discarding(with_explorer(state, self.seat, trail=state.explorers[self.seat].trail[:-1]), self.card)

    def sentence(self, state: State, pack: Pack) -> str:
        verb = "spends the turn getting out of" if self.dead_end else "discards"
        return f"{who(state, pack, self.seat)} {verb} {pack.name_of(self.card)}."


class Passed(Fact, frozen=True):
    seat: int

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} passes."


class EncounterLaid(Fact, frozen=True):
    reveals: ClassVar = True

    seat: int
    card: str
    kind: Kind

    def evolve(self, state: State) -> State:
        laid = Laid(self.card, self.kind, None if state.solo else self.seat)
        return replace(_out_of_hand(state, self.seat, self.card), encounter=(*state.encounter, laid))

    def sentence(self, state: State, pack: Pack) -> str:
        player, card = who(state, pack, self.seat), pack.name_of(self.card)
        if self.seat == state.facing:
            return f"{player} comes upon {card}."
        return f"{player} plays {card} on {who(state, pack, state.facing)}."


class EncountersDiscarded(Fact, frozen=True):
    cards: tuple[str, ...]

    def evolve(self, state: State) -> State:
        return discarding(off_the_table(state, *self.cards), *self.cards)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{names(pack, self.cards)} {'is' if len(self.cards) == 1 else 'are'} discarded."


class DiscoveryTaken(Fact, frozen=True):
    seat: int
    card: str

    def evolve(self, state: State) -> State:
        state = with_explorer(state, self.seat, discoveries=plus(state.explorers[self.seat].discoveries, self.card))
        return noting(replace(off_the_table(state, self.card), just_found=self.card), "takes", self.card)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} takes {pack.name_of(self.card)}."


class DiscoveriesLost(Fact, frozen=True):
    seat: int
    cards: tuple[str, ...]
    cause: str | None = None

    def evolve(self, state: State) -> State:
        state = with_explorer(state, self.seat, discoveries=minus(state.explorers[self.seat].discoveries, *self.cards))
        for card in self.cards:
            state = noting(state, "loses", card)
        return discarding(state, *self.cards)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} loses {names(pack, self.cards)}{because(pack, self.cause)}"


class DecoyWon(Fact, frozen=True):
    seat: int
    card: str

    def evolve(self, state: State) -> State:
        state = with_explorer(state, self.seat, decoys=plus(state.explorers[self.seat].decoys, self.card))
        return noting(off_the_table(state, self.card), "wins a decoy")

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} takes {pack.name_of(self.card)} along as a decoy."


class DangerAvoided(Fact, frozen=True):
    seat: int
    danger: str
    card: str
    """The decoy or the discovery that is given up."""

    def evolve(self, state: State) -> State:
        explorer = state.explorers[self.seat]
        decoys, discoveries = minus(explorer.decoys, self.card), minus(explorer.discoveries, self.card)
        state = replace(with_explorer(state, self.seat, decoys=decoys, discoveries=discoveries), roll_open=False)
        return discarding(off_the_table(state, self.danger), self.card, self.danger)

    def sentence(self, state: State, pack: Pack) -> str:
        card, danger = pack.name_of(self.card), pack.name_of(self.danger)
        return f"{who(state, pack, self.seat)} gives up {card} to get past {danger}."
