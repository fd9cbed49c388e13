"""Movement along hallways, to a room that is known or into one that is not."""

from domain.games.butkintuch.content.schema import Pack, Symbol
from domain.games.butkintuch.events.base import who
from domain.games.butkintuch.events.rooms import DoorwayChosen, Walked
from domain.games.butkintuch.layout import SIDES, cell_name, chart_of, floor_of, initials, place_name
from domain.games.butkintuch.rules.base import Deed, GamePlay, cell_piece
from domain.games.butkintuch.rules.ending import ReachTreasure, escapes
from domain.games.butkintuch.rules.rooms import DrawTile
from domain.games.butkintuch.state import State
from domain.kernel.paths import distances
from domain.kernel.steps import Label
from domain.kernel.words import count, listed, percent

_GRAVE = 0.05
"""A smaller chance of death asks for no second touch, since it would do so in every turn."""


class Walk(Deed, frozen=True):
    place: int
    steps: int

    def label(self, state: State, pack: Pack, seat: int) -> Label:
        there = [
            who(state, pack, n) for n, one in enumerate(state.archaeologists) if one.place == self.place and one.health
        ]
        there += ["the treasure"] * (state.treasure == self.place) + list(map(pack.name_of, state.lying_at(self.place)))
        details = [count(self.steps, "step"), *([listed(there)] if there else [])]
        if state.carrier == seat:
            home = chart_of(state.layout).from_start[self.place]
            details.append(f"{home} from the start" if home else "wins the game")
        # Of a stair, the end that the walker comes to is the one to touch.
        coming_down = floor_of(state.archaeologists[seat].place) < floor_of(self.place)
        end = chart_of(state.layout).ends(self.place)[-1 if coming_down else 0]
        return Label(f"Go to {place_name(state.layout, self.place)}", cell_piece(end), " · ".join(details))

    def do(self, play: GamePlay, seat: int) -> bool:
        play.emit(Walked(seat, self.place, self.steps))
        if play.state.may_claim(seat):
            play.then(ReachTreasure(seat))
        return not escapes(play, seat)


class Explore(Deed, frozen=True):
    cell: int
    entered: int
    threshold: Walk
    """The way to the room from which it is entered."""

    def label(self, state: State, pack: Pack, seat: int) -> Label:
        hazard = sum(pack.tile[tile].symbol is Symbol.HAZARD for tile in state.tiles) / len(state.tiles)
        health = state.archaeologists[seat].health
        death = hazard * _deadliness(state, pack, health)
        odds = f"{percent(hazard)} hazard" + (f" · {percent(death)} to die" if death else "")
        risk = f"With {health} health, the chance that a hazard there kills you is {percent(death)}."
        text = f"Explore {cell_name(self.cell)} from the {SIDES[self.entered]}"
        return Label(text, cell_piece(self.cell), f"{odds} · ends your turn", risk=risk if death >= _GRAVE else None)

    def do(self, play: GamePlay, seat: int) -> bool:
        if self.threshold.steps:
            play.emit(Walked(seat, self.threshold.place, self.threshold.steps))
        play.emit(DoorwayChosen(seat, self.cell, self.entered))
        play.then(DrawTile(seat))
        return False


def _deadliness(state: State, pack: Pack, health: int) -> float:
    """The chance that the next hazard kills somebody with this health."""
    deck = [pack.hazard[card] for card in state.hazards or state.spent_hazards]
    deadly = (min(6, one.escape - 1) / 6 if one.escape else 1 for one in deck if one.health >= health)
    return sum(deadly) / len(deck) if deck else 0


def moving_deeds(state: State, seat: int) -> dict[str, Deed]:
    """The insane get no further than the first person whom they meet, and the treasure no further than the start."""
    one, most, chart = state.archaeologists[seat], state.turn.steps, chart_of(state.layout)
    stops = {state.layout.start} if state.carrier == seat else set()
    if not one.sanity:
        stops = {other.place for other in state.archaeologists if other.health and other is not one}
    links = (lambda place: () if place in stops else chart.links(place)) if stops else chart.links
    explorations: dict[str, Deed] = {}
    walks: dict[str, Deed] = {}
    for place, steps in distances([one.place], links, most).items():
        walk = Walk(place, steps)
        if steps:
            walks[f"go:{cell_name(place)}"] = walk
        if steps < most and place not in stops:
            for cell, entered in chart.doorways.get(place, ()):
                explorations[f"explore:{cell_name(cell)}:{initials(entered)}"] = Explore(cell, entered, walk)
    return explorations | walks
