"""Creatures: attack, trickery and retreat, capture and escape."""

from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import ClassVar

from domain.games.mummys_tomb.content.schema import Attribute, Creature, Kind, Nature, Pack, Power, Scores
from domain.games.mummys_tomb.events.base import who
from domain.games.mummys_tomb.events.cards import DangerAvoided, DecoyWon, TopCardDiscarded
from domain.games.mummys_tomb.events.explorers import ContestRolled, Delayed, Freed, Gait, Held, Moved
from domain.games.mummys_tomb.reckoning import (
    DECOY_MARGIN,
    Tactic,
    at_dead_end,
    chance_of_margin,
    chance_to_pass,
    contest,
    is_free,
    scores_of,
)
from domain.games.mummys_tomb.rules.base import Ask, Draw, GamePlay, d12, deadly
from domain.games.mummys_tomb.rules.dangers import Dodge, RollFor, Test, discard_encounter, dodge_label, dodges
from domain.games.mummys_tomb.rules.harm import Wound, change, drop_discoveries
from domain.games.mummys_tomb.state import Hold, State
from domain.kernel.chance import Odds
from domain.kernel.steps import Label
from domain.kernel.words import listed, percent

OTTO_SHOOTS_ON = 10
KEEPER_TAKES = 2

TACTICS = dict.fromkeys(Nature, (Tactic.ATTACK, Tactic.TRICK, Tactic.RETREAT)) | {
    Nature.KEEPER: (Tactic.WEIGH,),
    Nature.THOTH: (Tactic.TRICK, Tactic.RETREAT),
    Nature.VENOMOUS: (Tactic.ATTACK, Tactic.RETREAT),
    Nature.SPHINX: (Tactic.ATTACK, Tactic.RIDDLE, Tactic.RETREAT),
}
_DEEDS = {
    Tactic.ATTACK: "Attack",
    Tactic.TRICK: "Use trickery",
    Tactic.RETREAT: "Retreat",
    Tactic.RIDDLE: "Answer the riddle",
    Tactic.WEIGH: "Be weighed",
}


class Fate(StrEnum):
    """How a meeting can end, in the words that follow its odds."""

    BEATEN = "to win"
    DECOY = "to win a decoy"
    FLED = "to get away"
    MAULED = "to lose a life, but get past"
    WOUNDED = "to lose a life"
    CRUSHED = "to lose 2 lives"
    BAFFLED = "to lose a life and a turn"
    CAPTURED = "to be captured"
    STUMPED = "to be held up"


def fate_of(tactic: Tactic, nature: Nature, margin: int) -> Fate:
    """The margin is the explorer's total less the creature's."""
    if tactic is Tactic.WEIGH:
        return Fate.BEATEN if margin > 0 else Fate.CRUSHED
    if tactic is Tactic.RETREAT:
        return Fate.FLED if margin >= 0 else Fate.WOUNDED if nature is Nature.VENOMOUS else Fate.CAPTURED
    if tactic is Tactic.TRICK and nature is Nature.THOTH:
        return Fate.BEATEN if margin > 0 else Fate.BAFFLED
    if tactic is Tactic.TRICK:
        return Fate.DECOY if margin >= DECOY_MARGIN else Fate.BEATEN if margin > 0 else Fate.CAPTURED
    if margin > 0:
        return Fate.BEATEN
    if margin == 0 and nature is not Nature.VENOMOUS:
        return Fate.CAPTURED
    return Fate.WOUNDED if nature is Nature.SPHINX else Fate.MAULED


@lru_cache(maxsize=4096)
def fates(tactic: Tactic, scores: Scores, creature: Creature) -> dict[Fate, float]:
    """Each way that a tactic can end, with its chance."""
    if tactic is Tactic.RIDDLE:
        right = chance_to_pass(scores, Attribute.EGYPTOLOGY)
        return {Fate.BEATEN: right, Fate.STUMPED: 1 - right}
    own, rival = contest(tactic, scores, creature)
    chances: dict[Fate, float] = {}
    for margin, chance in _bands(own - rival):
        fate = fate_of(tactic, creature.nature, margin)
        chances[fate] = chances.get(fate, 0) + chance
    return chances


def _bands(lead: int) -> Iterator[tuple[int, float]]:
    above = 0.0
    for margin in (DECOY_MARGIN, 1, 0):
        yield margin, chance_of_margin(margin, lead) - above
        above = chance_of_margin(margin, lead)
    yield -1, 1 - above


def _risk(chances: dict[Fate, float], lives: int) -> str | None:
    if risk := deadly(sum(chance for fate, chance in chances.items() if LIVES_LOST.get(fate, 0) >= lives)):
        return risk
    if any(chances.get(fate) for fate in (Fate.BEATEN, Fate.DECOY, Fate.FLED)):
        return None
    return f"This cannot succeed: {listed(f'{percent(chance)} {fate}' for fate, chance in chances.items() if chance)}."


class MeetCreature(Ask[Tactic | Dodge], frozen=True):
    always_ask: ClassVar = True
    options_are_open: ClassVar = True

    card: str

    def options(self, state: State, pack: Pack) -> dict[str, Tactic | Dodge]:
        explorer = state.explorers[self.seat]
        cornered = at_dead_end(explorer, pack) or not (state.way_back and is_free(state, state.way_back))
        tactics = (one for one in TACTICS[pack.creature[self.card].nature] if one is not Tactic.RETREAT or not cornered)
        return {**{tactic.value: tactic for tactic in tactics}, **dodges(state, pack, self.seat, Power.AVOID_CREATURE)}

    def prompt(self, state: State, pack: Pack) -> str:
        return f"{pack.name_of(self.card)} bars your way. How do you face it?"

    def label(self, state: State, pack: Pack, option: Tactic | Dodge) -> Label:
        if isinstance(option, Dodge):
            return dodge_label(pack, option)
        chances = fates(option, scores_of(state.explorers[self.seat], pack), pack.creature[self.card])
        odds = (f"{percent(chance)} {fate}" for fate, chance in chances.items() if chance)
        return Label(_DEEDS[option], "danger", " · ".join(odds), risk=_risk(chances, state.explorers[self.seat].lives))

    def choose(self, play: GamePlay, option: Tactic | Dodge) -> None:
        if isinstance(option, Tactic):
            play.then(
                Riddle(self.seat, self.card) if option is Tactic.RIDDLE else Contest(self.seat, self.card, option)
            )
            return
        play.emit(DangerAvoided(self.seat, self.card, option.card))
        if not option.decoy and play.pack.creature[self.card].nature is Nature.SPHINX:
            discard_encounter(play)


class Contest(Draw, frozen=True):
    seat: int
    card: str
    tactic: Tactic

    def odds(self, state: State, pack: Pack) -> Odds:
        return d12(self.seat, 2)

    def prompt(self, state: State, pack: Pack) -> str:
        return f"Roll one die for {who(state, pack, self.seat)}, and then one for {pack.name_of(self.card)}."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        creature = play.pack.creature[self.card]
        scores = contest(self.tactic, scores_of(play.state.explorers[self.seat], play.pack), creature)
        rolled = ContestRolled(outcomes, self.seat, self.card, self.tactic, scores)
        play.emit(rolled)
        _suffer(play, self.seat, creature, fate_of(self.tactic, creature.nature, rolled.totals[0] - rolled.totals[1]))


class Riddle(Test, frozen=True):
    card: str

    def tested(self, state: State, pack: Pack) -> tuple[str | None, tuple[Attribute, ...]]:
        return self.card, (Attribute.EGYPTOLOGY,)

    def follow(self, play: GamePlay, failed: tuple[Attribute, ...]) -> None:
        _suffer(play, self.seat, play.pack.creature[self.card], Fate.STUMPED if failed else Fate.BEATEN)


KEEPS_DISCOVERY = (Fate.BEATEN, Fate.DECOY, Fate.MAULED)
LIVES_LOST = {Fate.MAULED: 1, Fate.WOUNDED: 1, Fate.BAFFLED: 1, Fate.CRUSHED: KEEPER_TAKES}


def way_out_of(creature: Creature) -> Attribute:
    return Attribute.EGYPTOLOGY if creature.nature is Nature.SPHINX else Attribute.CUNNING


def _suffer(play: GamePlay, seat: int, creature: Creature, fate: Fate) -> None:
    card = creature.id
    match fate:
        case Fate.DECOY:
            play.emit(DecoyWon(seat, card))
        case Fate.BAFFLED:
            play.emit(Delayed(seat, 1, card))
        case Fate.CAPTURED | Fate.STUMPED:
            play.emit(Held(seat, Hold(card, way_out_of(creature), fate is Fate.CAPTURED)))
            if creature.nature is Nature.HORUS:
                drop_discoveries(play, seat, card)
        case Fate.FLED:
            assert play.state.way_back
            if trail := play.state.explorers[seat].trail:
                play.emit(TopCardDiscarded(seat, trail[-1]))
            play.emit(Moved(seat, play.state.way_back, Gait.RETREAT))
            _got_away(play, seat, card)
    discard_encounter(play, *[Kind.CREATURE] * (fate in KEEPS_DISCOVERY))
    if fate in LIVES_LOST:
        play.then(Wound(seat, LIVES_LOST[fate], card))


def _has_nature(pack: Pack, card: str, nature: Nature) -> bool:
    return card in pack.creature and pack.creature[card].nature is nature


def _got_away(play: GamePlay, seat: int, card: str) -> None:
    if _has_nature(play.pack, card, Nature.HORUS):
        change(play, seat, Attribute.EGYPTOLOGY, 1, card)


class Struggle(Test, frozen=True):
    """A held explorer's one try in a turn."""

    def tested(self, state: State, pack: Pack) -> tuple[str, tuple[Attribute, ...]]:
        hold = state.explorers[self.seat].hold
        assert hold
        return hold.card, (hold.test,)

    def follow(self, play: GamePlay, failed: tuple[Attribute, ...]) -> None:
        card, _ = self.tested(play.state, play.pack)
        if not failed:
            play.emit(Freed(self.seat, card))
            _got_away(play, self.seat, card)
        else:
            languish(play, self.seat)


def languish(play: GamePlay, seat: int) -> None:
    """A turn has gone by with no escape, whether or not there was a try."""
    hold = play.state.explorers[seat].hold
    if hold and _has_nature(play.pack, hold.card, Nature.OTTO):
        play.then(Threat(seat, hold.card))


class Threat(RollFor, frozen=True):
    def follow(self, play: GamePlay, face: int) -> None:
        if face >= OTTO_SHOOTS_ON:
            play.then(Wound(self.seat, 1, self.card))
