"""What the map says of the spaces that an adventurer can reach, and how far it is to the exit."""

from msgspec import Struct

from domain.games.adventurers.content.schema import Kind, Pack, Plan
from domain.games.adventurers.rules.dangers import WORTH_A_WARNING, on_entering, on_stopping
from domain.games.adventurers.rules.moving import is_open, leaps_from, steps_from
from domain.games.adventurers.secrets import clues_on_show
from domain.games.adventurers.state import State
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
    start, clues = state.players[seat].space, clues_on_show(state, seat)
    traps = {space for space, tile in zip(plan.tiles, state.tiles, strict=False) if tile.glyph in clues}

    def is_passable(space: str) -> bool:
        kind = plan.kind[space]
        return kind is Kind.CORRIDOR or (kind is Kind.LAVA and not state.tiles) or is_open(state, plan, space)

    edge, reached, steps = {start}, {start, *traps}, 0
    while edge:
        if any(plan.kind[space] is Kind.EXIT for space in edge):
            return steps
        edge = {way for space in edge for way in plan.ways[space] if way not in reached and is_passable(way)}
        reached |= edge
        steps += 1
    return None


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
