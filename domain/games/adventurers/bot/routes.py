"""The best way out from every space, weighing steps against risks."""

from functools import lru_cache
from heapq import heappop, heappush
from math import log
from typing import NamedTuple

from domain.games.adventurers.content.schema import RIVER_DECK, Kind, Pack, Plan
from domain.games.adventurers.odds import bridge_falls, trap_chances
from domain.games.adventurers.rules.walls import is_between_walls
from domain.games.adventurers.state import Face, State

STEPS_FOR_A_LIFE = 10
"""The price of risk: a risk of one in this many is worth a step."""
RIVER_RISK = 0.2
"""Of drowning, or of paying for a second roll."""
MASKED_LAVA = 0.5
"""How much of a masked tile's risk counts, since the way can be picked once the glyphs show."""
BOULDER_DELAY = 4
"""The steps lost by waiting for the boulder to clear a space."""


class Route(NamedTuple):
    cost: float
    next: str
    steps: int
    safety: float
    """The chance to survive the tiles, the bridge and the river that lie ahead."""
    entry: float
    """The chance to survive coming onto this space."""
    finds: int
    """The spaces ahead where something can be found."""
    exposed: int
    """The steps until it is off the boulder's track, or out of the walls room."""


def routes_for(state: State, pack: Pack, seat: int) -> dict[str, Route]:
    plan = pack.plan
    if state.tiles:
        traps = trap_chances(state, seat, state.clues)
    else:
        traps = (MASKED_LAVA * state.clues.count(None) / len(plan.tiles),) * len(plan.tiles)
    shut = (*state.open_suns, *[space for space in plan.zone if not is_between_walls(state, plan, space)])
    others = [p.load for n, p in enumerate(state.players) if n != seat and plan.kind.get(p.space) is Kind.BRIDGE]
    bridge = bridge_falls(state.planks, state.players[seat].load + sum(others))
    return _routes(plan, traps, shut, _rich(state, pack), bridge, plan.track[state.boulder])


def _rich(state: State, pack: Pack) -> tuple[str, ...]:
    """Where something is still to be found, beyond the walls room."""
    plan = pack.plan
    tiles = [at for n, at in enumerate(plan.tiles) if not state.tiles or state.tiles[n].face is not Face.SEARCHED]
    alcoves = [alcove.space for alcove in pack.alcoves if alcove.id not in state.emptied]
    return (*tiles, *alcoves, *plan.all_of(Kind.RIVER)[: len(state.decks[RIVER_DECK]) // 2])


@lru_cache(maxsize=256)
def _routes(
    plan: Plan, traps: tuple[float, ...], shut: tuple[str, ...], rich: tuple[str, ...], bridge: float, boulder: str
) -> dict[str, Route]:
    risks = dict(zip(plan.tiles, traps, strict=True)) | dict.fromkeys(shut, 1.0)
    risks |= dict.fromkeys(plan.all_of(Kind.BRIDGE), bridge) | dict.fromkeys(plan.landing, RIVER_RISK)
    sources, along, zone = _sources(plan), plan.along, plan.zone
    found: dict[str, Route] = {}
    edge = [(0.0, way_out, way_out, 0, 1.0, 0, 0) for way_out in plan.all_of(Kind.EXIT)]
    while edge:
        cost, space, onward, steps, safety, finds, exposed = heappop(edge)
        if space in found:
            continue
        entry = 1 - risks.get(space, 0.0)
        found[space] = Route(cost, onward, steps, safety, entry, finds, exposed)
        if entry <= 0:
            continue
        cost += 1 - STEPS_FOR_A_LIFE * log(entry) + BOULDER_DELAY * (space == boulder)
        finds += space in rich
        for source in sources[space]:
            if source not in found:
                same = space in along if source in along else space in zone
                heappush(edge, (cost, source, space, steps + 1, safety * entry, finds, 1 + exposed * same))
    return found


@lru_cache(maxsize=8)
def _sources(plan: Plan) -> dict[str, list[str]]:
    sources: dict[str, list[str]] = {space: [] for space in plan.space}
    for space, ways in plan.ways.items():
        for way in ways:
            sources[way].append(space)
    return sources
