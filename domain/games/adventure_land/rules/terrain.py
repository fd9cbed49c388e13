"""Terrain cards, what they bring, who gets it, and the water sprite."""

from domain.games.adventure_land.adventures.base import adventure_of
from domain.games.adventure_land.content.schema import TILE_ICONS, TILES, Pack, Terrain
from domain.games.adventure_land.events import land
from domain.games.adventure_land.rules.base import Draw, DrawTile, GamePlay, Rule
from domain.games.adventure_land.rules.fighting import begin_fight
from domain.games.adventure_land.state import State, ids_of
from domain.kernel.bags import draw_from
from domain.kernel.chance import Odds
from domain.kernel.errors import IllegalMove


class DrawTerrain(Draw, frozen=True):
    """A draw from the terrain cards."""

    def face_icons(self, pack: Pack, face: str) -> tuple[str, ...]:
        return (TILE_ICONS[pack.terrain[face]],)


class TurnCard(DrawTerrain, frozen=True):
    setting_up: bool = False

    def odds(self, state: State, pack: Pack) -> Odds:
        cards = min(1, adventure_of(state).cards_left(state))
        # Left off the list that a person picks their card from, the hiding place would give itself away.
        weights = tuple([int(card != state.hideout) for card in state.deck]) if state.hideout else ()
        return Odds("terrain", state.deck, cards, draw=True, seat=state.active, weights=weights)

    def prompt(self, state: State, pack: Pack) -> str:
        return "Turn over a terrain card."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        (field,) = outcomes
        if field == play.state.hideout:
            raise IllegalMove(f"The card {field} is not in the pile.")
        terrain = play.pack.terrain[field]
        play.emit(land.TerrainTurned(outcomes, terrain))
        if terrain is Terrain.FOG:
            play.then(adventure_of(play.state).fog_card(play.state, field) or DrawCreature(field))
            if not self.setting_up:
                play.then(self)
            return
        meet(play, field)
        if terrain is Terrain.RIVER:
            swim(play, field)


class DrawCreature(DrawTile, frozen=True):
    field: str

    def odds(self, state: State, pack: Pack) -> Odds:
        return draw_from("creatures", state.lurking, state.active)

    def prompt(self, state: State, pack: Pack) -> str:
        return f"Turn over a fog creature for {self.field}."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(land.CreatureAppeared(outcomes, self.field))
        meet(play, self.field)


class TakeTile(DrawTile, frozen=True):
    seat: int
    field: str

    def odds(self, state: State, pack: Pack) -> Odds:
        if pack.terrain[self.field] is Terrain.MOUNTAIN:
            return draw_from("swords", state.swords, self.seat)
        return draw_from("herbs", state.herbs, self.seat)

    def prompt(self, state: State, pack: Pack) -> str:
        return f"Take the {TILES[pack.terrain[self.field]]} on {self.field}, and show it to nobody."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(land.TileTaken(outcomes, self.seat, self.field, play.pack.terrain[self.field]))


class Arrive(Rule, frozen=True):
    field: str

    def run(self, play: GamePlay) -> None:
        meet(play, self.field)


def meet(play: GamePlay, field: str) -> None:
    """Settle what shares a field, whichever of them came last."""
    state, adventure = play.state, adventure_of(play.state)
    party, creature = state.standing_on(field), state.creature_on(field)
    if creature:
        if field in state.tiles:
            play.emit(land.CompanionLost(field))
        if party:
            begin_fight(play, party, creature, play.pack.strength[creature])
    elif party:
        leader = party[0]
        match play.pack.terrain[field] if field in state.tiles else None:
            case Terrain.CITY:
                play.emit(land.CompanionJoined(leader.id, field))
            case Terrain.RIVER:
                play.emit(land.GoldTaken(leader.id, field, adventure.carries_gold))
            case Terrain.MOUNTAIN | Terrain.FOREST:
                play.then(TakeTile(leader.seat, field))
        adventure.after_gain(play, leader.seat)


def stretch_swum(state: State, pack: Pack, field: str) -> tuple[str, ...]:
    """The fields that the sprite passes on its way to this one, and this one."""
    river = pack.river
    start, end = river.index(state.sprite) if state.sprite else -1, river.index(field)
    return river[start + 1 : end + 1] if start < end else river[end:start][::-1]


def swim(play: GamePlay, field: str) -> None:
    stretch = stretch_swum(play.state, play.pack, field)
    play.emit(land.SpriteSwam(field))
    occupied = {one.place for one in play.state.adventurers}
    for passed in stretch:
        if passed in occupied:
            play.emit(land.SweptAway(ids_of(play.state.standing_on(passed))))
