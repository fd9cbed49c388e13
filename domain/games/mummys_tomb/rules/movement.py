"""A move, and the cards that rivals add to it."""

from typing import ClassVar, NamedTuple

from domain.games.mummys_tomb.content.pyramid import space_name
from domain.games.mummys_tomb.content.schema import SIDES, Pack, Power
from domain.games.mummys_tomb.events.base import who
from domain.games.mummys_tomb.events.cards import MapConsulted, MovementPlayed, MovementReturned
from domain.games.mummys_tomb.events.explorers import Gait, Moved
from domain.games.mummys_tomb.reckoning import at_dead_end, destinations, held_with
from domain.games.mummys_tomb.rules.base import Ask, GamePlay, Rule, about_space, way_to
from domain.games.mummys_tomb.rules.dangers import RollFor, trim_trail
from domain.games.mummys_tomb.rules.encounters import Face, Invite
from domain.games.mummys_tomb.rules.orders import ALWAYS_PASS, PASS, pass_by, passing_label
from domain.games.mummys_tomb.state import Order, State
from domain.kernel.steps import Label, Topic
from domain.kernel.words import percent

MAP_WORKS_UP_TO = 4


class Stride(NamedTuple):
    card: str
    space: str | None
    """None for a Dead End."""


def strides(state: State, pack: Pack, seat: int, mover: int) -> dict[str, Stride]:
    """The movement cards that `seat` could play on `mover`."""
    found = {}
    for card in state.explorers[seat].hand:
        if card in pack.dead_ends:
            if seat != mover:
                found[f"halt:{card}"] = Stride(card, None)
        elif card in pack.movement:
            for space in destinations(state, pack, mover, card):
                found[f"move:{card}:{space}"] = Stride(card, space)
    return found


def stride_label(state: State, pack: Pack, mover: int, stride: Stride, verb: str) -> Label:
    card, space = stride
    if space is None:
        return Label(f"Play {pack.name_of(card)}", f"card:{card}", "They lose their next turn")
    way = way_to(pack, state.explorers[mover].space, space)
    return Label(f"{verb} {way}, using {pack.name_of(card)}", f"space:{space}", about_space(pack, space))


def walk(play: GamePlay, seat: int, stride: Stride) -> None:
    assert stride.space
    play.emit(MovementPlayed(seat, stride.card, seat))
    play.emit(Moved(seat, stride.space, Gait.WALK))
    play.then(*(Divert(rival, seat) for rival in play.state.living(seat)[1:]), Arrive(seat))


class Divert(Ask[Stride | str], frozen=True):
    always_ask: ClassVar = True
    standing_orders: ClassVar = (ALWAYS_PASS,)

    mover: int

    def options(self, state: State, pack: Pack) -> dict[str, Stride | str]:
        if Order.MOVES in state.explorers[self.seat].orders or at_dead_end(state.explorers[self.mover], pack):
            return {}
        return {PASS: PASS, **strides(state, pack, self.seat, self.mover), ALWAYS_PASS: ALWAYS_PASS}

    def prompt(self, state: State, pack: Pack) -> str:
        can_push = strides(state, pack, self.seat, self.mover)
        ask = "Push them off course?" if can_push else "You have no card to push them."
        return f"{who(state, pack, self.mover)} has moved. {ask}"

    def label(self, state: State, pack: Pack, option: Stride | str) -> Label:
        if isinstance(option, str):
            return passing_label(option, Order.MOVES)
        return stride_label(state, pack, self.mover, option, f"Send {who(state, pack, self.mover)}")

    def choose(self, play: GamePlay, option: Stride | str) -> None:
        if isinstance(option, str):
            pass_by(play, self.seat, option, Order.MOVES)
        else:
            play.emit(MovementPlayed(self.seat, option.card, self.mover))
            play.then(ConsultMap(self.mover, self.seat, option.space))


def _submit(play: GamePlay, seat: int, space: str | None) -> None:
    if space:
        play.emit(Moved(seat, space, Gait.SENT))


class ConsultMap(Ask[str | None], frozen=True):
    topic = Topic.SMALL

    by: int
    space: str | None

    def options(self, state: State, pack: Pack) -> dict[str, str | None]:
        card = None if state.map_tried else held_with(Power.MAP, state.explorers[self.seat], pack)
        return {f"use:{card}": card, "accept": None} if card else {"accept": None}

    def prompt(self, state: State, pack: Pack) -> str:
        fate = f"send you to {space_name(self.space)}" if self.space else "stop you in a dead end"
        return f"{who(state, pack, self.by)} would {fate}. Do you resist?"

    def label(self, state: State, pack: Pack, option: str | None) -> Label:
        if option is None:
            return Label("Let it happen", "pass")
        odds = f"{percent(MAP_WORKS_UP_TO / SIDES)} to send the card back · once a turn"
        return Label(f"Use {pack.name_of(option)}", "pass", odds)

    def choose(self, play: GamePlay, option: str | None) -> None:
        if option:
            play.emit(MapConsulted(self.seat, option))
            play.then(ReadMap(self.seat, option, self.by, self.space))
        else:
            _submit(play, self.seat, self.space)


class ReadMap(RollFor, frozen=True):
    by: int
    space: str | None

    def follow(self, play: GamePlay, face: int) -> None:
        if face <= MAP_WORKS_UP_TO:
            play.emit(MovementReturned(self.seat, play.state.explorers[self.seat].trail[-1], self.by))
        else:
            _submit(play, self.seat, self.space)


class Arrive(Rule, frozen=True):
    seat: int

    def run(self, play: GamePlay) -> None:
        trim_trail(play, self.seat)
        play.then(Invite(play.state.living(self.seat + 1)[0]), Face())
