"""The three floors as they have been built, and the ways through them.

A cell is a number whose digits are its floor, row and column: 213 is C1 on floor 2.
A tile's hallways are a sum of sides.
"""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from heapq import heappop, heappush
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.paths import distances

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
ALL_SIDES = NORTH | EAST | SOUTH | WEST
SIDES = {NORTH: "north", EAST: "east", SOUTH: "south", WEST: "west"}
AHEAD = {NORTH: -10, EAST: 1, SOUTH: 10, WEST: -1}
FACING = {NORTH: SOUTH, EAST: WEST, SOUTH: NORTH, WEST: EAST}
COLUMNS = "ABCDEFGHI"

DIGGING = 4
"""What an unexplored space adds to a route, in steps: laying its tile takes a whole turn."""

_WAYS = tuple((side, AHEAD[side], FACING[side]) for side in SIDES)


def cell_at(floor: int, row: int, column: int) -> int:
    return 100 * floor + 10 * row + column


def floor_of(cell: int) -> int:
    return cell // 100


def row_of(cell: int) -> int:
    return cell // 10 % 10


def column_of(cell: int) -> int:
    return cell % 10


@cache
def cell_name(cell: int) -> str:
    """Such as `2C1`."""
    return f"{floor_of(cell)}{COLUMNS[column_of(cell) - 1]}{row_of(cell)}"


@cache
def side_names(hallways: int) -> tuple[str, ...]:
    return tuple(name for side, name in SIDES.items() if hallways & side)


@cache
def initials(hallways: int) -> str:
    return "".join(name[0] for name in side_names(hallways))


@cache
def turns_of(hallways: int) -> tuple[int, ...]:
    """The different ways in which a tile can lie, clockwise."""
    return tuple(dict.fromkeys((hallways << turn | hallways >> 4 - turn) & ALL_SIDES for turn in range(4)))


class Floor(Struct, frozen=True, gc=False):
    columns: int
    rows: int
    entry: int
    """The start, or the foot of the stairs from above."""
    goal: int
    """The head of the stairs down, or the treasure chamber."""


class Room(Struct, frozen=True, gc=False):
    cell: int
    hallways: int
    tile: str


class Layout(Struct, frozen=True, cache_hash=True):
    floors: tuple[Floor, ...] = ()
    caved_in: tuple[int, ...] = ()
    rooms: tuple[Room, ...] = ()
    opened: bool = False
    """The tiles have run out, so the stairs and the treasure chamber open to all their neighbours."""

    @property
    def start(self) -> int:
        return self.floors[0].entry

    @property
    def chamber(self) -> int:
        return self.floors[-1].goal

    def with_room(self, room: Room) -> "Layout":
        return replace(self, rooms=(*self.rooms, room))


@lru_cache(maxsize=64)
def cells_of(floors: tuple[Floor, ...]) -> tuple[int, ...]:
    return tuple(
        cell_at(number, row + 1, column + 1)
        for number, floor in enumerate(floors, 1)
        for row in range(floor.rows)
        for column in range(floor.columns)
    )


class Chart:
    """What follows from a layout. A stair is one place, which goes by the cell of its foot."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.feet = {upper.goal: lower.entry for upper, lower in pairwise(layout.floors)}
        self.heads = {foot: head for head, foot in self.feet.items()}
        self.landmarks = {*self.feet, *self.heads, layout.chamber}
        self.laid = dict.fromkeys((layout.start, *self.landmarks), ALL_SIDES)
        self.laid.update((room.cell, room.hallways) for room in layout.rooms)
        self.hoped = dict.fromkeys(cells_of(layout.floors), ALL_SIDES) | self.laid
        """The hallways of each cell, if every unexplored one turns out to be a crossing."""
        for cell in layout.caved_in:
            del self.hoped[cell]
        self._links: dict[int, list[int]] = {}
        self._routes: dict[int, dict[int, int]] = {}

    def ends(self, place: int) -> tuple[int, ...]:
        return (place, self.heads[place]) if place in self.heads else (place,)

    def links(self, place: int) -> list[int]:
        """The places one step away."""
        if place not in self._links:
            self._links[place] = list(self._beside(place, self.laid, self.layout.opened))
        return self._links[place]

    def hallways_of(self, cell: int) -> int:
        """Those on its tile, and any that have opened to the stairs."""
        if cell not in self.laid or not self.layout.opened:
            return self.laid.get(cell, 0)
        return self.laid[cell] | sum(side for side, ahead, _ in _WAYS if cell + ahead in self.landmarks)

    @cached_property
    def doorways(self) -> dict[int, list[tuple[int, int]]]:
        """By place: each unexplored cell that a hallway leads to, with the side by which it is entered."""
        found: dict[int, list[tuple[int, int]]] = {}
        for cell, hallways in () if self.layout.opened else self.laid.items():
            for side, ahead, facing in _WAYS:
                if hallways & side and cell + ahead in self.hoped and cell + ahead not in self.laid:
                    found.setdefault(self.feet.get(cell, cell), []).append((cell + ahead, facing))
        return found

    @cached_property
    def from_start(self) -> dict[int, int]:
        return distances([self.layout.start], self.links)

    def in_sight(self, place: int, reach: int) -> set[int]:
        """The places along straight, open hallways, and this one."""
        found = {place}
        for end in self.ends(place) if reach else ():
            for side, ahead, facing in _WAYS:
                for cell in range(end, end + reach * ahead, ahead):
                    if not self._meet(cell, side, cell + ahead, facing, self.laid, self.layout.opened):
                        break
                    found.add(self.feet.get(cell + ahead, cell + ahead))
        return found

    def route_to(self, goal: int) -> dict[int, int]:
        """About how many steps each place is from `goal`, where a way may still be dug."""
        if goal not in self._routes:
            opened = self.layout.opened
            self._routes[goal] = self._cheapest(goal, self.laid if opened else self.hoped, opened, 1, DIGGING)
        return self._routes[goal]

    @cached_property
    def tiles_needed(self) -> int | None:
        """The fewest that could still join the start to the treasure chamber. None if no number could."""
        return self._cheapest(self.layout.chamber, self.hoped, self.layout.opened, 0, 1).get(self.layout.start)

    @cached_property
    def tiles_needed_at_last(self) -> int:
        """The same, with the stairs open as they will be once the tiles have run out."""
        return self._cheapest(self.layout.chamber, self.hoped, True, 0, 1)[self.layout.start]

    def keeps_way(self, cell: int, hallways: int) -> bool:
        """Whether this floor's goal could still be reached with these hallways in an unexplored cell."""
        floor, hoped = self.layout.floors[floor_of(cell) - 1], self.hoped | {cell: hallways}

        def beside(here: int) -> list[int]:
            return [
                here + ahead
                for side, ahead, facing in _WAYS
                if hoped[here] & side and hoped.get(here + ahead, 0) & facing
            ]

        return floor.goal in distances([floor.entry], beside)

    def _meet(self, cell: int, side: int, other: int, facing: int, ground: dict[int, int], opened: bool) -> bool:
        if other not in ground:
            return False
        if ground[cell] & side and ground[other] & facing:
            return True
        return opened and (cell in self.landmarks or other in self.landmarks)

    def _beside(self, place: int, ground: dict[int, int], opened: bool) -> Iterator[int]:
        for cell in self.ends(place):
            for side, ahead, facing in _WAYS:
                if self._meet(cell, side, cell + ahead, facing, ground, opened):
                    yield self.feet.get(cell + ahead, cell + ahead)

    def _cheapest(self, goal: int, ground: dict[int, int], opened: bool, walking: int, digging: int) -> dict[int, int]:
        costs, edge = {goal: 0}, [(0, goal)]
        while edge:
            cost, place = heappop(edge)
            # The price is that of entering `place`, so the first offer to a neighbour need not be its best.
            cost += walking if place in self.laid else digging
            for other in self._beside(place, ground, opened):
                if cost < costs.get(other, cost + 1):
                    costs[other] = cost
                    heappush(edge, (cost, other))
        return costs


@lru_cache(maxsize=512)
def chart_of(layout: Layout) -> Chart:
    return Chart(layout)


@lru_cache(maxsize=512)
def legal_turns(layout: Layout, cell: int, entered: int, hallways: int) -> tuple[int, ...]:
    """The ways to lay a tile so that it meets the hallway on the side `entered`, and cuts off no stairs."""
    chart = chart_of(layout)
    return tuple(turn for turn in turns_of(hallways) if turn & entered and chart.keeps_way(cell, turn))


def place_name(layout: Layout, place: int) -> str:
    if place == layout.start:
        return "the start"
    if place == layout.chamber:
        return "the treasure chamber"
    if place == layout.floors[floor_of(place) - 1].entry:
        return f"the stairs between floors {floor_of(place) - 1} and {floor_of(place)}"
    return cell_name(place)
