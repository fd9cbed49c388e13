"""Searching for treasure in the walls room, the lava room and the river."""

from typing import cast

from domain.games.adventurers.content.schema import DECKS, LAVA_DECK, RIVER_DECK, Kind, Pack, Plan
from domain.games.adventurers.content.wording import DECK_NAMES, treasure_name
from domain.games.adventurers.events.actions import TreasureFound
from domain.games.adventurers.rules.base import Draw, GamePlay
from domain.games.adventurers.state import Face, Player, State, load_of
from domain.kernel.bags import Bag, draw_from
from domain.kernel.chance import Odds
from domain.kernel.steps import Label


def deck_at(state: State, plan: Plan, player: Player) -> int | None:
    """The deck that a search here would draw from, if there is anything to find."""
    space = player.space
    match plan.kind[space]:
        case Kind.WALLS:
            deck = plan.zone[space]
        case Kind.LAVA if state.tiles[plan.tile[space]].face is Face.SAFE:
            deck = LAVA_DECK
        case Kind.RIVER if not player.searched and space not in plan.landing:
            deck = RIVER_DECK
        case _:
            return None
    return deck if state.decks[deck] else None


def search_label(state: State, pack: Pack, seat: int) -> Label:
    player = state.players[seat]
    deck, cards = deck_at(state, pack.plan, player), len(player.treasures)
    assert deck is not None
    heavier = f" · load {load_of(cards + 1)} if kept" if load_of(cards + 1) > load_of(cards) else ""
    detail = f"Take a treasure{heavier or f' · {len(state.decks[deck])} left here'}"
    return Label(f"Search {DECK_NAMES[deck]}", player.space, detail)


class Search(Draw, frozen=True):
    seat: int

    def _deck(self, state: State, pack: Pack) -> int:
        deck = deck_at(state, pack.plan, state.players[self.seat])
        assert deck is not None
        return deck

    def odds(self, state: State, pack: Pack) -> Odds:
        deck = self._deck(state, pack)
        return draw_from(f"treasure-{DECKS[deck].replace('_', '-')}", cast(Bag, state.decks[deck]), self.seat)

    def prompt(self, state: State, pack: Pack) -> str:
        return f"Draw a treasure from the deck of {DECK_NAMES[self._deck(state, pack)]}."

    def face_name(self, pack: Pack, face: str) -> str:
        return treasure_name(pack, face)

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        tile = play.pack.plan.tile.get(play.state.players[self.seat].space)
        play.emit(TreasureFound(outcomes, self.seat, self._deck(play.state, play.pack), tile))
