"""The beats of walks, of new rooms and of what is in them."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from domain.games.butkintuch.content.schema import Symbol
from domain.games.butkintuch.events import items, rooms
from domain.games.butkintuch.layout import AHEAD, Chart, cell_name, chart_of, floor_of
from domain.games.butkintuch.rules.base import cell_piece
from domain.games.butkintuch.state import UNSEEN
from domain.games.butkintuch.telling.cards import described
from domain.games.butkintuch.telling.causes import Cause, in_turn, is_followed, pawn_piece, toll_of
from domain.kernel.paths import distances
from domain.kernel.telling.beats import Beat, Feat, Motion, Weight
from domain.kernel.words import count, listed


def walk_beat(cause: Cause, walk: rooms.Walked) -> Beat:
    move, state, seat = cause.move, cause.after, walk.seat
    chart, one = chart_of(state.layout), move.who(seat)
    old, new = floor_of(cause.before.archaeologists[seat].place), floor_of(walk.place)
    text, weight, feat = f"{one.does('walk')} {count(walk.steps, 'step')}", Weight.ROUTINE, None
    if state.carrier == seat:
        home, weight = chart.from_start[walk.place], Weight.NOTABLE
        text = f"{one.does('carry')} the treasure {count(walk.steps, 'step')}"
        text += f": {home} more to the start"
    elif state.treasure == walk.place:
        text, weight = f"{text} and {one.verb('reach')} the treasure", Weight.NOTABLE
    elif new != old:
        text += f", {'down' if new > old else 'up'} to floor {new}"
        feat = Feat(seat, f"reached floor {new}") if new > old else None
    elif walk.place in chart.heads:
        text += " to the stairs"
    met = state.company(seat)
    if met and state.carrier != seat:
        text += f", and {one.verb('meet')} {listed(str(move.who(other)) for other in met)}"
    return Beat(f"{text}.", weight, (seat,), (pawn_piece(seat),), _steps(cause), feat)


def room_beats(cause: Cause) -> Iterator[Beat]:
    """As much of an exploration as this move holds, from the walk to the item or the hazard."""
    move, seat = cause.move, cause.before.turn.seat
    laid, digging = cause.find(rooms.TileLaid), cause.after.turn.digging
    cell = digging.cell if digging else cause.after.archaeologists[seat].place
    if beat := _hazard(cause, seat) or _item(cause, seat) or _tile(cause, seat):
        shown = (Motion("appear", f"room:{cell_name(cell)}"),) if laid else ()
        yield replace(beat, touches=(seat,), pieces=(cell_piece(cell),), motions=_steps(cause) + shown + beat.motions)
    elif walk := cause.find(rooms.Walked):
        yield walk_beat(cause, walk)
    elif not cause.before.turn.digging:
        yield Beat(f"{move.who(seat).does('draw')} a tile to lay.", touches=(seat,), pieces=(cell_piece(cell),))


def cave_in_beat(cause: Cause, fall: rooms.CavedIn) -> Beat:
    seat = cause.before.turn.seat
    text = f"The roof caves in beside {cause.move.who(seat)}, and blocks that space for good."
    return Beat(text, touches=(seat,), pieces=(cell_piece(fall.cell),))


def _hazard(cause: Cause, seat: int) -> Beat | None:
    met, roll = cause.find(rooms.HazardMet), cause.find(rooms.RolledToEscape)
    if (card := roll.hazard if roll else met.outcomes[0] if met else None) is None:
        return None
    one, hazard, toll = cause.move.who(seat), cause.move.pack.hazard[card], toll_of(cause)
    deeds = [one.verb("explore"), f"{one.verb('run')} into {hazard.name}"] if met else []
    dice: tuple[Motion, ...] = ()
    if roll:
        against = "" if met else f" against {hazard.name}"
        deeds.append(f"{one.verb('roll')} {roll.outcomes[0]}{against} ({hazard.escape} needed)")
        deeds += [f"{one.verb('escape')} unhurt"] * roll.escaped
        dice = (Motion("dice", faces=roll.outcomes),)
    elif hazard.escape and not toll.changes:
        deeds.append(f"must roll {hazard.escape} or more to escape")
    # A rival's scratch must not push the reader's own news out of the headline.
    weight = toll.weight if toll.fate else _own_news(cause, seat)
    text = f"{one} {in_turn([*deeds, *toll.changes, *toll.fate])}.{toll.sequel}"
    return Beat(text, weight, motions=dice + toll.motions, feat=toll.feat)


def _item(cause: Cause, seat: int) -> Beat | None:
    one, pack = cause.move.who(seat), cause.move.pack
    finds = f"{one.does('explore')} and {one.verb('find')}"
    if cause.find(items.NothingFound):
        return Beat(f"{finds} a bare room: no items are left.")
    if (found := cause.find(items.ItemFound)) is None:
        return None
    curse = cause.find(items.CurseBound)
    if (card := curse.card if curse else found.outcomes[0]) == UNSEEN:
        return Beat(f"{finds} an item.", motions=(Motion("gain", pawn_piece(seat), "+1 card"),))
    shown = Motion("harm", pawn_piece(seat), "Cursed") if curse else Motion("appear", f"hand:{card}")
    feat = Feat(seat, f"{'was cursed with' if curse else 'found'} {pack.name_of(card)}")
    return Beat(f"{finds} {described(pack, card)}.", _own_news(cause, seat), motions=(shown,), feat=feat)


def _tile(cause: Cause, seat: int) -> Beat | None:
    one, pack = cause.move.who(seat), cause.move.pack
    if laid := cause.find(rooms.TileLaid):
        return Beat(f"{one.does('lay')} {pack.name_of(laid.room.tile)} and {one.verb('step')} in.")
    if aside := cause.find(rooms.TileSetAside):
        return Beat(f"{one.does('draw')} {pack.name_of(aside.tile)}, which would block the only way. It is set aside.")
    if not is_followed(cause.move, seat):
        return None
    if drawn := cause.find(rooms.TileDrawn):
        tile = pack.tile[drawn.outcomes[0]]
        holds = "an item" if tile.symbol is Symbol.ITEM else "a hazard"
        return Beat(f"{one.does('explore')} and {one.verb('draw')} {tile.name}, a room with {holds} in it.")
    return Beat(f"{one.does('head')} into an unexplored space.")


def _own_news(cause: Cause, seat: int) -> Weight:
    return Weight.NOTABLE if is_followed(cause.move, seat) else Weight.ROUTINE


def _steps(cause: Cause) -> tuple[Motion, ...]:
    seat = cause.before.turn.seat
    start, end = cause.before.archaeologists[seat].place, cause.after.archaeologists[seat].place
    if start == end:
        return ()
    path = tuple(map(cell_piece, _way(chart_of(cause.after.layout), start, end)))
    return (Motion("walk", pawn_piece(seat), path=path),)


def _way(chart: Chart, start: int, end: int) -> list[int]:
    """The cells of a shortest walk, with those ends of a stair that it touches."""
    left, places = distances([end], chart.links), [start]
    while left.get(places[-1]):
        places.append(min(chart.links(places[-1]), key=left.__getitem__))
    cells: list[int] = []
    for here, there in pairwise(places):
        pairs = ((a, b) for a in chart.ends(here) for b in chart.ends(there) if b - a in AHEAD.values())
        cells += next(pairs)
    return list(dict.fromkeys(cells))
