"""The set-up: two adventurers for each seat, of whom one goes in."""

from collections.abc import Mapping
from typing import cast

from domain.games.adventurers.content.schema import Kind, Pack
from domain.games.adventurers.content.wording import ABILITIES
from domain.games.adventurers.events.turns import AdventurerEntered, AdventurersDealt, RaceBegan, TempleOpened
from domain.games.adventurers.rules.base import Ask, Draw, GamePlay, Rule
from domain.games.adventurers.rules.turns import BeginTurn
from domain.games.adventurers.state import State
from domain.kernel.bags import Bag, draw_from
from domain.kernel.chance import Odds
from domain.kernel.steps import Label

DEALT = 2


class OpenTemple(Rule, frozen=True):
    seats: int
    one_look: bool = False

    def run(self, play: GamePlay) -> None:
        pack = play.pack
        play.emit(TempleOpened(self.seats, self.one_look, tuple(sorted(pack.ability)), pack.decks, pack.wall_deck))
        play.then(*map(DealAdventurers, range(self.seats)), Gather())


class DealAdventurers(Draw, frozen=True):
    seat: int

    def odds(self, state: State, pack: Pack) -> Odds:
        return draw_from("adventurers", cast(Bag, state.roster), self.seat, DEALT)

    def prompt(self, state: State, pack: Pack) -> str:
        return "Draw two adventurer cards."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(AdventurersDealt(outcomes, self.seat))


class Gather(Rule, frozen=True):
    def run(self, play: GamePlay) -> None:
        play.together(*([ChooseAdventurer(seat)] for seat in range(len(play.state.players))))
        play.then(BeginRace())


class ChooseAdventurer(Ask[str], frozen=True):
    def options(self, state: State, pack: Pack) -> Mapping[str, str]:
        return {f"send:{card}": card for card in state.players[self.seat].reserve if card}

    def prompt(self, state: State, pack: Pack) -> str:
        abilities = [pack.ability[card] for card in self.options(state, pack).values()]
        if len(abilities) == DEALT and len(set(abilities)) == 1:
            return f"Both have {abilities[0].title()}, so they play alike. Send either one in."
        return "Who goes in first? The other waits in reserve."

    def label(self, state: State, pack: Pack, option: str) -> Label:
        ability = pack.ability[option]
        return Label(f"Send {pack.name_of(option)}", f"card-{option}", f"{ability.title()}: {ABILITIES[ability]}")

    def choose(self, play: GamePlay, option: str) -> None:
        play.emit(AdventurerEntered(self.seat, option, play.pack.plan.all_of(Kind.ENTRANCE)[0]))


class BeginRace(Rule, frozen=True):
    def run(self, play: GamePlay) -> None:
        play.emit(RaceBegan())
        play.then(BeginTurn(1))
