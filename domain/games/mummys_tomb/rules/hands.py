"""Drawing up to five cards, and swapping cards for leaves."""

from typing import ClassVar

from domain.games.mummys_tomb.content.schema import HAND, Pack
from domain.games.mummys_tomb.events.base import who
from domain.games.mummys_tomb.events.cards import CardsDrawn, CardSwapped, DiscardsShuffled, Passed
from domain.games.mummys_tomb.rules.base import Ask, DrawCards, GamePlay, Rule, leaves_for
from domain.games.mummys_tomb.state import State
from domain.kernel.bags import draw_from
from domain.kernel.chance import Odds
from domain.kernel.steps import Label
from domain.kernel.words import count

DONE, REST = "done", "swap:rest"


class Refill(Rule, frozen=True):
    seat: int

    def run(self, play: GamePlay) -> None:
        state = play.state
        if len(state.explorers[self.seat].hand) >= HAND:
            return
        if not state.deck and (state.discards or any(one.face_down for one in state.explorers)):
            play.emit(DiscardsShuffled())
        if play.state.deck:
            play.then(DrawUp(self.seat))


class DrawUp(DrawCards, frozen=True):
    seat: int

    def odds(self, state: State, pack: Pack) -> Odds:
        return draw_from("deck", state.deck, self.seat, HAND - len(state.explorers[self.seat].hand))

    def prompt(self, state: State, pack: Pack) -> str:
        return f"Draw {count(self.odds(state, pack).count, 'card')} for {who(state, pack, self.seat)}."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(CardsDrawn(outcomes, self.seat, len(outcomes)))
        if not play.state.deck:
            play.then(Refill(self.seat))


class Swap(Ask[str], frozen=True):
    """One card at a time. The new cards come when the turn ends."""

    always_ask: ClassVar = True

    swapped: int = 0

    def options(self, state: State, pack: Pack) -> dict[str, str]:
        hand = state.explorers[self.seat].hand
        return {f"discard:{card}": card for card in hand} | {move: move for move in (REST, DONE)[len(hand) < 2 :]}

    def prompt(self, state: State, pack: Pack) -> str:
        return f"Which {'other ' * bool(self.swapped)}cards do you swap for leaves and new cards?"

    def label(self, state: State, pack: Pack, option: str) -> Label:
        if option == DONE:
            return Label(f"Draw {count(self.swapped, 'new card')}" if self.swapped else "Keep them all", "deck")
        if option == REST:
            return Label("Swap all the rest" if self.swapped else "Swap them all", "deck")
        leaves = count(leaves_for(state, pack, self.seat, option), "leaf")
        return Label(f"Swap {pack.name_of(option)}", f"card:{option}", leaves, public="Swap a card")

    def choose(self, play: GamePlay, option: str) -> None:
        hand = play.state.explorers[self.seat].hand
        cards = () if option == DONE else hand if option == REST else (option,)
        for card in cards:
            play.emit(CardSwapped(self.seat, card, leaves_for(play.state, play.pack, self.seat, card)))
        if 0 < len(cards) < len(hand):
            play.then(Swap(self.seat, self.swapped + 1))
        elif not cards and not self.swapped:
            play.emit(Passed(self.seat))
