"""Rounds and turns, and what an explorer may do with a turn."""

from enum import StrEnum
from typing import ClassVar

from domain.games.mummys_tomb.content.pyramid import CHAMBER
from domain.games.mummys_tomb.content.schema import HAND, Attribute, Pack, Power
from domain.games.mummys_tomb.content.wording import named
from domain.games.mummys_tomb.events.cards import TopCardDiscarded
from domain.games.mummys_tomb.events.course import GameEnded, OrderLifted, RoundBegan, TurnBegan
from domain.games.mummys_tomb.events.explorers import Gait, Healed, Moved, TurnMissed
from domain.games.mummys_tomb.reckoning import at_dead_end, chance_to_pass, character_of, held_with, scores_of
from domain.games.mummys_tomb.rules.base import Ask, GamePlay, Rule
from domain.games.mummys_tomb.rules.creatures import Struggle, languish
from domain.games.mummys_tomb.rules.dangers import Test, discard_encounter
from domain.games.mummys_tomb.rules.hands import Refill, Swap
from domain.games.mummys_tomb.rules.movement import Stride, stride_label, strides, walk
from domain.games.mummys_tomb.rules.mummy import MummyTurn
from domain.games.mummys_tomb.rules.orders import lifting_label, liftings
from domain.games.mummys_tomb.rules.solo import TurnUp
from domain.games.mummys_tomb.state import Order, State
from domain.kernel.steps import Label
from domain.kernel.words import count, percent


class BeginRound(Rule, frozen=True):
    def run(self, play: GamePlay) -> None:
        if play.state.round == play.state.rounds:
            play.emit(GameEnded(()))
        else:
            play.emit(RoundBegan(play.state.round + 1))
            play.then(MummyTurn(), BeginTurn(play.state.first))


def _after(state: State, seat: int) -> Rule:
    following = (seat + 1) % len(state.explorers)
    return BeginRound() if following == state.first else BeginTurn(following)


class BeginTurn(Rule, frozen=True):
    seat: int

    def run(self, play: GamePlay) -> None:
        seat, explorer = self.seat, play.state.explorers[self.seat]
        if not explorer.lives:
            play.then(_after(play.state, seat))
            return
        play.emit(TurnBegan(seat))
        if at_dead_end(explorer, play.pack):
            play.emit(TopCardDiscarded(seat, explorer.trail[-1], dead_end=True))
            languish(play, seat)
        elif explorer.misses:
            play.emit(TurnMissed(seat))
            languish(play, seat)
        elif explorer.hold:
            play.then(Struggle(seat), *[Act(seat)] * explorer.hold.captured)
        else:
            play.then(Act(seat))
        play.then(EndTurn(seat))


class EndTurn(Rule, frozen=True):
    seat: int

    def run(self, play: GamePlay) -> None:
        discard_encounter(play)
        state = play.state
        if not state.solo:
            play.then(*(Refill(seat) for seat in state.living(self.seat) if len(state.explorers[seat].hand) < HAND))
        play.then(_after(state, self.seat))


class Deed(StrEnum):
    TRIALS = "trials"
    CLIMB = "climb"
    EXPLORE = "explore"
    HEAL = "heal"
    SWAP = "swap"


class Act(Ask[Stride | Deed | Order], frozen=True):
    always_ask: ClassVar = True

    def options(self, state: State, pack: Pack) -> dict[str, Stride | Deed | Order]:
        explorer, deeds = state.explorers[self.seat], []
        if explorer.hold or not explorer.lives:
            return {}
        if explorer.space == CHAMBER:
            deeds.append(Deed.TRIALS)
        elif explorer.space in pack.pyramid.keys and state.mummy != CHAMBER and held_with(Power.KEY, explorer, pack):
            deeds.append(Deed.CLIMB)
        if explorer.lives < pack.heal_up_to and (explorer.leaves or 0) >= pack.heal_cost:
            deeds.append(Deed.HEAL)
        if not state.solo:
            deeds.append(Deed.SWAP)
        elif explorer.space != CHAMBER:
            deeds.append(Deed.EXPLORE)
        moves = strides(state, pack, self.seat, self.seat)
        return {**moves, **{deed.value: deed for deed in deeds}, **liftings(state, self.seat)}

    def prompt(self, state: State, pack: Pack) -> str:
        options = self.options(state, pack).values()
        if Deed.TRIALS in options:
            return "The Elixir is before you. Face the trials?"
        if Deed.CLIMB in options:
            return "Your Key opens the chamber from here. Climb up?"
        if state.solo:
            return "Go on, or stop to heal?" if Deed.HEAL in options else "A card will show your next step."
        if any(isinstance(option, Stride) for option in options):
            return "Move with a card, or swap cards?"
        return "No card of yours leads on from here. Swap some?"

    def label(self, state: State, pack: Pack, option: Stride | Deed | Order) -> Label:
        explorer = state.explorers[self.seat]
        match option:
            case Stride():
                return stride_label(state, pack, self.seat, option, "Go")
            case Order():
                return lifting_label(option)
            case Deed.TRIALS:
                starred = character_of(explorer, pack).starred
                odds = percent(chance_to_pass(scores_of(explorer, pack), *starred))
                return Label("Face the trials", f"space:{CHAMBER}", f"{odds} to pass {named(starred)}, and win")
            case Deed.CLIMB:
                return Label("Climb to the Chamber of Osiris", f"space:{CHAMBER}", "The trials begin next turn")
            case Deed.EXPLORE:
                return Label("Turn up a movement card", "deck", "If it can be used, it must be")
            case Deed.HEAL:
                return Label("Heal a life", "purse", f"{count(pack.heal_cost, 'leaf')} and your turn")
        return Label("Swap cards", "deck", "Trade any of them for leaves and new cards", leads_on=True)

    def choose(self, play: GamePlay, option: Stride | Deed | Order) -> None:
        match option:
            case Stride():
                walk(play, self.seat, option)
            case Order():
                play.emit(OrderLifted(self.seat, option))
                play.then(self)
            case Deed.TRIALS:
                play.then(Trials(self.seat))
            case Deed.CLIMB:
                play.emit(Moved(self.seat, CHAMBER, Gait.CLIMB))
            case Deed.EXPLORE:
                play.then(TurnUp(1))
            case Deed.HEAL:
                play.emit(Healed(self.seat, play.pack.heal_cost))
            case Deed.SWAP:
                play.then(Swap(self.seat))


class Trials(Test, frozen=True):
    def tested(self, state: State, pack: Pack) -> tuple[str | None, tuple[Attribute, ...]]:
        return None, character_of(state.explorers[self.seat], pack).starred

    def follow(self, play: GamePlay, failed: tuple[Attribute, ...]) -> None:
        if not failed:
            play.emit(GameEnded((self.seat,)))
            play.instead()
