"""An adventurer's shortest way to the exit, and how it gets past the boulder."""

from msgspec import Struct
from msgspec.structs import replace

from domain.games.adventurers.content.schema import Kind, Plan
from domain.games.adventurers.rules.moving import is_open
from domain.games.adventurers.secrets import clues_on_show
from domain.games.adventurers.state import State

_BYPASSES = {Kind.LAVA: "lava", Kind.SUN: "lava", Kind.RIVER: "river", Kind.BRIDGE: "bridge"}


class WayOut(Struct, frozen=True):
    spaces: tuple[str, ...]
    """From the adventurer's space to the exit."""
    is_behind: bool
    """Whether the boulder has already passed the first of its spaces on this way."""
    bypass: str | None
    """By what to overtake it: `lava`, `river` or `bridge`."""
    must_follow: bool
    """Whether the boulder must roll on before this way is free."""


def way_out(state: State, plan: Plan, seat: int) -> WayOut | None:
    """Round the boulder, where it is or else where it will be. None where no such way is left."""
    for boulder in range(state.boulder, len(plan.track) - 1):
        if spaces := shortest_way(replace(state, boulder=boulder), plan, seat):
            joins = next((plan.along[space] for space in spaces if space in plan.along), len(plan.track))
            past = next((n for n, space in enumerate(spaces) if plan.along.get(space, 0) > boulder), 0)
            is_behind = joins <= state.boulder
            bypass = _BYPASSES.get(plan.kind[spaces[past - 1]]) if is_behind and past else None
            return WayOut(spaces, is_behind, bypass, boulder > state.boulder)
    return None


def shortest_way(state: State, plan: Plan, seat: int, through_boulder: bool = False) -> tuple[str, ...]:
    """From the seat's space to the exit, past the traps on show. Empty where there is none."""
    start, clues = state.players[seat].space, clues_on_show(state, seat)
    traps = {space for space, tile in zip(plan.tiles, state.tiles, strict=False) if tile.glyph in clues}

    def is_passable(space: str) -> bool:
        kind = plan.kind[space]
        is_waived = through_boulder if kind is Kind.CORRIDOR else kind is Kind.LAVA and not state.tiles
        return space not in traps and (is_waived or is_open(state, plan, space))

    ways: list[tuple[str, ...]] = [(start,)]
    reached = {start}
    for way in ways:
        if plan.kind[way[-1]] is Kind.EXIT:
            return way
        onward = [space for space in plan.ways[way[-1]] if space not in reached and is_passable(space)]
        reached.update(onward)
        ways.extend((*way, space) for space in onward)
    return ()
