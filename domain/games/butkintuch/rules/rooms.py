"""A new room: its tile is drawn and laid, and its item or hazard is dealt with."""

from collections.abc import Mapping
from math import inf

from domain.games.butkintuch.content.schema import HALLWAYS, Pack, Symbol
from domain.games.butkintuch.events import rooms
from domain.games.butkintuch.events.items import NothingFound
from domain.games.butkintuch.layout import (
    AHEAD,
    FACING,
    SIDES,
    Room,
    cell_name,
    chart_of,
    floor_of,
    initials,
    legal_turns,
    side_names,
)
from domain.games.butkintuch.rules.base import Ask, Draw, DrawCard, GamePlay, cell_piece
from domain.games.butkintuch.rules.health import affect
from domain.games.butkintuch.rules.items import FindItem
from domain.games.butkintuch.state import Digging, State
from domain.kernel import dice
from domain.kernel.bags import draw_from
from domain.kernel.chance import Odds
from domain.kernel.steps import Label
from domain.kernel.words import listed


def digging_of(state: State) -> tuple[Digging, str]:
    digging = state.turn.digging
    assert digging is not None
    assert digging.tile is not None
    return digging, digging.tile


def turns_for(state: State, pack: Pack) -> tuple[int, ...]:
    """The ways in which the tile in hand may lie."""
    digging, tile = digging_of(state)
    return legal_turns(state.layout, digging.cell, digging.entered, HALLWAYS[pack.tile[tile].shape])


def ways_on(state: State, hallways: int) -> list[int]:
    """The cells that the tile in hand would lead on to."""
    digging, hoped = digging_of(state)[0], chart_of(state.layout).hoped
    sides = (side for side in SIDES if hallways & side and side != digging.entered)
    return [digging.cell + AHEAD[side] for side in sides if hoped.get(digging.cell + AHEAD[side], 0) & FACING[side]]


def way_left(state: State, hallways: int) -> float:
    """About how far the treasure chamber is from where the tile in hand would lead."""
    chart = chart_of(state.layout)
    route = chart.route_to(state.layout.chamber)
    return min((route.get(chart.feet.get(cell, cell), inf) for cell in ways_on(state, hallways)), default=inf)


class DrawTile(DrawCard, frozen=True):
    def odds(self, state: State, pack: Pack) -> Odds:
        return draw_from("tiles", state.tiles, self.seat)

    def prompt(self, state: State, pack: Pack) -> str:
        return "Turn up a floor tile."

    def face_name(self, pack: Pack, face: str) -> str:
        tile = pack.tile[face]
        return f"{tile.name} ({tile.shape}, {tile.symbol})"

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(rooms.TileDrawn(outcomes))
        if turns_for(play.state, play.pack):
            play.then(LayTile(self.seat))
        else:
            play.emit(rooms.TileSetAside(outcomes[0]))
            play.then(self)


class LayTile(Ask[int], frozen=True):
    def options(self, state: State, pack: Pack) -> Mapping[str, int]:
        return {f"lay:{initials(turn)}": turn for turn in turns_for(state, pack)}

    def prompt(self, state: State, pack: Pack) -> str:
        return f"You drew {pack.name_of(digging_of(state)[1])}. Turn the tile, then lay it."

    def label(self, state: State, pack: Pack, option: int) -> Label:
        cell, layout = digging_of(state)[0].cell, state.layout
        goal = "treasure" if floor_of(cell) == floor_of(layout.chamber) else "stairs"
        is_nearer = way_left(state, option) < chart_of(layout).route_to(layout.chamber).get(cell, inf)
        detail = f"{'Towards' if is_nearer else 'Away from'} the {goal}" if ways_on(state, option) else "A dead end"
        return Label(f"Lay it open to the {listed(side_names(option))}", f"turn:{initials(option)}", detail)

    def choose(self, play: GamePlay, option: int) -> None:
        digging, tile = digging_of(play.state)
        play.emit(rooms.TileLaid(self.seat, Room(digging.cell, option, tile)))
        if play.pack.tile[tile].symbol is Symbol.HAZARD:
            if not play.state.hazards:
                play.emit(rooms.HazardsShuffled())
            play.then(MeetHazard(self.seat))
        elif play.state.items:
            play.then(FindItem(self.seat))
        else:
            play.emit(NothingFound())


class MeetHazard(DrawCard, frozen=True):
    def odds(self, state: State, pack: Pack) -> Odds:
        return draw_from("hazards", state.hazards, self.seat)

    def prompt(self, state: State, pack: Pack) -> str:
        return "Draw a hazard card."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(rooms.HazardMet(outcomes, self.seat))
        if play.pack.hazard[outcomes[0]].escape:
            play.then(RollToEscape(self.seat, outcomes[0]))
        else:
            _strike(play, self.seat, outcomes[0])


class RollToEscape(Draw, frozen=True):
    hazard: str

    def odds(self, state: State, pack: Pack) -> Odds:
        return dice.roll("hazard-die", self.seat)

    def prompt(self, state: State, pack: Pack) -> str:
        hazard = pack.hazard[self.hazard]
        return f"Roll the die: {hazard.escape} or more escapes {hazard.name}."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        escaped = int(outcomes[0]) >= play.pack.hazard[self.hazard].escape
        play.emit(rooms.RolledToEscape(outcomes, self.seat, self.hazard, escaped))
        if not escaped:
            _strike(play, self.seat, self.hazard)


def _strike(play: GamePlay, seat: int, card: str) -> None:
    hazard = play.pack.hazard[card]
    affect(play, seat, -hazard.health, -hazard.sanity)
    if hazard.cave_in and play.state.archaeologists[seat].health:
        play.then(CaveIn(seat))


class CaveIn(Ask[int], frozen=True):
    """Like a tile, rubble may not cut off the stairs."""

    def options(self, state: State, pack: Pack) -> Mapping[str, int]:
        chart, place = chart_of(state.layout), state.archaeologists[self.seat].place
        beside = (place + ahead for ahead in AHEAD.values())
        unexplored = (cell for cell in beside if cell in chart.hoped and cell not in chart.laid)
        return {f"cave:{cell_name(cell)}": cell for cell in unexplored if chart.keeps_way(cell, 0)}

    def prompt(self, state: State, pack: Pack) -> str:
        mishap = state.archaeologists[self.seat].mishap
        return f"{pack.name_of(mishap.hazard) if mishap else 'A hazard'}: which space beside you caves in?"

    def label(self, state: State, pack: Pack, option: int) -> Label:
        return Label(f"Let {cell_name(option)} cave in", cell_piece(option), "Nobody can ever pass there")

    def choose(self, play: GamePlay, option: int) -> None:
        play.emit(rooms.CavedIn(option))
