"""The end of the game, and the count."""

from domain.games.adventurers.content.schema import CASKET, Pack
from domain.games.adventurers.events.turns import CasketsOpened, GameEnded, HaulCounted, HaulShown
from domain.games.adventurers.rules.base import Draw, GamePlay, Rule
from domain.games.adventurers.rules.replacements import may_replace
from domain.games.adventurers.state import Player, State, Status
from domain.kernel.chance import Odds
from domain.kernel.dice import roll
from domain.kernel.seats import leaders


def end_if_empty(play: GamePlay) -> None:
    if not any(player.status is Status.INSIDE or may_replace(player) for player in play.state.players):
        play.instead(CountHauls())


def worths(player: Player, pack: Pack) -> list[int]:
    return [pack.worth[held.card] for held in player.treasures if held.card]


class CountHauls(Rule, frozen=True):
    def run(self, play: GamePlay) -> None:
        for seat, player in enumerate(play.state.players):
            if player.status is Status.ESCAPED:
                play.emit(HaulShown(seat, tuple(held.card for held in player.treasures if held.card)))
                play.then(OpenCaskets(seat))
        play.then(Crown())


class OpenCaskets(Draw, frozen=True):
    seat: int

    def odds(self, state: State, pack: Pack) -> Odds:
        return roll("casket-dice", self.seat, worths(state.players[self.seat], pack).count(CASKET))

    def prompt(self, state: State, pack: Pack) -> str:
        return "Roll a die for each of your caskets."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(CasketsOpened(outcomes, self.seat))


class Crown(Rule, frozen=True):
    def run(self, play: GamePlay) -> None:
        scores = {
            seat: sum(worths(player, play.pack)) + sum(player.caskets)
            for seat, player in enumerate(play.state.players)
            if player.status is Status.ESCAPED
        }
        for seat, score in scores.items():
            play.emit(HaulCounted(seat, score))
        play.emit(GameEnded(leaders(scores)))
