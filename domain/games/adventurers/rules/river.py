"""Climbing out of the river before the waterfall."""

from collections.abc import Mapping
from typing import ClassVar

from domain.games.adventurers.content.schema import Ability, Pack
from domain.games.adventurers.events.actions import BankRolled, Gait, Moved, TreasureDiscarded
from domain.games.adventurers.events.perils import Eliminated
from domain.games.adventurers.events.turns import AbilityUsed
from domain.games.adventurers.odds import CARDS_A_REROLL, reaches_bank, recovers
from domain.games.adventurers.rules.base import ABILITY, Ask, Draw, GamePlay, ability_of
from domain.games.adventurers.rules.lava import Unmask
from domain.games.adventurers.rules.load import discard_label, discards
from domain.games.adventurers.state import Doom, Held, Player, State
from domain.kernel.chance import Odds
from domain.kernel.dice import roll
from domain.kernel.steps import Label
from domain.kernel.words import count, percent

SWIM, JETTISON, LET_GO = "swim", "jettison", "let-go"


def bank_chance(player: Player, pack: Pack) -> float:
    return reaches_bank(player.load, len(player.treasures), ability_of(player, pack) is Ability.SWIMMING)


def _go_on(play: GamePlay, seat: int, ones: int, rerolled: bool) -> None:
    if ones:
        play.then(Struggle(seat, ones, rerolled))
        return
    plan = play.pack.plan
    bank = plan.landing[play.state.players[seat].space]
    play.emit(Moved(seat, bank, Gait.CLIMB))
    if not play.state.tiles and bank in plan.by_lava:
        play.then(Unmask(seat))


class Climb(Ask[str], frozen=True):
    always_ask: ClassVar = True
    needs_a_tap: ClassVar = True

    def options(self, state: State, pack: Pack) -> Mapping[str, str]:
        return {"climb": "climb"}

    def prompt(self, state: State, pack: Pack) -> str:
        return "The waterfall is next. You must climb out, and roll no 1."

    def label(self, state: State, pack: Pack, option: str) -> Label:
        player = state.players[self.seat]
        clean, at_all = percent(reaches_bank(player.load, 0, False)), percent(bank_chance(player, pack))
        detail = f"{clean} on {count(player.load, 'die')}" + (
            f" · {at_all} if you give up what it takes" * (at_all != clean)
        )
        return Label("Climb out of the river", pack.plan.landing[player.space], detail)

    def choose(self, play: GamePlay, option: str) -> None:
        play.then(RollBank(self.seat, play.state.players[self.seat].load))


class RollBank(Draw, frozen=True):
    seat: int
    dice: int
    again: bool = False

    def odds(self, state: State, pack: Pack) -> Odds:
        return roll("river-dice", self.seat, self.dice)

    def prompt(self, state: State, pack: Pack) -> str:
        return f"Roll {count(self.dice, 'die')} to climb out of the river."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(BankRolled(outcomes, self.seat, self.again))
        _go_on(play, self.seat, outcomes.count("1"), self.again)


class Struggle(Ask[str], frozen=True):
    ones: int
    rerolled: bool

    def options(self, state: State, pack: Pack) -> Mapping[str, str]:
        player = state.players[self.seat]
        rerolls = 0 if self.rerolled else len(player.treasures) // CARDS_A_REROLL
        ways = []
        if ability_of(player, pack) is Ability.SWIMMING and self.ones - 1 <= rerolls:
            ways.append(SWIM)
        if self.ones <= rerolls:
            ways.append(JETTISON)
        return {way: way for way in (*ways, LET_GO)}

    def prompt(self, state: State, pack: Pack) -> str:
        return f"{count(self.ones, 'die')} came up 1, and the waterfall is next. How do you save yourself?"

    def label(self, state: State, pack: Pack, option: str) -> Label:
        player = state.players[self.seat]
        cards, swims = len(player.treasures), ability_of(player, pack) is Ability.SWIMMING
        if option == SWIM:
            return Label("Use Swimming", ABILITY, f"{percent(recovers(self.ones - 1, cards, False))} to get out")
        if option == JETTISON:
            text = f"Drop {CARDS_A_REROLL * self.ones} treasures and roll again"
            return Label(
                text, pack.plan.landing[player.space], f"{percent(recovers(self.ones, cards, swims))} to get out"
            )
        return Label(
            "Go over the waterfall", detail="Certain death", risk="You die for certain, and your haul is lost."
        )

    def choose(self, play: GamePlay, option: str) -> None:
        seat = self.seat
        if option == SWIM:
            play.emit(AbilityUsed(seat, Ability.SWIMMING))
            _go_on(play, seat, self.ones - 1, self.rerolled)
        elif option == JETTISON:
            cards, hand = CARDS_A_REROLL * self.ones, play.state.players[seat].treasures
            if cards == len(hand):
                for held in hand:
                    play.emit(TreasureDiscarded(seat, held.deck, held.card))
            else:
                play.then(*(Jettison(seat, left) for left in range(cards, 0, -1)))
            play.then(RollBank(seat, self.ones, again=True))
        else:
            play.emit(Eliminated(seat, Doom.WATERFALL))


class Jettison(Ask[Held], frozen=True):
    always_ask: ClassVar = True
    left: int

    def options(self, state: State, pack: Pack) -> Mapping[str, Held]:
        return discards(state.players[self.seat], pack)

    def prompt(self, state: State, pack: Pack) -> str:
        return f"To roll again, drop {count(self.left, 'more treasure')} in the river."

    def label(self, state: State, pack: Pack, option: Held) -> Label:
        return discard_label(option, pack)

    def choose(self, play: GamePlay, option: Held) -> None:
        play.emit(TreasureDiscarded(self.seat, option.deck, option.card))
