"""Wounds, death, and changes to attributes."""

from domain.games.mummys_tomb.content.schema import PLACE, Attribute, Pack
from domain.games.mummys_tomb.content.wording import named, signed
from domain.games.mummys_tomb.events.cards import DiscoveriesLost
from domain.games.mummys_tomb.events.course import GameEnded
from domain.games.mummys_tomb.events.explorers import AttributeChanged, Died, LivesLost
from domain.games.mummys_tomb.reckoning import bounded, character_of
from domain.games.mummys_tomb.rules.base import Ask, GamePlay, Rule
from domain.games.mummys_tomb.rules.dangers import discard_encounter
from domain.games.mummys_tomb.state import State
from domain.kernel.steps import Label, Topic


class Wound(Rule, frozen=True):
    seat: int
    lives: int
    cause: str | None = None

    def run(self, play: GamePlay) -> None:
        lives = play.state.explorers[self.seat].lives
        play.emit(LivesLost(self.seat, min(self.lives, lives), self.cause))
        if self.lives < lives:
            return
        play.emit(Died(self.seat))
        if self.seat == play.state.facing:
            discard_encounter(play)
        if not play.state.living():
            play.emit(GameEnded(()))
            play.instead()


def change(play: GamePlay, seat: int, attribute: Attribute, amount: int, cause: str) -> None:
    score = play.state.explorers[seat].scores[PLACE[attribute]]
    if felt := bounded(score + amount) - score:
        play.emit(AttributeChanged(seat, attribute, felt, cause))


def drop_discoveries(play: GamePlay, seat: int, cause: str) -> None:
    if cards := play.state.explorers[seat].discoveries:
        play.emit(DiscoveriesLost(seat, cards, cause))


class PickAttribute(Ask[Attribute], frozen=True):
    topic = Topic.SMALL

    amount: int
    picks: int
    cause: str
    picked: tuple[Attribute, ...] = ()

    def options(self, state: State, pack: Pack) -> dict[str, Attribute]:
        scores, verb = state.explorers[self.seat].scores, "raise" if self.amount > 0 else "lower"
        movable = (one for one, score in zip(Attribute, scores, strict=True) if bounded(score + self.amount) != score)
        return {f"{verb}:{one}": one for one in movable if one not in self.picked}

    def prompt(self, state: State, pack: Pack) -> str:
        change = f"{'gains' if self.amount > 0 else 'loses'} {abs(self.amount)}"
        return f"{pack.name_of(self.cause)}: which attribute {change}? ({len(self.picked) + 1} of {self.picks})"

    def label(self, state: State, pack: Pack, option: Attribute) -> Label:
        explorer = state.explorers[self.seat]
        score, star = explorer.scores[PLACE[option]], option in character_of(explorer, pack).starred
        detail = f"from {score} to {bounded(score + self.amount)}{' · starred' if star else ''}"
        return Label(f"{signed(self.amount)} {named([option])}", f"score:{self.seat}:{option}", detail)

    def choose(self, play: GamePlay, option: Attribute) -> None:
        change(play, self.seat, option, self.amount, self.cause)
        if len(self.picked) + 1 < self.picks:
            play.then(PickAttribute(self.seat, self.amount, self.picks, self.cause, (*self.picked, option)))
