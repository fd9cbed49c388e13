"""The beats of what the land does by itself: its cards, its creatures, the water sprite and the giant."""

from collections.abc import Iterator

from domain.games.adventure_land.content.schema import TILES, Terrain
from domain.games.adventure_land.events import adventures, fights, land, turns
from domain.games.adventure_land.events.base import foe_name
from domain.games.adventure_land.rules.base import piece_at
from domain.games.adventure_land.rules.terrain import stretch_swum
from domain.games.adventure_land.state import Party
from domain.games.adventure_land.telling.tale import Seen, Tale, Telling, seats_of
from domain.kernel.telling.beats import LONGEST_BEAT, Beat, Feat, Motion, Weight
from domain.kernel.words import listed

_SPRITE = "sprite"
_SETTING_UP = (
    land.TerrainTurned,
    land.CreatureAppeared,
    land.CompanionLost,
    land.SpriteSwam,
    adventures.CreatureMarched,
    adventures.LandFilled,
)


def _began(tale: Tale, event: turns.GameBegan, seen: Seen) -> Iterator[Beat]:
    """The set-up's many draws make one beat, unless they are made one by one at a real table."""
    while tale.comes(*_SETTING_UP):
        del tale.untold[0]
    voice, band = tale.move.voice, f"{len(event.starts)} adventurers"
    who = f"Each player has {band}" if voice.reader is None else f"You are {tale.who(voice.reader).name}, with {band}"
    yield Beat(f"{who} at the edge of the land. They only ever move east or south.", Weight.NOTABLE, voice.everybody)


def _filled(tale: Tale, event: adventures.LandFilled, seen: Seen) -> Iterator[Beat]:
    yield Beat("The land is filled with companions, swords, herbs and gold.")


def _turned(tale: Tale, event: land.TerrainTurned, seen: Seen) -> Iterator[Beat]:
    if event.terrain is Terrain.FOG:
        if not tale.comes(land.CreatureAppeared, adventures.CreatureMarched):
            field = event.outcomes[0]
            creature = seen.after.creature_on(field)
            stirs = f", and {foe_name(tale.pack, creature)} there must march" if creature else ""
            yield Beat(f"The fog stirs on {field}{stirs}.", pieces=(piece_at(field),))
        return
    cards = [event]
    while tale.untold and isinstance(more := tale.untold[0].event, land.TerrainTurned):
        if more.terrain is Terrain.FOG:
            break
        cards.append(more)
        del tale.untold[0]
    things = [
        f"{'' if one.terrain is Terrain.RIVER else 'a '}{TILES[one.terrain]} on {one.outcomes[0]}" for one in cards
    ]
    fields = [one.outcomes[0] for one in cards]
    motions = tuple(Motion("appear", f"tile:{field}") for field in fields)
    yield Beat(f"New on the map: {listed(things)}.", pieces=tuple(map(piece_at, fields)), motions=motions)


def _appeared(tale: Tale, event: land.CreatureAppeared, seen: Seen) -> Iterator[Beat]:
    card = tale.pack.cards[event.outcomes[0]]
    text = f"The {card.name} (strength {card.strength}) rises on {event.field}"
    yield _meeting(tale, text, event.field, seen, Motion("appear", f"creature:{event.field}"))


def _marched(tale: Tale, event: adventures.CreatureMarched, seen: Seen) -> Iterator[Beat]:
    text = f"{foe_name(tale.pack, seen.before.creature_on(event.origin))} marches from {event.origin} to {event.field}"
    walk = Motion("walk", f"creature:{event.field}", path=(piece_at(event.origin), piece_at(event.field)))
    yield _meeting(tale, text, event.field, seen, walk)


def _meeting(tale: Tale, text: str, field: str, seen: Seen, motion: Motion) -> Beat:
    seats: tuple[int, ...] = ()
    if tale.take(land.CompanionLost):
        text += ", where a companion is lost"
    if began := tale.take(fights.FightBegan):
        seats = began.fight.seats
        text += f" and attacks {tale.name(seen.after.party(began.fight.party))}"
    elif seen is tale.move.events[0]:
        seats = (seen.before.active,)
    weight = Weight.NOTABLE if began else Weight.ROUTINE
    return Beat(f"{text}.", weight, seats, (piece_at(field),), (motion,))


def _companion_lost(tale: Tale, event: land.CompanionLost, seen: Seen) -> Iterator[Beat]:
    yield Beat(f"The companion on {event.field} is lost in the fog.", pieces=(piece_at(event.field),))


def _swam(tale: Tale, event: land.SpriteSwam, seen: Seen) -> Iterator[Beat]:
    start = seen.before.sprite
    way = [*([start] if start else []), *stretch_swum(seen.before, tale.pack, event.field)]
    why = "where gold was carried ashore" if seen.before.adventure == "king" else "after the new gold"
    walk = Motion("walk", _SPRITE, path=tuple(map(piece_at, way)))
    yield Beat(f"The water sprite swims to {event.field}, {why}.", pieces=(_SPRITE,), motions=(walk,))


def _swept(tale: Tale, event: land.SweptAway, seen: Seen) -> Iterator[Beat]:
    party = seen.before.party(event.party)
    yield loss(tale, party, seen, f"The water sprite swims by {party[0].place} and drowns {tale.with_train(party)}.")


def _opened(tale: Tale, event: adventures.HideoutOpened, seen: Seen) -> Iterator[Beat]:
    text = f"{tale.who(event.seat).does('call')} out the giant, who holds the princess on {event.field}."
    appears = Motion("appear", f"creature:{event.field}")
    yield Beat(text, Weight.NOTABLE, tale.move.voice.everybody, (piece_at(event.field),), (appears,))


def _trampled(tale: Tale, event: adventures.Trampled, seen: Seen) -> Iterator[Beat]:
    party = seen.before.party(event.party)
    yield loss(tale, party, seen, f"The giant comes out on {party[0].place} and tramples {tale.with_train(party)}.")


def loss(tale: Tale, party: Party, seen: Seen, cause: str, *motions: Motion) -> Beat:
    seats, piece = seats_of(party), piece_at(party[0].place)
    whole = f"{cause} {tale.left_after(party, seen.after)}"
    return Beat(
        whole if len(whole) <= LONGEST_BEAT else cause,
        tale.weight(seats, Weight.DECISIVE),
        seats,
        (piece,),
        (*motions, Motion("harm", piece, "Lost")),
        Feat(seats[0], "lost an adventurer"),
    )


def _captured(tale: Tale, event: adventures.KingCaptured, seen: Seen) -> Iterator[Beat]:
    piece = piece_at(event.field)
    text = f"{foe_name(tale.pack, seen.before.creature_on(event.field))} on {event.field} now holds the king."
    touches = () if tale.move.seat is None else (tale.move.seat,)
    yield Beat(text, Weight.ROUTINE, touches, (piece,), (Motion("harm", piece, "The king!"),))


TOLD_BY: dict[type, Telling] = {
    turns.GameBegan: _began,
    adventures.LandFilled: _filled,
    land.TerrainTurned: _turned,
    land.CreatureAppeared: _appeared,
    adventures.CreatureMarched: _marched,
    land.CompanionLost: _companion_lost,
    land.SpriteSwam: _swam,
    land.SweptAway: _swept,
    adventures.HideoutOpened: _opened,
    adventures.Trampled: _trampled,
    adventures.KingCaptured: _captured,
}
