"""Figures that tell how well a game stands for one seat. Sets of fields are the bits of a number, for speed."""

from collections.abc import Iterable
from functools import lru_cache

from domain.games.adventure_land.adventures.base import adventure_of, creature_points
from domain.games.adventure_land.adventures.king import King
from domain.games.adventure_land.adventures.princess import CHIPS, Princess, presence
from domain.games.adventure_land.content.reading import POINTS_NEEDED
from domain.games.adventure_land.content.schema import CITY_COLOURS, TILES, Pack, Terrain
from domain.games.adventure_land.land import AHEAD, FIELDS, QUARTER, THRONE
from domain.games.adventure_land.odds import strengths
from domain.games.adventure_land.state import Adventurer, State

_BIT = {field: 1 << place for place, field in enumerate(FIELDS)}
_DIE = 3.5
_LEAD = 2
"""So many of a standing's first figures tell who leads."""


def _bits(fields: Iterable[str]) -> int:
    return sum(map(_BIT.__getitem__, fields))


_QUARTER = {place: _bits(fields) for place, fields in QUARTER.items()}
_LINES = {place: _bits(east + south) for place, (east, south) in AHEAD.items()}


@lru_cache(maxsize=8)
def _grounds(terrains: tuple[Terrain, ...]) -> list[int]:
    return [_bits(field for field, ground in zip(FIELDS, terrains, strict=True) if ground is kind) for kind in TILES]


def outlook(state: State, pack: Pack, seat: int) -> list[float]:
    """The seat's standing and the best rival's, or in the uprising the active seat's and the others' mean."""
    land = _Land(state, pack)
    standings = [land.standing(one) for one in range(state.seats)]
    if land.adventure.cooperative:
        own = standings.pop(state.active)
        others = [sum(figures) / len(standings) for figures in zip(*standings, strict=True)]
        contest = land.siege()
    else:
        own, others = standings.pop(seat), max(standings, key=lambda figures: sum(figures[:_LEAD]))
        contest = [min(1.0, max(-1.0, 5 * (own[0] - others[0]))), float(state.active == seat)]
    return [
        *own,
        *others,
        *contest,
        *[(land.tiles & ground).bit_count() / 20 for ground in land.grounds],
        len(state.deck) / len(FIELDS),
        len(state.creatures) / 10,
        len(state.lurking) / 10,
        sum([strength for _, strength, _ in land.creatures]) / 150,
        state.moves_left / 2,
        min(state.idle, 4) / 4,
    ]


class _Land:
    def __init__(self, state: State, pack: Pack) -> None:
        self.state, self.pack, self.adventure = state, pack, adventure_of(state)
        self.tiles, self.deck, self.grounds = _bits(state.tiles), _bits(state.deck), _grounds(pack.terrains)
        self.creatures = [(_BIT[one.field], pack.strength[one.card], pack.points[one.card]) for one in state.creatures]
        self.swords = [strengths(pack, player.swords) for player in state.players]
        self.herbs = [sum(strengths(pack, player.herbs)) for player in state.players]

    def standing(self, seat: int) -> list[float]:
        state, player, swords = self.state, self.state.players[seat], self.swords[seat]
        own = sorted([one for one in state.adventurers if one.seat == seat], key=lambda one: -one.companions)
        sizes, raised = [1 + one.companions for one in own], swords[: self.adventure.most_swords]
        arms = _DIE * len(raised) + sum(raised) + self.herbs[seat] + player.gold
        best = sizes[0] if sizes else 0
        return [
            sum(self.adventure.score(state, self.pack, seat).values()) / 60,
            (_DIE * len(swords) + sum(swords) + self.herbs[seat] + best) / 100,
            len(swords) / 6,
            min(len(swords), 3) / 3,
            sum(swords) / 10,
            self.herbs[seat] / 20,
            (player.gold + sum([one.gold for one in own])) / 8,
            (arms + best) / 40,
            best / 10,
            sum(sizes[1:2]) / 6,
            sum(sizes) / 25,
            len(own) / 10,
            sum([1 + one.companions for one in own if _BIT.get(one.place, 0) & self.grounds[-1]]) / 4,
            *self._reach(own, arms),
            *self._errand(seat, own, arms + best),
        ]

    def _reach(self, own: list[Adventurer], arms: float) -> list[float]:
        """What its adventurers can still get to: in one move, at all, twice over, and with the strongest."""
        lines = once = twice = 0
        room = root = 0.0
        loot, spoils = self.tiles | self.deck, [0.0] * 5
        for one in own:
            quarter = _QUARTER[one.place]
            lines, once, twice = lines | _LINES[one.place], once | quarter, twice | (once & quarter)
            room += (ahead := (quarter & loot).bit_count())
            root += ahead**0.5
        strongest = _QUARTER[own[0].place] if own else 0
        for bit, strength, points in self.creatures:
            if hunter := next((one for one in own if _QUARTER[one.place] & bit), None):
                margin = 1 + hunter.companions - strength
                spoils[0] += points / 40
                spoils[1] += points * (margin + arms >= 0) / 30
                spoils[2] += points * (margin + arms >= 0 and bool(lines & bit)) / 15
                spoils[3] += points * bool(strongest & bit) / 40
                spoils[4] += points * min(1 + margin / max(strength, 1), 1.0) / 15
        return [
            *[min((lines & self.tiles & ground).bit_count(), 4) / 4 for ground in self.grounds],
            *[(once & loot & ground).bit_count() / 25 for ground in self.grounds],
            (once & self.tiles).bit_count() / 40,
            (twice & loot).bit_count() / 80,
            (strongest & loot & self.grounds[0]).bit_count() / 25,
            strongest.bit_count() / len(FIELDS),
            (once & self.deck).bit_count() / max(len(self.state.deck), 1),
            room / 600,
            root / 80,
            *spoils,
        ]

    def _errand(self, seat: int, own: list[Adventurer], power: float) -> list[float]:
        if isinstance(self.adventure, Princess):
            return self._rescue(self.adventure, seat, own, power)
        return self._homecoming(seat, own) if isinstance(self.adventure, King) else []

    def _rescue(self, adventure: Princess, seat: int, own: list[Adventurer], power: float) -> list[float]:
        state, player, chips = self.state, self.state.players[seat], CHIPS[self.state.seats]
        present, points = presence(state, self.pack, seat), creature_points(state, self.pack, seat)
        lacking, hideout = len(CITY_COLOURS) - len(player.keys), _BIT.get(state.hideout or "", 0)
        hunters = [one for one in own if _QUARTER[one.place] & hideout] if player.has_looked else []
        return [
            *[float(colour in player.keys) for colour in CITY_COLOURS],
            *[0.0 if colour in player.keys else present[colour] / chips[colour] for colour in CITY_COLOURS[2:]],
            max(lacking - player.gold / adventure.key_price[state.seats], 0) / 4,
            float(not lacking),
            min(points / POINTS_NEEDED[state.seats], 1.0),
            float(points >= POINTS_NEEDED[state.seats]),
            min(max((power + points - adventure.giant[state.seats]) / 15, -1.5), 1.0),
            float(player.has_looked),
            float(bool(hunters)),
            float(any(_LINES[one.place] & hideout or one.place == state.hideout for one in hunters)),
            (1 + hunters[0].companions) / 10 if hunters else 0.0,
        ]

    def _homecoming(self, seat: int, own: list[Adventurer]) -> list[float]:
        state, capital, player = self.state, self.pack.capital, self.state.players[seat]
        inside, king = [one for one in own if one.place in capital], _BIT.get(state.king or "", 0)
        return [
            len(inside) / 6,
            sum([one.companions for one in inside]) / 12,
            sum([one.gold for one in inside]) / 6,
            sum([1 + one.companions + one.gold for one in inside if one.place == THRONE]) / 12,
            max([1 + one.companions + one.gold for one in own], default=0) / 12,
            len(player.defeated) / 6,
            (creature_points(state, self.pack, seat) + 5 * player.rescues) / 50,
            max([1 + one.companions for one in own if _LINES[one.place] & king], default=0) / 6,
            max([1 + one.companions for one in own if _QUARTER[one.place] & king], default=0) / 8,
        ]

    def siege(self) -> list[float]:
        """What the troops lack against each creature, beside all the arms that the players hold and the time left."""
        troops: dict[str, int] = {}
        for one in self.state.adventurers:
            troops[one.place] = troops.get(one.place, 0) + 1 + one.companions
        lost, lacking, worst, near, mustered = 0, 0, 0, 0, 0
        for bit, strength, _ in self.creatures:
            able = [size for place, size in troops.items() if _QUARTER[place] & bit]
            short = max(strength - max(able, default=0), 0)
            lost += not able
            lacking, worst = lacking + short, max(worst, short)
            near += any(_LINES[place] & bit for place in troops)
            mustered += max(strength - sum(able), 0)
        arms = sum([_DIE * len(swords) + sum(swords) for swords in self.swords]) + sum(self.herbs)
        arms += sum([player.gold for player in self.state.players])
        turns, besieged = len(self.state.deck) / 2 + 1, _bits(self.pack.besieged)
        return [
            float(bool(lost)),
            lacking / 120,
            worst / 20,
            near / 6,
            mustered / 60,
            arms / 80,
            min(max(lacking - arms, 0) / turns / 6, 2.0),
            min(len(self.creatures) / turns, 2.0),
            1 / turns,
            max(troops.values(), default=0) / 20,
            sum([bool(bit & besieged) for bit, _, _ in self.creatures]) / 6,
            sum([bool(bit & self.deck) for bit, _, _ in self.creatures]) / 6,
        ]
