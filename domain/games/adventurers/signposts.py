"""What the map says of the spaces that an adventurer can reach, and how far it is to the exit."""

from msgspec import Struct

from domain.games.adventurers.content.schema import Kind, Pack, Plan
from domain.games.adventurers.rules.dangers import WORTH_A_WARNING, on_entering, on_stopping
from domain.games.adventurers.rules.moving import leaps_from, steps_from
from domain.games.adventurers.state import State, Status
from domain.games.adventurers.way_out import shortest_way, way_out
from domain.kernel.words import percent

_WORDS = {
    Kind.ENTRANCE: "Go back",
    Kind.SUN: "Safe",
    Kind.RIVER: "Swim",
    Kind.BRIDGE: "Cross",
    Kind.EXIT: "Get out",
}


class Signpost(Struct):
    word: str
    danger: str | None
    """The chance of dying there, such as `29%`."""


def signposts(known: State, pack: Pack, seat: int | None) -> dict[str, Signpost]:
    """For the seat whose actions these are."""
    if seat is None or seat != known.active:
        return {}
    player, plan, found = known.players[seat], pack.plan, {}
    for space in (*steps_from(known, plan, player.space), *leaps_from(known, plan, player.space)):
        chance = on_entering(known, pack, seat, space).chance
        word = _word(plan, player.space, space)
        if space in plan.tile:
            word = "Trap" if chance == 1 else "Risk it" if chance else "Safe"
        if player.actions <= 1:
            chance += (1 - chance) * on_stopping(known, pack, space).chance
        found[space] = Signpost(word, percent(chance) if chance >= WORTH_A_WARNING else None)
    return found


def steps_to_exit(state: State, plan: Plan, seat: int) -> int | None:
    """By the shortest way past the traps on show, as if the boulder were not in it. None where no way is left."""
    way = shortest_way(state, plan, seat, through_boulder=True)
    return len(way) - 1 if way else None


def way_to_mark(known: State, plan: Plan, seat: int | None) -> tuple[str, ...]:
    """The way out, where the corridor's arrows do not show it: in the lava room, and behind the boulder."""
    if seat is None or not known.players or known.players[seat].status is not Status.INSIDE:
        return ()
    way = way_out(known, plan, seat)
    return way.spaces if way and (way.is_behind or plan.kind[way.spaces[0]] in (Kind.LAVA, Kind.SUN)) else ()


def _word(plan: Plan, start: str, end: str) -> str:
    if plan.kind[end] in _WORDS:
        return _WORDS[plan.kind[end]]
    if end in plan.zone:
        onward = -1 if start in plan.along else plan.zone[end] - plan.zone.get(start, -1)
    elif start in plan.along and end in plan.along:
        onward = plan.along[end] - plan.along[start]
    else:
        return "Go on" if start in plan.zone else "Step off"
    return "Go on" if onward > 0 else "Go back" if onward else "Aside"
