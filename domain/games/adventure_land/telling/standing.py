"""What each adventure asks of the reader, how they stand, and how much time is left."""

from math import ceil

from domain.games.adventure_land.adventures.base import adventure_of, creature_points
from domain.games.adventure_land.adventures.princess import Princess, giant_strength
from domain.games.adventure_land.content.reading import POINTS_NEEDED
from domain.games.adventure_land.content.schema import CITY_COLOURS, Pack, Terrain
from domain.games.adventure_land.rules.turns import CARDS_A_TURN
from domain.games.adventure_land.state import State
from domain.kernel.telling.teller import Aim
from domain.kernel.telling.voice import Voice
from domain.kernel.words import count

_KEYS = len(CITY_COLOURS)


def aim(known: State, pack: Pack, voice: Voice[State]) -> Aim:
    adventure, foes = adventure_of(known), len(known.creatures) + (0 if known.round else len(known.lurking))
    if isinstance(adventure, Princess):
        rounds = _rounds_of_cards(known, pack)
        time_left = f"Deck: {count(rounds, 'round')}" if adventure.cards_left(known) else "Until all pass"
        return Aim(_quest(known, pack, voice.reader), time_left)
    if adventure.cooperative:
        rounds = _rounds_of_cards(known, pack)
        time_left = f"{count(rounds, 'round')} left" if rounds > 1 else "Last round" if known.deck else "Last turn"
        return Aim(f"Together, defeat {count(foes, 'more creature')} in time, or all lose.", time_left)
    race = _race(known, pack, voice)
    if foes:
        return Aim(f"Slay creatures for points. Most wins: {race}", f"{foes} to slay")
    free = len(pack.capital - {one.place for one in known.adventurers})
    return Aim(f"Fill the capital for points. Most wins: {race}", f"{count(free, 'field')} to fill")


def in_words(known: State, pack: Pack, voice: Voice[State]) -> str:
    adventure, foes = adventure_of(known), count(len(known.creatures), "creature")
    if isinstance(adventure, Princess):
        nearest = max(voice.everybody, key=lambda seat: _progress(known, pack, seat))
        seats = dict.fromkeys(seat for seat in (voice.reader, nearest) if seat is not None)
        text = " ".join(_hunt(known, pack, voice, seat) for seat in seats)
    elif adventure.cooperative:
        text = f"Together you have {count(len(known.deck), 'card')} left in which to defeat {foes}."
    elif known.king:
        text = f"The king is held on {known.king}, with {foes} left to defeat. Points: {_race(known, pack, voice)}"
    else:
        text = f"With {foes} left, the race is for the capital. Points: {_race(known, pack, voice)}"
    return f"It is round {max(known.round, 1)}. {text}"


def _rounds_of_cards(known: State, pack: Pack) -> int:
    """A fog card brings another with it, so it makes the deck last no longer."""
    fog = sum(pack.terrain[field] is Terrain.FOG for field in known.deck)
    return max(1, ceil((adventure_of(known).cards_left(known) - fog) / CARDS_A_TURN / known.seats))


def _quest(known: State, pack: Pack, reader: int | None) -> str:
    needed, giant = POINTS_NEEDED[known.seats], f"(strength {giant_strength(known)})"
    if reader is None:
        return f"Get {_KEYS} keys and {needed} points, then beat the giant to win."
    player = known.players[reader]
    if player.has_looked:
        return f"Beat the giant {giant} on {known.hideout or 'his field'} to win."
    points = creature_points(known, pack, reader)
    return f"Get keys ({len(player.keys)}/{_KEYS}) and points ({points}/{needed}) to find the giant. Beat him to win."


def _progress(known: State, pack: Pack, seat: int) -> float:
    points = min(1, creature_points(known, pack, seat) / POINTS_NEEDED[known.seats])
    return len(known.players[seat].keys) / _KEYS + points


def _hunt(known: State, pack: Pack, voice: Voice[State], seat: int) -> str:
    who, player = voice.who(seat, known), known.players[seat]
    if player.has_looked:
        return f"{who.does('know')} where the giant holds the princess."
    points = f"{creature_points(known, pack, seat)} of {POINTS_NEEDED[known.seats]} creature points"
    return f"{who.does('have')} {len(player.keys)} of {_KEYS} keys and {points}."


def _race(known: State, pack: Pack, voice: Voice[State]) -> str:
    """The reader's points and their best rival's, or else the best two."""
    points = {seat: sum(adventure_of(known).score(known, pack, seat).values()) for seat in voice.everybody}
    seats = sorted(points, key=lambda seat: (seat != voice.reader, -points[seat]))[:2]
    return ", ".join(f"{voice.who(seat, known)} {points[seat]}" for seat in seats) + "."
