"""Finding, equipping, using, dropping and picking up items."""

from typing import ClassVar, Self

from msgspec.structs import replace

from domain.games.butkintuch.content.schema import Pack
from domain.games.butkintuch.events.base import Fact, Fortune, gaining, losing, what, who, with_seat
from domain.games.butkintuch.state import UNSEEN, State
from domain.kernel.bags import minus, plus


class ItemFound(Fortune, frozen=True):
    seat: int

    def evolve(self, state: State) -> State:
        state = with_seat(state, self.seat, hand=plus(state.archaeologists[self.seat].hand, *self.outcomes))
        return replace(state, items=minus(state.items, *self.outcomes))

    def sentence(self, state: State, pack: Pack) -> str:
        found = "an item" if self.outcomes == (UNSEEN,) else what(pack, self.outcomes[0])
        return f"{who(state, pack, self.seat)} finds {found}."

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, outcomes=(UNSEEN,))


class NothingFound(Fact, frozen=True):
    def sentence(self, state: State, pack: Pack) -> str:
        return "No items are left, so the room is bare."


class ItemEquipped(Fact, frozen=True):
    reveals: ClassVar = True
    seat: int
    card: str
    replaced: str | None = None

    def evolve(self, state: State) -> State:
        state = gaining(losing(state, self.seat, self.card), self.seat, self.card, equipped=True)
        if self.replaced is None:
            return state
        return gaining(losing(state, self.seat, self.replaced, equipped=True), self.seat, self.replaced)

    def sentence(self, state: State, pack: Pack) -> str:
        instead = f" in place of {what(pack, self.replaced)}" if self.replaced else ""
        return f"{who(state, pack, self.seat)} equips {what(pack, self.card)}{instead}."


class CurseBound(Fact, frozen=True):
    reveals: ClassVar = True
    seat: int
    card: str

    def evolve(self, state: State) -> State:
        return gaining(losing(state, self.seat, self.card), self.seat, self.card, equipped=True)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{what(pack, self.card)} is cursed, and clings to {who(state, pack, self.seat)}."


class ItemUsed(Fact, frozen=True):
    reveals: ClassVar = True
    seat: int
    card: str
    target: int

    def evolve(self, state: State) -> State:
        return replace(losing(state, self.seat, self.card), spent_items=plus(state.spent_items, self.card))

    def sentence(self, state: State, pack: Pack) -> str:
        patient = "" if self.target == self.seat else f" on {who(state, pack, self.target)}"
        return f"{who(state, pack, self.seat)} uses {what(pack, self.card)}{patient}."


class ItemDropped(Fact, frozen=True):
    reveals: ClassVar = True
    seat: int
    card: str
    equipped: bool = False

    def evolve(self, state: State) -> State:
        dropped = tuple(sorted((*state.dropped, (state.archaeologists[self.seat].place, self.card))))
        return replace(losing(state, self.seat, self.card, equipped=self.equipped), dropped=dropped)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} drops {what(pack, self.card)}."


class ItemPickedUp(Fact, frozen=True):
    seat: int
    card: str

    def evolve(self, state: State) -> State:
        dropped = list(state.dropped)
        dropped.remove((state.archaeologists[self.seat].place, self.card))
        return replace(gaining(state, self.seat, self.card), dropped=tuple(dropped))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} picks up {what(pack, self.card)}."
