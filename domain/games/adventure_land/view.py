"""The table as the API and the pages show it."""

from collections import Counter

from msgspec import Struct

from domain.games.adventure_land.adventures.base import adventure_of, creature_points
from domain.games.adventure_land.adventures.princess import CHIPS, Princess, presence
from domain.games.adventure_land.content.reading import POINTS_NEEDED
from domain.games.adventure_land.content.schema import City, Pack, Terrain
from domain.games.adventure_land.events.turns import ending_in_words
from domain.games.adventure_land.land import is_field
from domain.games.adventure_land.rules.turns import ranking
from domain.games.adventure_land.state import HIDDEN, Fight, State, Trail, Verdict
from domain.kernel.bags import Bag
from domain.kernel.seats import COLOURS

_FALLBACK_ICONS = {"sword": "broadsword", "herb": "herbs-bundle", "creature": "spectre"}


class TileView(Struct):
    """So many of one sword, herb or creature."""

    id: str
    name: str
    strength: int
    count: int
    icon: str
    flavour: str


class PlayerView(Struct):
    seat: int
    name: str
    keys: tuple[str, ...]
    gold: int
    sword_count: int
    swords: list[TileView] | None
    herb_count: int
    herbs: list[TileView] | None
    defeated: list[TileView]
    creature_points: int
    has_looked: bool
    in_cities: dict[str, int] | None
    score: dict[str, int]
    points: int
    place: int | None


class AdventurerView(Struct):
    id: str
    seat: int
    field: str | None
    start: str | None
    companions: int
    gold: int


class CreatureView(Struct):
    name: str
    field: str
    strength: int
    points: int | None
    icon: str
    flavour: str


class GiantView(Struct):
    strength: int
    points_needed: int
    key_price: int
    chips: dict[str, int]
    hideout: str | None
    is_open: bool


class FightView(Struct):
    name: str
    icon: str
    total: int
    parts: Fight


class MapView(Struct):
    name: str
    terrains: tuple[Terrain, ...]
    river: tuple[str, ...]
    cities: tuple[City, ...]


class EndingView(Struct):
    verdict: Verdict
    text: str


class LandView(Struct):
    adventure: str
    title: str
    round: int
    active: int
    moves_left: int
    most_swords: int
    cards_left: int | None
    unturned: Bag
    turned: tuple[str, ...]
    players: list[PlayerView]
    adventurers: list[AdventurerView]
    creatures: list[CreatureView]
    companions: list[str]
    swords: list[str]
    herbs: list[str]
    gold: list[str]
    sprite: str | None
    giant: GiantView | None
    king: str | None
    fight: FightView | None
    trails: tuple[Trail, ...]
    ending: EndingView | None
    map: MapView


def table_view(known: State, pack: Pack) -> LandView:
    adventure = adventure_of(known)
    lying: dict[Terrain, list[str]] = {terrain: [] for terrain in Terrain}
    for field in known.tiles:
        lying[pack.terrain[field]].append(field)
    return LandView(
        adventure=adventure.id,
        title=adventure.title,
        round=known.round,
        active=known.active,
        moves_left=known.moves_left,
        most_swords=adventure.most_swords,
        cards_left=adventure.cards_left(known) if adventure.has_deck else None,
        unturned=known.deck,
        turned=known.turned,
        players=[_player(known, pack, seat) for seat in range(known.seats)],
        adventurers=[
            AdventurerView(one.id, one.seat, *_whereabouts(one.place), one.companions, one.gold)
            for one in known.adventurers
        ],
        creatures=[_creature(known, pack, one.field, one.card) for one in known.creatures],
        companions=lying[Terrain.CITY],
        swords=lying[Terrain.MOUNTAIN],
        herbs=lying[Terrain.FOREST],
        gold=lying[Terrain.RIVER],
        sprite=known.sprite,
        giant=_giant(known, adventure) if isinstance(adventure, Princess) else None,
        king=known.king,
        fight=None if known.fight is None else _fight(known.fight, pack),
        trails=known.trails,
        ending=None if known.ending is None else EndingView(known.ending.verdict, ending_in_words(known.ending)),
        map=MapView(pack.name, pack.terrains, pack.river, pack.cities),
    )


def _whereabouts(place: str) -> tuple[str | None, str | None]:
    return (place, None) if is_field(place) else (None, place)


def _player(known: State, pack: Pack, seat: int) -> PlayerView:
    player, adventure = known.players[seat], adventure_of(known)
    score = adventure.score(known, pack, seat)
    is_ranked = known.ending is not None and bool(known.ending.winners and score)
    return PlayerView(
        seat=seat,
        name=COLOURS[seat],
        keys=player.keys,
        gold=player.gold + sum(one.gold for one in known.adventurers if one.seat == seat),
        sword_count=len(player.swords),
        swords=None if HIDDEN in player.swords else _tiles(pack, player.swords, "sword"),
        herb_count=len(player.herbs),
        herbs=None if HIDDEN in player.herbs else _tiles(pack, player.herbs, "herb"),
        defeated=_tiles(pack, player.defeated, "creature"),
        creature_points=creature_points(known, pack, seat),
        has_looked=player.has_looked,
        in_cities=presence(known, pack, seat) if isinstance(adventure, Princess) else None,
        score=score,
        points=sum(score.values()),
        place=ranking(known, pack)[seat][0] if is_ranked else None,
    )


def _tiles(pack: Pack, cards: Bag, kind: str) -> list[TileView]:
    counted = ((pack.cards[card], copies) for card, copies in Counter(cards).items())
    return [
        TileView(card.id, card.name, card.strength, copies, card.icon or _FALLBACK_ICONS[kind], card.flavour)
        for card, copies in sorted(counted, key=lambda pair: -pair[0].strength)
    ]


def _creature(known: State, pack: Pack, field: str, card_id: str) -> CreatureView:
    card, points = pack.cards[card_id], None if adventure_of(known).cooperative else pack.points[card_id]
    return CreatureView(card.name, field, card.strength, points, card.icon or _FALLBACK_ICONS["creature"], card.flavour)


def _giant(known: State, adventure: Princess) -> GiantView:
    seats = known.seats
    numbers = adventure.giant[seats], POINTS_NEEDED[seats], adventure.key_price[seats]
    return GiantView(*numbers, CHIPS[seats], known.hideout, known.hideout_open)


def _fight(fight: Fight, pack: Pack) -> FightView:
    if fight.foe is None:
        return FightView("Giant", "giant", fight.total, fight)
    card = pack.cards[fight.foe]
    return FightView(card.name, card.icon or _FALLBACK_ICONS["creature"], fight.total, fight)
