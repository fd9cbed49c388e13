"""What befalls an explorer: moves, rolls, wounds and delays."""

from enum import StrEnum

from msgspec.structs import replace

from domain.games.mummys_tomb.content.pyramid import space_name
from domain.games.mummys_tomb.content.schema import PLACE, Attribute, Pack
from domain.games.mummys_tomb.content.wording import named, signed
from domain.games.mummys_tomb.events.base import (
    Fact,
    Fortune,
    because,
    discarding,
    noting,
    off_the_table,
    rolling,
    who,
    with_explorer,
)
from domain.games.mummys_tomb.reckoning import Tactic
from domain.games.mummys_tomb.state import Die, Explorer, Hold, Roll, State
from domain.kernel.bags import plus
from domain.kernel.dice import pips
from domain.kernel.words import count, listed


class Gait(StrEnum):
    """How an explorer comes to a space, as a sentence has it."""

    WALK = "goes"
    SENT = "is sent"
    RETREAT = "retreats"
    FALL = "falls"
    CLIMB = "climbs"


class Moved(Fact, frozen=True):
    seat: int
    space: str
    gait: Gait

    def evolve(self, state: State) -> State:
        state = replace(state, way_back=state.explorers[self.seat].space)
        return noting(with_explorer(state, self.seat, space=self.space), f"{self.gait} to {space_name(self.space)}")

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} {self.gait} to {space_name(self.space)}."


class SpaceDrawn(Fortune, frozen=True):
    def sentence(self, state: State, pack: Pack) -> str:
        return f"The lot falls on {space_name(self.outcomes[0])}."


class TestsRolled(Fortune, frozen=True):
    seat: int
    tests: tuple[Attribute, ...]
    scores: tuple[int, ...]
    card: str | None = None
    """None for the trials of the chamber."""

    @property
    def dice(self) -> tuple[Die, ...]:
        return tuple(map(Die, pips(self.outcomes), self.tests, self.scores))

    @property
    def failed(self) -> tuple[Attribute, ...]:
        rolled = zip(self.tests, pips(self.outcomes), self.scores, strict=True)
        return tuple(test for test, face, score in rolled if face > score)

    def evolve(self, state: State) -> State:
        failures, tests = len(self.failed), len(self.tests)
        verdict = "passes" if not failures else "fails" if tests == 1 else f"fails {failures} of {tests}"
        return noting(rolling(state, Roll(self.seat, "test" if self.card else "trials", self.card, self.dice)), verdict)

    def sentence(self, state: State, pack: Pack) -> str:
        rolls = (
            f"{'passes' if face <= score else 'fails'} {named([test])} ({face} against {score})"
            for test, face, score in zip(self.tests, pips(self.outcomes), self.scores, strict=True)
        )
        where = pack.name_of(self.card) if self.card else "The trials of Osiris"
        return f"{where}: {who(state, pack, self.seat)} {listed(rolls)}."


_TRIES = {
    Tactic.ATTACK: "attacks",
    Tactic.TRICK: "tries to trick",
    Tactic.RETREAT: "runs from",
    Tactic.WEIGH: "is weighed by",
}


class ContestRolled(Fortune, frozen=True):
    seat: int
    card: str
    tactic: Tactic
    scores: tuple[int, int]
    """The explorer's and the creature's, like the dice."""

    @property
    def totals(self) -> tuple[int, int]:
        return int(self.outcomes[0]) + self.scores[0], int(self.outcomes[1]) + self.scores[1]

    def evolve(self, state: State) -> State:
        (own, rival), (ours, theirs) = pips(self.outcomes), self.totals
        dice = Die(own, score=self.scores[0]), Die(rival, score=self.scores[1], rival=True)
        verdict = "ties" if ours == theirs else f"{'wins' if ours > theirs else 'loses'} by {abs(ours - theirs)}"
        return noting(rolling(state, Roll(self.seat, self.tactic.value, self.card, dice)), verdict)

    def sentence(self, state: State, pack: Pack) -> str:
        sums = (f"{self.outcomes[side]} + {self.scores[side]} = {self.totals[side]}" for side in (0, 1))
        deed = f"{who(state, pack, self.seat)} {_TRIES[self.tactic]} {pack.name_of(self.card)}"
        return f"{deed}: {' against '.join(sums)}."


class DieRolled(Fortune, frozen=True):
    seat: int
    card: str

    def evolve(self, state: State) -> State:
        return rolling(state, Roll(self.seat, "roll", self.card, (Die(int(self.outcomes[0])),)))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} rolls {self.outcomes[0]} for {pack.name_of(self.card)}."


class AttributeChanged(Fact, frozen=True):
    seat: int
    attribute: Attribute
    amount: int
    cause: str

    def evolve(self, state: State) -> State:
        scores = list(state.explorers[self.seat].scores)
        scores[PLACE[self.attribute]] += self.amount
        state = with_explorer(state, self.seat, scores=tuple(scores))
        return noting(state, f"{signed(self.amount)} {named([self.attribute])}")

    def sentence(self, state: State, pack: Pack) -> str:
        change = f"{'gains' if self.amount > 0 else 'loses'} {abs(self.amount)} {named([self.attribute])}"
        return f"{who(state, pack, self.seat)} {change}{because(pack, self.cause)}"


class LivesLost(Fact, frozen=True):
    seat: int
    amount: int
    cause: str | None = None
    """None for the Mummy."""

    def evolve(self, state: State) -> State:
        state = with_explorer(state, self.seat, lives=state.explorers[self.seat].lives - self.amount)
        return noting(state, f"loses {count(self.amount, 'life')}")

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} loses {count(self.amount, 'life')}{because(pack, self.cause)}"


class Healed(Fact, frozen=True):
    seat: int
    leaves: int

    def evolve(self, state: State) -> State:
        explorer = state.explorers[self.seat]
        return with_explorer(state, self.seat, lives=explorer.lives + 1, leaves=(explorer.leaves or 0) - self.leaves)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} brews {count(self.leaves, 'leaf')}, and regains a life."


class Died(Fact, frozen=True):
    seat: int

    def evolve(self, state: State) -> State:
        dead = state.explorers[self.seat]
        state = discarding(
            state, *dead.trail, *dead.discoveries, *dead.decoys, *([dead.hold.card] if dead.hold else [])
        )
        left = Explorer(dead.character, scores=dead.scores, face_down=plus(dead.face_down, *dead.hand))
        explorers = (*state.explorers[: self.seat], left, *state.explorers[self.seat + 1 :])
        return noting(replace(state, explorers=explorers), "dies")

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} dies in the tomb."


class Delayed(Fact, frozen=True):
    seat: int
    turns: int
    cause: str

    def evolve(self, state: State) -> State:
        state = with_explorer(state, self.seat, misses=state.explorers[self.seat].misses + self.turns)
        return noting(state, f"misses {count(self.turns, 'turn')}")

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} will miss {count(self.turns, 'turn')}{because(pack, self.cause)}"


class TurnMissed(Fact, frozen=True):
    seat: int

    def evolve(self, state: State) -> State:
        return with_explorer(state, self.seat, misses=state.explorers[self.seat].misses - 1)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} misses this turn."


class Held(Fact, frozen=True):
    seat: int
    hold: Hold

    def evolve(self, state: State) -> State:
        state = with_explorer(off_the_table(state, self.hold.card), self.seat, hold=self.hold)
        return noting(state, "is captured" if self.hold.captured else "is held up")

    def sentence(self, state: State, pack: Pack) -> str:
        fate = f"is {'captured' if self.hold.captured else 'held up'} by {pack.name_of(self.hold.card)}"
        return f"{who(state, pack, self.seat)} {fate}, and must pass a test of {named([self.hold.test])}."


class Freed(Fact, frozen=True):
    seat: int
    card: str

    def evolve(self, state: State) -> State:
        return noting(discarding(with_explorer(state, self.seat, hold=None), self.card), "gets free")

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} gets free of {pack.name_of(self.card)}."


class PlacesTraded(Fact, frozen=True):
    seat: int
    other: int
    dead_end: bool
    """Whether one is on top of the other's trail, and so changes hands."""

    def evolve(self, state: State) -> State:
        one, other, will = state.explorers[self.seat], state.explorers[self.other], PLACE[Attribute.WILL]
        ours, theirs = list(one.scores), list(other.scores)
        ours[will], theirs[will] = theirs[will], ours[will]
        kept = len(other.trail) - self.dead_end
        penalties = {"misses": one.misses + other.misses, "hold": other.hold, "trail": one.trail + other.trail[kept:]}
        state = with_explorer(state, self.seat, space=other.space, scores=tuple(ours), **penalties)
        relieved = {"misses": 0, "hold": None, "trail": other.trail[:kept]}
        state = with_explorer(state, self.other, space=one.space, scores=tuple(theirs), **relieved)
        return replace(noting(state, "trades places and Will"), facing=self.other, roll_open=False)

    def sentence(self, state: State, pack: Pack) -> str:
        one, other = who(state, pack, self.seat), who(state, pack, self.other)
        return f"{one} and {other} trade places and Will. {one} takes on any penalties, and {other} faces what is left."
