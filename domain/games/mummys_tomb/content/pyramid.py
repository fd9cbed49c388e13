"""The pyramid: its spaces, and the ways between them."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from domain.kernel.paths import distances

CHAMBER = "chamber"
LEVELS = 3


class Way(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"
    STAIRS = "stairs"


_STRIDES = {
    Way.NORTH: ((0, 0, -1),),
    Way.EAST: ((0, 1, 0),),
    Way.SOUTH: ((0, 0, 1),),
    Way.WEST: ((0, -1, 0),),
    Way.STAIRS: ((1, 0, 0), (-1, 0, 0)),
}
_DIAGONALS = ((0, -1, -1), (0, 1, -1), (0, -1, 1), (0, 1, 1))


class Space(Struct, frozen=True, omit_defaults=True):
    """Columns and rows count from the ground level's corner, so a space shares them with the one below."""

    id: str
    level: int
    column: int
    row: int
    number: int = 0
    head: bool = False
    key: bool = False
    entrance: int | None = None
    """The seat that starts here."""


def space_id(level: int, column: int, row: int) -> str:
    return f"{level}{chr(ord('a') + column)}{row + 1}"


def space_name(space: str) -> str:
    return "the Chamber of Osiris" if space == CHAMBER else f"{space[1:].upper()} on level {space[0]}"


def heading(here: Space, there: Space) -> str:
    """Such as `north-east` or `up`."""
    if here.level != there.level:
        return "up" if there.level > here.level else "down"
    north = "" if there.row == here.row else "north" if there.row < here.row else "south"
    east = "" if there.column == here.column else "east" if there.column > here.column else "west"
    return "-".join(filter(None, (north, east)))


class Pyramid(Struct, frozen=True, dict=True):
    spaces: tuple[Space, ...]

    @cached_property
    def space(self) -> dict[str, Space]:
        return {space.id: space for space in (*self.spaces, Space(CHAMBER, LEVELS + 1, 0, 0))}

    @cached_property
    def heads(self) -> tuple[str, ...]:
        return tuple(space.id for space in self.spaces if space.head)

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return tuple(space.id for space in self.spaces if space.key)

    @cached_property
    def entrances(self) -> dict[int, str]:
        return {space.entrance: space.id for space in self.spaces if space.entrance is not None}

    @cached_property
    def exits(self) -> dict[str, dict[Way, tuple[str, ...]]]:
        """Where each sign on a movement card leads. None leads into the chamber, or out of it."""
        found = {one.id: {way: self._beside(one, _STRIDES[way]) for way in Way} for one in self.spaces}
        return found | {CHAMBER: dict.fromkeys(Way, ())}

    @cached_property
    def neighbours(self) -> dict[str, tuple[str, ...]]:
        """One step for the Mummy."""
        found = {one.id: sum(self.exits[one.id].values(), ()) + (CHAMBER,) * one.key for one in self.spaces}
        return found | {CHAMBER: self.keys}

    @cached_property
    def steps(self) -> dict[str, dict[str, int]]:
        """From any space to any other, the nearest first."""
        return {space: distances([space], self.neighbours.__getitem__) for space in self.space}

    def around(self, space: str) -> tuple[str, ...]:
        """Beside a space, diagonals too, and straight above and below it."""
        return sum(self.exits[space].values(), ()) + self._beside(self.space[space], _DIAGONALS)

    def ground_below(self, space: str) -> str:
        return space_id(1, self.space[space].column, self.space[space].row)

    def _beside(self, space: Space, strides: Iterable[tuple[int, int, int]]) -> tuple[str, ...]:
        reached = (space_id(space.level + up, space.column + east, space.row + south) for up, east, south in strides)
        return tuple(one for one in reached if one in self.space)
