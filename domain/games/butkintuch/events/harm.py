"""Attacks, health, sanity and death, and the treasure that changes hands by them."""

from typing import ClassVar

from msgspec.structs import replace

from domain.games.butkintuch.content.schema import Pack
from domain.games.butkintuch.events.base import Fact, gaining, losing, what, who, with_seat, with_turn
from domain.games.butkintuch.layout import place_name
from domain.games.butkintuch.state import State
from domain.kernel.bags import Bag
from domain.kernel.words import listed


def _assailed(state: State, seat: int, target: int) -> State:
    state = with_seat(state, target, attackers=(*state.archaeologists[target].attackers, seat))
    return with_turn(state, steps=0, attacked=True)


class Attacked(Fact, frozen=True):
    seat: int
    target: int
    weapon: str | None
    damage: int

    def evolve(self, state: State) -> State:
        return _assailed(state, self.seat, self.target)

    def sentence(self, state: State, pack: Pack) -> str:
        verb = "strikes back at" if self.target in state.archaeologists[self.seat].attackers else "attacks"
        means = pack.name_of(self.weapon) if self.weapon else "bare hands"
        return f"{who(state, pack, self.seat)} {verb} {who(state, pack, self.target)} with {means}."


class CurseForced(Fact, frozen=True):
    seat: int
    target: int
    card: str

    def evolve(self, state: State) -> State:
        state = gaining(losing(state, self.seat, self.card, equipped=True), self.target, self.card, equipped=True)
        return _assailed(state, self.seat, self.target)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} forces {what(pack, self.card)} on {who(state, pack, self.target)}."


class ConditionChanged(Fact, frozen=True):
    seat: int
    health: int = 0
    sanity: int = 0
    curse: str | None = None

    def evolve(self, state: State) -> State:
        one = state.archaeologists[self.seat]
        return with_seat(state, self.seat, health=one.health + self.health, sanity=one.sanity + self.sanity)

    def sentence(self, state: State, pack: Pack) -> str:
        one = state.archaeologists[self.seat]
        changes = listed(
            f"{'regains' if change > 0 else 'loses'} {abs(change)} {name} (now {before + change})"
            for name, change, before in (("health", self.health, one.health), ("sanity", self.sanity, one.sanity))
            if change
        )
        cause = f"{pack.name_of(self.curse)} stirs: " if self.curse else ""
        return f"{cause}{who(state, pack, self.seat)} {changes}."


class WentInsane(Fact, frozen=True):
    seat: int

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} goes insane, and must attack anybody they meet."


class CameToSenses(Fact, frozen=True):
    seat: int

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} is sane again."


class Died(Fact, frozen=True):
    reveals: ClassVar = True
    seat: int
    cards: Bag

    def evolve(self, state: State) -> State:
        one = state.archaeologists[self.seat]
        state = with_seat(state, self.seat, hand=(), equipped=(), seen=((),) * len(one.seen), attackers=())
        return replace(state, dropped=tuple(sorted((*state.dropped, *((one.place, card) for card in self.cards)))))

    def sentence(self, state: State, pack: Pack) -> str:
        left = f", and leaves {listed(map(pack.name_of, self.cards))}" if self.cards else ""
        place = place_name(state.layout, state.archaeologists[self.seat].place)
        return f"{who(state, pack, self.seat)} dies at {place}{left}."


class TreasureTaken(Fact, frozen=True):
    seat: int

    def evolve(self, state: State) -> State:
        return replace(state, treasure=None, carrier=self.seat)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} takes the treasure."


class TreasureDropped(Fact, frozen=True):
    seat: int
    place: int

    def evolve(self, state: State) -> State:
        return replace(state, treasure=self.place, carrier=None)

    def sentence(self, state: State, pack: Pack) -> str:
        return (
            f"The treasure falls from {who(state, pack, self.seat)}’s hands at {place_name(state.layout, self.place)}."
        )
