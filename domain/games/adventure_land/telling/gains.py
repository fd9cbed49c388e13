"""The beats of journeys, and of what is gained by them: tiles, companions, keys and the hiding place."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.games.adventure_land.adventures.base import creature_points
from domain.games.adventure_land.content.reading import POINTS_NEEDED
from domain.games.adventure_land.content.schema import CITY_COLOURS, TILES
from domain.games.adventure_land.events import adventures, fights, land, turns
from domain.games.adventure_land.events.base import foe_name
from domain.games.adventure_land.rules.base import piece_at
from domain.games.adventure_land.state import MOVES_A_TURN, figures
from domain.games.adventure_land.telling.tale import Seen, Tale, Telling, seats_of
from domain.kernel.telling.beats import Beat, Feat, Motion, Weight
from domain.kernel.words import count

Gain = land.CompanionJoined | land.GoldTaken | land.TileTaken


class _Find(NamedTuple):
    seat: int
    words: str
    """To follow the finder's name."""
    motion: Motion


def _find(tale: Tale, event: Gain, seen: Seen) -> _Find:
    piece = piece_at(event.field)
    if isinstance(event, land.TileTaken):
        kind, verb = TILES[event.terrain], tale.who(event.seat).verb("find")
        which = "".join(f": {tale.pack.name_of(card)} (+{tale.pack.strength[card]})" for card in event.outcomes)
        return _Find(event.seat, f"{verb} a {kind}{which}", Motion("gain", piece, f"+1 {kind}"))
    finder = seen.after.adventurer(event.adventurer)
    who = tale.who(finder.seat)
    if isinstance(event, land.GoldTaken):
        purse = finder.gold if event.carried else seen.after.players[finder.seat].gold
        words = f"{who.verb('take')} 1 gold" + (f", which makes {purse}" if purse > 1 else "")
        return _Find(finder.seat, words, Motion("gain", piece, "+1 gold"))
    words = f"{who.verb('gain')} a companion: strength {figures(seen.after.standing_on(event.field))}"
    return _Find(finder.seat, words, Motion("gain", piece, "+1 companion"))


def _find_on(tale: Tale, field: str) -> _Find | None:
    for seen in tale.this_turn():
        if isinstance(seen.event, Gain) and seen.event.field == field:
            tale.untold.remove(seen)
            return _find(tale, seen.event, seen)
    return None


def _moved(tale: Tale, event: land.Moved, seen: Seen) -> Iterator[Beat]:
    who, party, field = tale.who(event.seat), seen.before.party(event.party), event.field
    path = (piece_at(event.origin), piece_at(field))
    motions = tuple(Motion("walk", one.id, path=path) for one in party)
    seats, weight = seats_of(party), Weight.ROUTINE
    troop = "your troop" if tale.move.voice.reader in seats else "a troop"
    text = f"{who.does('move')} {troop} to {field}" if party[1:] else f"{who.does('move')} to {field}"
    others = [one for one in seen.before.standing_on(field) if one.seat not in seats]
    if others and seen.after.adventure != "king":
        seats += seats_of(tuple(others))
        text += f" (now a troop of {len(seats)})"
    if began := tale.take(fights.FightBegan):
        fight = began.fight
        attacks = f"{who.does('lead')} {troop} against" if party[1:] else who.does("attack")
        text = f"{attacks} {foe_name(tale.pack, fight.foe)} on {field}"
        text += f", with strength {fight.total} against {fight.strength}"
        text += "" if tale.comes(fights.FightWon, fights.FightLost) else " so far"
        weight = tale.weight(seats, Weight.NOTABLE)
    elif find := _find_on(tale, field):
        text += f" and {find.words}"
        motions += (find.motion,)
        weight = tale.weight((find.seat,), Weight.NOTABLE)
    yield Beat(f"{text}.", weight, seats, path[1:], motions)


def _found(tale: Tale, event: Gain, seen: Seen) -> Iterator[Beat]:
    find = _find(tale, event, seen)
    text = f"Standing on {event.field}, {tale.who(find.seat)} {find.words}."
    yield Beat(text, tale.weight((find.seat,), Weight.NOTABLE), (find.seat,), (piece_at(event.field),), (find.motion,))


def _passed(tale: Tale, event: turns.Passed, seen: Seen) -> Iterator[Beat]:
    who = tale.who(event.seat)
    text = who.does("pass") if seen.before.moves_left == MOVES_A_TURN else f"{who.does('make')} no second move"
    yield Beat(f"{text}.", touches=(event.seat,))


def _key_gained(tale: Tale, event: adventures.KeyGained, seen: Seen) -> Iterator[Beat]:
    who, key, held = tale.who(event.seat), f"the {event.colour} key", len(seen.after.players[event.seat].keys)
    if event.price:
        text = f"{who.does('buy')} {key} for {event.price} gold"
    else:
        text = f"{who.does('have')} enough people in {tale.pack.city[event.colour].name} to earn {key}"
    piece = f"player:{event.seat}"
    text, has_all = f"{text}: {held} of {len(CITY_COLOURS)} keys.", held == len(CITY_COLOURS)
    short = POINTS_NEEDED[seen.after.seats] - creature_points(seen.after, tale.pack, event.seat)
    if has_all and short > 0:
        text += f" {count(short, 'more point')} will find the giant."
    yield Beat(
        text,
        Weight.DECISIVE if has_all else Weight.NOTABLE,
        (event.seat,),
        (piece,),
        (Motion("gain", piece, "+1 key"),),
        Feat(event.seat, f"got {key}"),
    )


def _looked(tale: Tale, event: adventures.HideoutDrawn | adventures.HideoutSeen, seen: Seen) -> Iterator[Beat]:
    who = tale.who(event.seat)
    field = event.field if isinstance(event, adventures.HideoutSeen) else next(iter(event.outcomes), None)
    where = f"that the giant holds the princess on {field}" if field else "where the giant holds the princess"
    pieces = (piece_at(field),) if field else ()
    yield Beat(
        f"With five keys and enough points, {who.does('learn')} {where}.",
        Weight.DECISIVE,
        (event.seat,),
        pieces,
        tuple(Motion("gain", piece, "The princess!") for piece in pieces),
        Feat(event.seat, "learned where the princess is"),
    )


def _driven_out(tale: Tale, event: adventures.DrivenOut, seen: Seen) -> Iterator[Beat]:
    one, pusher = seen.before.adventurer(event.adventurer), seen.before.active
    whom = "a weaker adventurer of the same colour" if one.seat == pusher else tale.name((one,))
    path = (piece_at(one.place), piece_at(event.field))
    yield Beat(
        f"{tale.who(pusher).does('drive')} {whom} out of the capital, from {one.place} to {event.field}.",
        Weight.NOTABLE,
        tuple({pusher, one.seat}),
        path,
        (Motion("walk", one.id, path=path),),
    )


TOLD_BY: dict[type, Telling] = {
    land.Moved: _moved,
    land.CompanionJoined: _found,
    land.GoldTaken: _found,
    land.TileTaken: _found,
    turns.Passed: _passed,
    adventures.KeyGained: _key_gained,
    adventures.HideoutDrawn: _looked,
    adventures.HideoutSeen: _looked,
    adventures.DrivenOut: _driven_out,
}
