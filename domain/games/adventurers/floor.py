"""The temple's floor as a board draws it, which no move changes."""

from functools import lru_cache

from msgspec import Struct

from domain.games.adventurers.content.schema import Kind, Plan

Line = tuple[int, int, int, int]
"""From one corner of the grid to the next: x, y, x, y."""


class SpaceView(Struct, frozen=True, omit_defaults=True):
    id: str
    kind: Kind
    x: int
    y: int
    width: int
    zone: int | None = None
    along: int | None = None
    """How far the boulder has rolled when it is here."""
    flow: tuple[int, int] | None = None
    """Where the river or the boulder goes from here."""


class Floor(Struct, frozen=True):
    spaces: dict[str, SpaceView]
    track: tuple[str, ...]
    brinks: tuple[str, ...]
    """The river's last spaces."""
    solid: tuple[Line, ...]
    dotted: tuple[Line, ...]


@lru_cache(maxsize=8)
def floor_of(plan: Plan) -> Floor:
    at = {(x, space.y): space.id for space in plan.space.values() for x in range(space.x, space.x + space.width)}
    solid: dict[Line, None] = {}
    dotted: dict[Line, None] = {}
    for (x, y), space in at.items():
        sides = {
            (x, y - 1): (x, y, x + 1, y),
            (x, y + 1): (x, y + 1, x + 1, y + 1),
            (x - 1, y): (x, y, x, y + 1),
            (x + 1, y): (x + 1, y, x + 1, y + 1),
        }
        for beside, line in sides.items():
            other = at.get(beside)
            if other != space:
                joined = other and (other in plan.space[space].leads_to or space in plan.space[other].leads_to)
                (dotted if joined else solid)[line] = None
    spaces = {
        id: SpaceView(id, one.kind, one.x, one.y, one.width, plan.zone.get(id), plan.along.get(id), _flow(plan, id))
        for id, one in plan.space.items()
    }
    return Floor(spaces, plan.track, tuple(plan.landing), tuple(solid), tuple(dotted))


def _flow(plan: Plan, space: str) -> tuple[int, int] | None:
    here = plan.space[space]
    onward = here.leads_to if here.kind is Kind.RIVER else plan.track[plan.along.get(space, len(plan.track)) + 1 :]
    if not onward:
        return None
    there = plan.space[onward[0]]
    return (0, there.y - here.y) if there.y != here.y else (1 if there.x > here.x else -1, 0)
