"""Solo play, where cards are turned up from two decks in place of a hand."""

from typing import ClassVar

from domain.games.mummys_tomb.content.schema import Pack
from domain.games.mummys_tomb.events.cards import CardCashed, CardsTurnedUp, DeckRenewed, EncounterLaid, MovementPlayed
from domain.games.mummys_tomb.events.explorers import Gait, Moved
from domain.games.mummys_tomb.reckoning import destinations
from domain.games.mummys_tomb.rules.base import Ask, DrawCards, GamePlay, Rule, leaves_for
from domain.games.mummys_tomb.rules.dangers import trim_trail
from domain.games.mummys_tomb.rules.encounters import Face, may_lay, room_left
from domain.games.mummys_tomb.rules.movement import Stride, stride_label, strides
from domain.games.mummys_tomb.state import State
from domain.kernel.bags import Bag, draw_from
from domain.kernel.chance import Odds
from domain.kernel.steps import Label
from domain.kernel.words import count


def _deck(state: State, encounters: bool) -> Bag:
    return state.encounter_deck if encounters else state.deck


class TurnUp(Rule, frozen=True):
    cards: int
    encounters: bool = False

    def run(self, play: GamePlay) -> None:
        state, pack = play.state, play.pack
        if not _deck(state, self.encounters):
            cards = tuple(card for card in state.discards if (card in pack.movement) != self.encounters)
            if not cards:
                return
            play.emit(DeckRenewed(cards, self.encounters))
        play.then(Reveal(self.cards, self.encounters))


class Reveal(DrawCards, frozen=True):
    cards: int
    encounters: bool

    def odds(self, state: State, pack: Pack) -> Odds:
        return draw_from("encounters" if self.encounters else "deck", _deck(state, self.encounters), 0, self.cards)

    def prompt(self, state: State, pack: Pack) -> str:
        kind = "encounter card" if self.encounters else "movement card"
        return f"Turn up {count(self.odds(state, pack).count, kind)}."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(CardsTurnedUp(outcomes))
        pack = play.pack
        for card in outcomes:
            if card in pack.dead_ends:
                play.emit(MovementPlayed(0, card, 0))
                trim_trail(play, 0)
            elif card in pack.movement and destinations(play.state, pack, 0, card):
                play.then(Follow(0))
            elif may_lay(play.state, pack, 0, card):
                play.emit(EncounterLaid(0, card, pack.cards[card].kind))
            else:
                play.emit(CardCashed(card, leaves_for(play.state, pack, 0, card)))
        if len(outcomes) < self.cards:
            play.then(TurnUp(self.cards - len(outcomes), self.encounters))


class Follow(Ask[Stride], frozen=True):
    always_ask: ClassVar = True
    options_are_open: ClassVar = True

    def options(self, state: State, pack: Pack) -> dict[str, Stride]:
        return strides(state, pack, self.seat, self.seat)

    def prompt(self, state: State, pack: Pack) -> str:
        way = "Which way do you go?" if len(self.options(state, pack)) > 1 else "There is one way to go."
        return f"You have turned up {pack.name_of(state.explorers[self.seat].hand[0])}. {way}"

    def label(self, state: State, pack: Pack, option: Stride) -> Label:
        return stride_label(state, pack, self.seat, option, "Go")

    def choose(self, play: GamePlay, option: Stride) -> None:
        assert option.space
        play.emit(MovementPlayed(self.seat, option.card, self.seat))
        play.emit(Moved(self.seat, option.space, Gait.WALK))
        trim_trail(play, self.seat)
        if number := room_left(play.state, play.pack):
            play.then(TurnUp(number, encounters=True), Face())
