"""Hazards: their tests, and each effect that can follow."""

from domain.games.mummys_tomb.content.pyramid import CHAMBER, space_name
from domain.games.mummys_tomb.content.schema import Attribute, Effect, Effects, Kind, Pack, Power, Verb
from domain.games.mummys_tomb.content.wording import tested
from domain.games.mummys_tomb.events.base import who
from domain.games.mummys_tomb.events.cards import DangerAvoided
from domain.games.mummys_tomb.events.explorers import Delayed, Gait, Held, Moved, PlacesTraded, SpaceDrawn
from domain.games.mummys_tomb.reckoning import at_dead_end, chance_to_die, chance_to_pass, is_free, scores_of
from domain.games.mummys_tomb.rules.base import Ask, Draw, GamePlay, Rule, deadly, way_to
from domain.games.mummys_tomb.rules.dangers import (
    Dodge,
    RollFor,
    Test,
    discard_encounter,
    dodge_label,
    dodges,
    take_discovery,
    trim_trail,
)
from domain.games.mummys_tomb.rules.harm import PickAttribute, Wound, change, drop_discoveries
from domain.games.mummys_tomb.state import Hold, State
from domain.kernel.bags import draw_from
from domain.kernel.chance import Odds
from domain.kernel.steps import Label
from domain.kernel.words import percent


class MeetHazard(Ask[Dodge | None], frozen=True):
    card: str

    def options(self, state: State, pack: Pack) -> dict[str, Dodge | None]:
        return {"face": None, **dodges(state, pack, self.seat, Power.AVOID_HAZARD)}

    def prompt(self, state: State, pack: Pack) -> str:
        return f"{pack.name_of(self.card)} is in your way. Take its test, or spend a card to skip it?"

    def label(self, state: State, pack: Pack, option: Dodge | None) -> Label:
        if option:
            return dodge_label(pack, option)
        tests = pack.hazard[self.card].tests
        odds = percent(chance_to_pass(scores_of(state.explorers[self.seat], pack), *tests))
        risk = deadly(chance_to_die(pack.hazard[self.card], state.explorers[self.seat], pack))
        return Label(f"Test {tested(tests)}", "danger", f"{odds} to pass{' all' * (len(tests) > 1)}", risk=risk)

    def choose(self, play: GamePlay, option: Dodge | None) -> None:
        if option:
            play.emit(DangerAvoided(self.seat, self.card, option.card))
        else:
            play.then(TestHazard(self.seat, self.card))


class TestHazard(Test, frozen=True):
    card: str

    def tested(self, state: State, pack: Pack) -> tuple[str | None, tuple[Attribute, ...]]:
        return self.card, pack.hazard[self.card].tests

    def follow(self, play: GamePlay, failed: tuple[Attribute, ...]) -> None:
        effects = play.pack.hazard[self.card].result(failed)
        play.then(*_befalling(self.seat, self.card, effects), LeaveHazard(goes_on(len(failed), effects)))


def goes_on(failures: int, effects: Effects) -> bool:
    """Whether the other encounter cards are still faced."""
    return not failures or any(effect.verb is Verb.GO_ON for effect in effects)


class RollOnTable(RollFor, frozen=True):
    def follow(self, play: GamePlay, face: int) -> None:
        if table := play.pack.hazard[self.card].table:
            play.then(*_befalling(self.seat, self.card, table[face - 1]))


class LeaveHazard(Rule, frozen=True):
    go_on: bool

    def run(self, play: GamePlay) -> None:
        held = play.state.explorers[play.state.facing].hold
        discard_encounter(play, *[Kind.HAZARD] * (self.go_on and not held))


def _befalling(seat: int, card: str, effects: Effects) -> list["Befall"]:
    return [Befall(seat, card, effect) for effect in effects]


class Befall(Rule, frozen=True):
    seat: int
    card: str
    effect: Effect

    def run(self, play: GamePlay) -> None:
        seat, card, effect, laid = self.seat, self.card, self.effect, play.state.laid(Kind.HAZARD)
        if not play.state.explorers[seat].lives:
            return
        player = laid.by if laid else None
        match effect.verb:
            case Verb.CHANGE:
                for attribute in effect.attributes:
                    change(play, seat, attribute, effect.amount, card)
            case Verb.CHOOSE:
                play.then(PickAttribute(seat, effect.amount, effect.picks, card))
            case Verb.WOUND:
                play.then(Wound(seat, effect.amount, card))
            case Verb.MISS:
                play.emit(Delayed(seat, effect.amount, card))
            case Verb.DROP:
                drop_discoveries(play, seat, card)
            case Verb.FALL:
                _fall(play, seat, card)
            case Verb.HOLD if laid and not play.state.explorers[seat].hold:
                play.emit(Held(seat, Hold(card, play.pack.hazard[card].tests[0], captured=False)))
            case Verb.SWAP if player is not None and player != seat == play.state.facing:
                play.emit(PlacesTraded(seat, player, at_dead_end(play.state.explorers[player], play.pack)))
                trim_trail(play, seat)
            case Verb.SHOVE:
                play.then(Wander(seat) if player is None else Shove(player, seat))
            case Verb.ROLL:
                play.then(RollOnTable(seat, card))
            case Verb.GRAB:
                take_discovery(play)
            case Verb.FORFEIT:
                discard_encounter(play, Kind.DISCOVERY)


def _fall(play: GamePlay, seat: int, card: str) -> None:
    pyramid, start = play.pack.pyramid, play.state.explorers[seat].space or CHAMBER
    if levels := pyramid.space[start].level - 1:
        ground = (space for space in pyramid.steps[pyramid.ground_below(start)] if pyramid.space[space].level == 1)
        play.emit(Moved(seat, next(space for space in ground if is_free(play.state, space)), Gait.FALL))
        play.then(Wound(seat, levels, card))


def _free_around(state: State, pack: Pack, seat: int) -> tuple[str, ...]:
    start = state.explorers[seat].space or CHAMBER
    return () if start == CHAMBER else tuple(space for space in pack.pyramid.around(start) if is_free(state, space))


class Shove(Ask[str], frozen=True):
    victim: int

    def options(self, state: State, pack: Pack) -> dict[str, str]:
        return {f"shove:{space}": space for space in _free_around(state, pack, self.victim)}

    def prompt(self, state: State, pack: Pack) -> str:
        return f"Your hazard lets you push {who(state, pack, self.victim)} one space. Where to?"

    def label(self, state: State, pack: Pack, option: str) -> Label:
        way = way_to(pack, state.explorers[self.victim].space, option)
        return Label(f"Send {who(state, pack, self.victim)} {way}", f"space:{option}")

    def choose(self, play: GamePlay, option: str) -> None:
        play.emit(Moved(self.victim, option, Gait.SENT))


class Wander(Draw, frozen=True):
    """A shove with nobody to give it."""

    seat: int

    def odds(self, state: State, pack: Pack) -> Odds:
        return draw_from("lots", _free_around(state, pack, self.seat), self.seat)

    def prompt(self, state: State, pack: Pack) -> str:
        return f"Draw lots for the space that {who(state, pack, self.seat)} is sent to."

    def face_name(self, pack: Pack, face: str) -> str:
        return space_name(face)

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(SpaceDrawn(outcomes))
        play.emit(Moved(self.seat, outcomes[0], Gait.SENT))
