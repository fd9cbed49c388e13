"""The start of a game, its rounds and turns, and its end."""

from typing import ClassVar

from msgspec.structs import replace

from domain.games.adventure_land.content.schema import Pack
from domain.games.adventure_land.events.base import Fact, names
from domain.games.adventure_land.state import MOVES_A_TURN, Adventurer, Ending, Player, State, Verdict
from domain.kernel.bags import Bag
from domain.kernel.event import Span
from domain.kernel.seats import COLOURS

_VERDICTS = {
    Verdict.PRINCESS_RESCUED: "The princess is rescued",
    Verdict.GIANT_WON: "Nobody can rescue the princess any more, and the giant has won",
    Verdict.GOOD: "The uprising is put down with the last card: a good result",
    Verdict.VERY_GOOD: "The uprising is put down with cards to spare: a very good result",
    Verdict.OUTSTANDING: "The uprising is put down with time in plenty: an outstanding result",
    Verdict.OVERRUN: "The fog creatures have outlasted the adventurers, and everybody loses",
    Verdict.KING_RESCUED: "The king is home in his capital",
    Verdict.KING_LOST: "The king is still a prisoner, and everybody loses",
}


def ending_in_words(ending: Ending) -> str:
    told = f"{_VERDICTS[ending.verdict]}."
    if ending.verdict not in (Verdict.PRINCESS_RESCUED, Verdict.KING_RESCUED):
        return told
    return f"{told} {names(ending.winners)} {'wins' if len(ending.winners) == 1 else 'share the win'}."


class GameBegan(Fact, frozen=True):
    opens: ClassVar = Span.CHAPTER
    adventure: str
    title: str
    seats: int
    starts: tuple[str, ...]
    deck: Bag
    creatures: Bag
    swords: Bag
    herbs: Bag

    def evolve(self, state: State) -> State:
        adventurers = tuple(
            Adventurer(f"{COLOURS[seat].lower()}-{start}", seat, start)
            for seat in range(self.seats)
            for start in self.starts
        )
        players = (Player(),) * self.seats
        return State(
            self.adventure,
            players,
            adventurers,
            self.deck,
            lurking=self.creatures,
            swords=self.swords,
            herbs=self.herbs,
        )

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{self.title}: {names(range(self.seats))} set out with {len(self.starts)} adventurers each."

    def heading(self, state: State, pack: Pack) -> str:
        return self.title


class RoundStarted(Fact, frozen=True):
    opens: ClassVar = Span.ROUND
    number: int

    def evolve(self, state: State) -> State:
        return replace(state, round=self.number)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"Round {self.number}."


class TurnStarted(Fact, frozen=True):
    opens: ClassVar = Span.TURN
    seat: int

    def evolve(self, state: State) -> State:
        trails = tuple([trail for trail in state.trails if trail.seat != self.seat])
        return replace(state, active=self.seat, moves_left=MOVES_A_TURN, idle=state.idle + 1, turned=(), trails=trails)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{COLOURS[self.seat]}’s turn."


class Passed(Fact, frozen=True):
    seat: int

    def evolve(self, state: State) -> State:
        return replace(state, moves_left=0)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{COLOURS[self.seat]} {'passes' if state.moves_left == MOVES_A_TURN else 'makes no second move'}."


class Scored(Fact, frozen=True):
    seat: int
    points: int
    place: int

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{COLOURS[self.seat]} takes place {self.place}, with a score of {self.points}."


class GameEnded(Fact, frozen=True):
    ending: Ending

    def evolve(self, state: State) -> State:
        return replace(state, ending=self.ending, moves_left=0)

    def sentence(self, state: State, pack: Pack) -> str:
        return ending_in_words(self.ending)
