"""What must hold of any state between two moves."""

from collections import Counter
from collections.abc import Iterator

from domain.games.adventure_land.adventures.base import adventure_of
from domain.games.adventure_land.content.schema import CITY_COLOURS, Pack, Terrain
from domain.games.adventure_land.land import FIELDS, XY, is_field
from domain.games.adventure_land.state import State


def flaws(state: State, pack: Pack) -> Iterator[str]:
    """Only the first is meant to be taken: the later checks rely on the earlier ones."""
    try:
        adventure = adventure_of(state)
    except KeyError:
        yield "there is no such adventure"
        return
    if not 2 <= state.seats <= 4 or state.active not in range(state.seats):
        yield "the seats do not add up"
    yield from _tiles(state, pack)
    creatures = [*state.lurking, *(one.card for one in state.creatures)]
    creatures += [card for player in state.players for card in player.defeated]
    if tuple(sorted(creatures)) != pack.all_creatures(supers=adventure.has_supers):
        yield "a fog creature has gone astray"
    yield from _figures(state, pack)
    if any(sorted(set(player.keys) & set(CITY_COLOURS)) != sorted(player.keys) for player in state.players):
        yield "somebody has a key twice, or one that fits no city"
    if state.hideout not in (None, *state.deck) or any(p.has_looked for p in state.players) != bool(state.hideout):
        yield "the princess's hiding place is not the card that was set aside"
    if state.king and not state.creature_on(state.king):
        yield "no creature holds the king"
    if state.sprite not in (None, *pack.river):
        yield "the water sprite is out of the river"


def _tiles(state: State, pack: Pack) -> Iterator[str]:
    fields = state.deck + state.tiles
    if len(set(fields)) != len(fields) or not set(fields) <= set(FIELDS):
        yield "a field's terrain card or tile is there twice, or is not of this land"
    held = [card for player in state.players for card in player.swords + player.herbs]
    if sorted((*state.swords, *state.herbs, *state.spent, *held)) != sorted(pack.all_swords + pack.all_herbs):
        yield "a sword or a herb has gone astray"
    to_come = Counter(pack.terrain[field] for field in fields)
    if to_come[Terrain.MOUNTAIN] > len(state.swords) or to_come[Terrain.FOREST] > len(state.herbs):
        yield "too few swords or herbs are left for the fields"
    gold = [*(player.gold for player in state.players), *(one.gold for one in state.adventurers)]
    if min(gold) < 0 or sum(gold) + to_come[Terrain.RIVER] > len(pack.river):
        yield "the gold does not add up"
    companions = [0, *(one.companions for one in state.adventurers)]
    if min(companions) < 0 or sum(companions) + to_come[Terrain.CITY] > len(pack.colour_at):
        yield "the companions do not add up"


def _figures(state: State, pack: Pack) -> Iterator[str]:
    adventure, ids = adventure_of(state), {one.id for one in state.adventurers}
    if len(ids) != len(state.adventurers):
        yield "an adventurer is there twice"
    if any(one.place not in XY or one.seat not in range(state.seats) for one in state.adventurers):
        yield "an adventurer is nowhere, or nobody's"
    lairs = [creature.field for creature in state.creatures]
    if len(set(lairs)) != len(lairs) or not all(map(is_field, lairs)):
        yield "two creatures share a field, or one is off the board"
    crowds = Counter((one.place, one.seat * adventure.has_troops) for one in state.adventurers if is_field(one.place))
    # While one is being driven out, two share a field of the capital.
    crowded = [field for (field, _), crowd in crowds.items() if crowd > 1]
    if crowded and not (adventure.carries_gold and len(crowded) == 1 and crowded[0] in pack.capital):
        yield f"too many adventurers stand on {crowded[0]}"
    if state.fight and state.fight.won is None and not ids.issuperset(state.fight.party):
        yield "the fight has lost its adventurers"
