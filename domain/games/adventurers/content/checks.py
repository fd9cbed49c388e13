"""Whether a pack whose cells all make sense could be played."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from domain.games.adventurers.content.schema import DECKS, ZONES, Alcove, Kind, Pack, Space
from domain.kernel.paths import distances
from domain.packs.entries import PackEntry
from domain.packs.faults import Fault, quoted

FEWEST_ADVENTURERS = 12
"""Two for each of six seats."""
LARGEST_DECK = 60

Tables = Mapping[str, Sequence[PackEntry[Any]]]


def faults(pack: PackEntry[Pack], tables: Tables) -> list[Fault]:
    """The ways through the temple are judged only once its spaces are sound."""
    spaces = tables["spaces"]
    board = [*_repeated(spaces), *_overlaps([*spaces, *tables["alcoves"]]), *_counts(spaces)]
    board = board or [*_ways(pack.value, spaces), *_track(pack), *_room(pack, spaces), *_suns(pack.value, spaces)]
    board = board or list(_way_out(pack.value, spaces))
    return [*board, *_cards(pack.value, tables), *_alcoves(pack.value, tables["alcoves"])]


def _touch(one: Space, x: int, y: int, width: int = 1) -> bool:
    if one.y == y:
        return one.x + one.width == x or x + width == one.x
    return abs(one.y - y) == 1 and one.x < x + width and x < one.x + one.width


def _repeated(entries: Sequence[PackEntry[Any]]) -> Iterator[Fault]:
    seen = set()
    for entry in entries:
        if not entry.value.id:
            yield entry.place.fault("A name with no letter needs an id beside it.", "id")
        elif entry.value.id in seen:
            yield entry.place.fault(f"The id {quoted(entry.value.id)} is used twice.", "id")
        seen.add(entry.value.id)


def _overlaps(entries: Sequence[PackEntry[Any]]) -> Iterator[Fault]:
    taken: dict[tuple[int, int], Any] = {}
    for entry in entries:
        thing = entry.value
        for x in range(thing.x, thing.x + getattr(thing, "width", 1)):
            if (other := taken.setdefault((x, thing.y), thing)) is not thing:
                yield entry.place.fault(f"This lies on top of {quoted(other.id)}.", "x")


def _counts(spaces: Sequence[PackEntry[Space]]) -> Iterator[Fault]:
    for kind in (Kind.ENTRANCE, Kind.EXIT, Kind.BRIDGE, Kind.WALLS, Kind.SUN):
        found = [entry for entry in spaces if entry.value.kind is kind]
        if not found and kind is not Kind.BRIDGE:
            yield spaces[-1].place.fault(f"The temple needs a space of the kind “{kind}”.", "kind")
        if len(found) > 1 and kind not in (Kind.WALLS, Kind.SUN):
            yield found[1].place.fault(f"The temple can have only one {kind}.", "kind")


def _ways(pack: Pack, spaces: Sequence[PackEntry[Space]]) -> Iterator[Fault]:
    plan = pack.plan
    for entry in spaces:
        space = entry.value
        for other in map(plan.space.__getitem__, space.leads_to):
            if not _touch(space, other.x, other.y, other.width):
                yield entry.place.fault(f"{quoted(other.id)} shares no side with this space.", "leads_to")
        if space.kind is Kind.RIVER:
            downstream = distances([space.id], lambda at: [] if at in plan.landing else plan.ways[at])
            if len(space.leads_to) != 1 or plan.kind[space.leads_to[0]] not in (Kind.RIVER, Kind.CORRIDOR):
                message = "A river space leads to one space: the next one down the river, or the corridor at its end."
                yield entry.place.fault(message, "leads_to")
            elif not downstream.keys() & plan.landing.keys():
                yield entry.place.fault("From here the river never comes to the corridor.", "leads_to")
        if Kind.EXIT in (space.kind, *map(plan.kind.get, space.leads_to)):
            others = space.leads_to if space.kind is Kind.EXIT else (space.id,)
            if set(others) - set(pack.track[-1:]):
                yield entry.place.fault("Only the boulder’s last space may join the exit.", "leads_to")


def _track(entry: PackEntry[Pack]) -> Iterator[Fault]:
    track, plan = entry.value.track, entry.value.plan
    if not 2 <= len(set(track)) == len(track):
        yield entry.place.fault("The boulder needs two spaces or more, and comes to each once.", "boulder")
    for space in track:
        if plan.kind[space] not in (Kind.CHUTE, Kind.CORRIDOR):
            yield entry.place.fault(f"{quoted(space)} is neither chute nor corridor.", "boulder")
    for one, another in pairwise(map(plan.space.__getitem__, track)):
        if another.id not in one.leads_to and one.id not in another.leads_to:
            yield entry.place.fault(f"No way joins {quoted(one.id)} to {quoted(another.id)}.", "boulder")


def _room(pack: PackEntry[Pack], spaces: Sequence[PackEntry[Space]]) -> Iterator[Fault]:
    plan, room = pack.value.plan, [entry for entry in spaces if entry.value.kind is Kind.WALLS]
    rows = sorted({entry.value.y for entry in room})
    is_block = len(rows) == ZONES == rows[-1] - rows[0] + 1 and len(room) == ZONES * plan.room_width
    if not is_block or plan.room_width % 2 or any(entry.value.width > 1 for entry in room):
        message = f"The walls room is a block of single spaces: {ZONES} rows, and an even number of columns."
        yield room[0].place.fault(message, "kind")
    margin = max(entry.value.x for entry in room) + 1
    for entry in spaces:
        if entry.value.y in rows and entry.value.x <= margin < entry.value.x + entry.value.width:
            yield entry.place.fault("The zones’ clues lie here, to the right of the walls room.", "x")
    for side in ("left", "right"):
        if sum(card in (side, "both") for card in pack.value.wall_deck) < plan.room_width // 2:
            yield pack.place.fault(f"Too few cards move the {side} wall for it to reach the middle.", "walls", side)


def _suns(pack: Pack, spaces: Sequence[PackEntry[Space]]) -> Iterator[Fault]:
    for entry in spaces:
        if entry.value.kind is Kind.SUN and entry.value.opened_by not in pack.track[1:-1]:
            yield entry.place.fault("Name a space that the boulder passes, between its first and last.", "opened_by")
        if entry.value.kind is not Kind.SUN and entry.value.opened_by:
            yield entry.place.fault("Only a Sun space is opened by the boulder.", "opened_by")


def _way_out(pack: Pack, spaces: Sequence[PackEntry[Space]]) -> Iterator[Fault]:
    plan = pack.plan
    reached = distances(plan.all_of(Kind.ENTRANCE), plan.ways.__getitem__)
    for entry in spaces:
        kind = entry.value.kind
        if kind is Kind.EXIT and entry.value.id not in reached:
            yield entry.place.fault("No way leads from the entrance to this exit.", "leads_to")
        if kind is Kind.SUN and not distances([entry.value.id], plan.ways.__getitem__).keys() & plan.all_of(Kind.EXIT):
            yield entry.place.fault("No way leads from this Sun space to the exit.", "leads_to")


def _cards(pack: Pack, tables: Tables) -> Iterator[Fault]:
    yield from _repeated([entry for table, entries in tables.items() if table != "spaces" for entry in entries])
    if len(pack.adventurers) < FEWEST_ADVENTURERS:
        message = f"Six seats need {FEWEST_ADVENTURERS} adventurers, and there are {len(pack.adventurers)}."
        yield tables["adventurers"][-1].place.fault(message, "name")
    tiles = sum(space.kind is Kind.LAVA for space in pack.spaces)
    if not ZONES < len(pack.glyphs) == tiles:
        message = f"Each lava space needs a glyph, {ZONES + 1} at least: there are {len(pack.glyphs)} for {tiles}."
        yield tables["glyphs"][-1].place.fault(message, "name")
    for column, deck in zip(DECKS, pack.decks, strict=True):
        if not 1 <= len(deck) <= LARGEST_DECK:
            message = f"A deck has 1 to {LARGEST_DECK} cards, and this one has {len(deck)}."
            yield tables["treasures"][-1].place.fault(message, column)


def _alcoves(pack: Pack, alcoves: Sequence[PackEntry[Alcove]]) -> Iterator[Fault]:
    for entry in alcoves:
        alcove = entry.value
        space = pack.plan.space[alcove.space]
        if space.kind is not Kind.CORRIDOR or not _touch(space, alcove.x, alcove.y):
            yield entry.place.fault("An alcove is opened from a corridor space that shares a side with it.", "space")
        elif pack.alcove_at[alcove.space] is not alcove:
            yield entry.place.fault("Another alcove is opened from this space.", "space")
