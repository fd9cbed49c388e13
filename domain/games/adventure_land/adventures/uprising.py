"""The uprising: everybody together, in troops, against super creatures that march on the capital."""

from collections.abc import Mapping

from domain.games.adventure_land.adventures.base import Adventure
from domain.games.adventure_land.content.schema import Pack, Terrain
from domain.games.adventure_land.events.adventures import CreatureMarched
from domain.games.adventure_land.events.base import foe_name, party_name
from domain.games.adventure_land.land import AHEAD
from domain.games.adventure_land.odds import prospect
from domain.games.adventure_land.rules.base import AnyStep, Ask, GamePlay, piece_at
from domain.games.adventure_land.rules.terrain import DrawCreature, meet
from domain.games.adventure_land.rules.turns import end
from domain.games.adventure_land.state import Ending, Party, State, Verdict
from domain.kernel.steps import Label
from domain.kernel.words import capital

CARDS_FOR_A_RECORD = 8


class Uprising(Adventure):
    id = "uprising"
    title = "Uprising of the fog creatures"
    cooperative = True
    most_swords = 4
    has_supers = True
    has_troops = True
    shares_fields = True

    def set_up(self, play: GamePlay) -> None:
        play.then(*map(DrawCreature, play.pack.fields[Terrain.FOG]))

    def fog_card(self, state: State, field: str) -> AnyStep:
        return March(state.active, field)

    def may_join(self, state: State, pack: Pack, party: Party, others: Party) -> bool:
        return {one.seat for one in party}.isdisjoint([one.seat for one in others])

    def after_victory(self, play: GamePlay) -> None:
        if not play.state.creatures:
            left = self.cards_left(play.state)
            grade = Verdict.OUTSTANDING if left >= CARDS_FOR_A_RECORD else Verdict.VERY_GOOD if left else Verdict.GOOD
            end(play, Ending(grade, tuple(range(play.state.seats))))

    def ending(self, state: State, pack: Pack) -> Ending | None:
        return None if state.adventurers else self.last_ending(state, pack)

    def is_out_of_time(self, state: State) -> bool:
        return not state.deck

    def last_ending(self, state: State, pack: Pack) -> Ending:
        return Ending(Verdict.OVERRUN, ())


class March(Ask[str], frozen=True):
    origin: str

    def options(self, state: State, pack: Pack) -> Mapping[str, str]:
        held = {creature.field for creature in state.creatures}
        if self.origin not in held:
            return {}
        free = [field for field in pack.besieged if field not in held]
        in_line = [field for line in AHEAD[self.origin] for field in line if field in free]
        return {f"march:{field}": field for field in in_line or free}

    def prompt(self, state: State, pack: Pack) -> str:
        foe = foe_name(pack, state.creature_on(self.origin))
        return f"Your fog card sends {foe} on {self.origin} into a city. Where to?"

    def label(self, state: State, pack: Pack, option: str) -> Label:
        text, piece = f"Send the creature to {option}", piece_at(option)
        if party := state.standing_on(option):
            chance = prospect(state, pack, party, self.seat, pack.strength[state.creature_on(self.origin) or ""])
            return Label(text, piece, f"{capital(party_name(party))} must fight · {chance.words}", risk=chance.risk)
        return Label(text, piece, "The companion there is lost" if option in state.tiles else None)

    def choose(self, play: GamePlay, option: str) -> None:
        play.emit(CreatureMarched(self.origin, option))
        meet(play, option)
