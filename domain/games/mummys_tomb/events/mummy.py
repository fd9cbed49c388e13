"""The bids for the Mummy, and what it does."""

from typing import ClassVar, Self

from msgspec.structs import replace

from domain.games.mummys_tomb.content.pyramid import space_name
from domain.games.mummys_tomb.content.schema import Pack
from domain.games.mummys_tomb.events.base import Fact, Fortune, noting, rolling, who, with_explorer
from domain.games.mummys_tomb.state import Die, Roll, State
from domain.kernel.words import count, listed


class BidSealed(Fact, frozen=True):
    seat: int
    leaves: int | None

    def evolve(self, state: State) -> State:
        return with_explorer(state, self.seat, has_bid=True, bid=self.leaves)

    def sentence(self, state: State, pack: Pack) -> str:
        amount = "" if self.leaves is None else f" of {count(self.leaves, 'leaf')}"
        return f"{who(state, pack, self.seat)} seals a bid{amount}."

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, leaves=None)


class BidsOpened(Fact, frozen=True):
    reveals: ClassVar = True

    bids: tuple[int | None, ...]
    """By seat. The dead make none."""
    winner: int | None

    def evolve(self, state: State) -> State:
        explorers = tuple(
            replace(one, leaves=(one.leaves or 0) - (bid or 0), has_bid=False, bid=None)
            for one, bid in zip(state.explorers, self.bids, strict=True)
        )
        return replace(state, explorers=explorers, bids=self.bids)

    def sentence(self, state: State, pack: Pack) -> str:
        bids = listed(f"{who(state, pack, seat)} {bid}" for seat, bid in enumerate(self.bids) if bid is not None)
        winner = "It is a tie: nobody" if self.winner is None else who(state, pack, self.winner)
        return f"The bids are opened: {bids}. {winner} commands the Mummy."


class MummyRolled(Fortune, frozen=True):
    def evolve(self, state: State) -> State:
        state = replace(state, rolls=tuple(roll for roll in state.rolls if roll.what != "mummy"))
        return rolling(state, Roll(0, "mummy", None, (Die(int(self.outcomes[0])),)))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"The die for the Mummy shows {self.outcomes[0]}."


class MummyMoved(Fact, frozen=True):
    space: str

    def evolve(self, state: State) -> State:
        return noting(replace(state, mummy=self.space), f"the Mummy comes to {space_name(self.space)}")

    def sentence(self, state: State, pack: Pack) -> str:
        return f"The Mummy {'shuffles to' if state.mummy else 'rises at'} {space_name(self.space)}."


class MummyStayed(Fact, frozen=True):
    def sentence(self, state: State, pack: Pack) -> str:
        return "The Mummy stays where it is."


class MummyAttacked(Fact, frozen=True):
    seat: int
    by: int | None = None

    def evolve(self, state: State) -> State:
        return replace(state, mummy=None)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"The Mummy falls upon {who(state, pack, self.seat)}, and then leaves the pyramid."
