"""The treasure, and the ways in which a game ends."""

from collections.abc import Mapping

from domain.games.butkintuch.content.schema import Pack, Symbol
from domain.games.butkintuch.events.harm import TreasureTaken
from domain.games.butkintuch.events.turns import FlightBegan, GameEnded
from domain.games.butkintuch.layout import chart_of
from domain.games.butkintuch.rules.base import Ask, Deed, GamePlay
from domain.games.butkintuch.state import Ending, State
from domain.kernel.steps import Label
from domain.kernel.words import count

LEAVE_IT = "Leave it"


class Claim(Deed, frozen=True):
    def label(self, state: State, pack: Pack, seat: int) -> Label:
        place = state.archaeologists[seat].place
        home = chart_of(state.layout).from_start[place]
        return Label(
            "Take the treasure", "treasure", f"Carry it {count(home, 'step')} to win" if home else "Wins the game"
        )

    def do(self, play: GamePlay, seat: int) -> bool:
        if not play.state.disturbed:
            play.emit(FlightBegan())
        play.emit(TreasureTaken(seat))
        return not escapes(play, seat)


class ReachTreasure(Ask[bool], frozen=True):
    """Put on its own, so that nobody walks on past the treasure by a slip."""

    def options(self, state: State, pack: Pack) -> Mapping[str, bool]:
        return {"take:treasure": True, "leave": False} if state.may_claim(self.seat) else {}

    def prompt(self, state: State, pack: Pack) -> str:
        return "The treasure lies here. Do you take it?"

    def label(self, state: State, pack: Pack, option: bool) -> Label:
        return Claim().label(state, pack, self.seat) if option else Label(LEAVE_IT, detail="Anybody may take it")

    def choose(self, play: GamePlay, option: bool) -> None:
        if option:
            Claim().do(play, self.seat)


def escapes(play: GamePlay, seat: int) -> bool:
    """End the game if this seat has brought the treasure to the start."""
    state = play.state
    if state.carrier == seat and state.archaeologists[seat].place == state.layout.start:
        end(play, Ending.ESCAPED)
    return play.state.ending is not None


def end(play: GamePlay, ending: Ending) -> None:
    play.emit(GameEnded(ending))
    play.instead()


def loss(state: State, pack: Pack) -> Ending | None:
    """Why nobody can win any more, if that is so."""
    living = [one for one in state.archaeologists if one.health]
    if not living:
        return Ending.ALL_DEAD
    if not any(one.sanity for one in living) and not _cure_is_left(state, pack):
        return Ending.ALL_INSANE
    chart = chart_of(state.layout)
    unexplored = len(chart.hoped) - len(chart.laid)
    if not state.disturbed and len(state.tiles) < unexplored and chart.tiles_needed_at_last > len(state.tiles):
        return Ending.NO_WAY
    return None


def _cure_is_left(state: State, pack: Pack) -> bool:
    cards = [card for one in state.archaeologists for card in one.hand] + [card for _, card in state.dropped]
    chart = chart_of(state.layout)
    can_explore = any(place in chart.from_start for place in chart.doorways)
    if can_explore and any(pack.tile[tile].symbol is Symbol.ITEM for tile in state.tiles):
        cards += state.items
    return any(pack.item[card].cures for card in cards)
