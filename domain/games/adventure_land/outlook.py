"""A few figures that tell how well a game stands for one seat."""

from domain.games.adventure_land.adventures.base import adventure_of, creature_points
from domain.games.adventure_land.adventures.princess import Princess
from domain.games.adventure_land.content.reading import POINTS_NEEDED
from domain.games.adventure_land.content.schema import CITY_COLOURS, Pack, Terrain
from domain.games.adventure_land.land import FIELDS, QUARTER
from domain.games.adventure_land.odds import strengths
from domain.games.adventure_land.state import State


def outlook(state: State, pack: Pack, seat: int) -> list[float]:
    """The seat's standing, the best rival's (in the uprising, the others' mean), and then the land's."""
    adventure = adventure_of(state)
    standings = [_standing(state, pack, one) for one in range(state.seats)]
    own = standings.pop(seat)
    if adventure.cooperative:
        others = [sum(figures) / len(standings) for figures in zip(*standings, strict=True)]
    else:
        others = max(standings, key=lambda figures: sum(figures[:4]))
    fog = len(pack.fields[Terrain.FOG])
    within_reach = frozenset().union(*{QUARTER[one.place] for one in state.adventurers})
    return [
        *own,
        *others,
        len(state.deck) / len(FIELDS),
        len(state.tiles) / len(FIELDS),
        min(1.0, sum(pack.strength[creature.card] for creature in state.creatures) / (16 * fog)),
        float(any(creature.field not in within_reach for creature in state.creatures)),
        (state.seats - 3) / 2,
        float(state.active == seat),
    ]


def _standing(state: State, pack: Pack, seat: int) -> list[float]:
    adventure, player = adventure_of(state), state.players[seat]
    own = [one for one in state.adventurers if one.seat == seat]
    points = creature_points(state, pack, seat)
    arms = 3.5 * len(player.swords) + sum(strengths(pack, player.swords + player.herbs))
    return [
        min(1.0, sum(adventure.score(state, pack, seat).values()) / 100),
        len(player.keys) / len(CITY_COLOURS),
        min(1.0, points / (POINTS_NEEDED[state.seats] if isinstance(adventure, Princess) else 76)),
        float(player.has_looked and any(state.hideout in QUARTER[one.place] for one in own)),
        min(1.0, arms / 50),
        min(1.0, (player.gold + sum(one.gold for one in own)) / 8),
        min(1.0, max((one.companions for one in own), default=0) / 10),
        sum(len(QUARTER[one.place]) for one in own) / (10 * len(FIELDS)),
        len(own) / 10,
    ]
