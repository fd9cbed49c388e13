"""Where adventurers can go, and a move there."""

from collections.abc import Iterator

from domain.games.adventure_land.adventures.base import adventure_of
from domain.games.adventure_land.content.schema import TILES, Pack, Terrain
from domain.games.adventure_land.events import land
from domain.games.adventure_land.events.base import foe_name, party_name
from domain.games.adventure_land.land import AHEAD, is_field
from domain.games.adventure_land.odds import prospect
from domain.games.adventure_land.rules.base import Deed, GamePlay, piece_at
from domain.games.adventure_land.rules.terrain import Arrive
from domain.games.adventure_land.state import Adventurer, Party, State, ids_of
from domain.kernel.steps import Label
from domain.kernel.words import count, listed


class Ways:
    """What stands in the way at one moment."""

    __slots__ = ("adventure", "barred", "creatures", "pack", "state", "taken")

    def __init__(self, state: State, pack: Pack) -> None:
        self.state, self.pack, self.adventure = state, pack, adventure_of(state)
        self.creatures = {creature.field: creature.card for creature in state.creatures}
        self.taken = {one.place for one in state.adventurers}
        self.barred = self.adventure.barred(state)

    def party_of(self, leader: Adventurer) -> Party:
        """All whom he can take along."""
        if not self.adventure.has_troops or not is_field(leader.place):
            return (leader,)
        return (leader, *[one for one in self.state.adventurers if one.place == leader.place and one is not leader])

    def lines(self, party: Party) -> Iterator[str]:
        """The fields that the party can get as far as."""
        sprite, creatures = self.state.sprite, self.creatures
        for line in AHEAD[party[0].place]:
            for field in line:
                if field != sprite:
                    yield field
                    if field in creatures:
                        break
                elif not self.adventure.passes_sprite:
                    break

    def in_line(self, party: Party, field: str) -> bool:
        return field in self.lines(party)

    def ends(self, party: Party) -> Iterator[str]:
        """The fields on which its move can end."""
        state, adventure = self.state, self.adventure
        for field in self.lines(party):
            if field not in self.taken:
                if field != self.barred:
                    yield field
            elif adventure.shares_fields and adventure.may_join(state, self.pack, party, state.standing_on(field)):
                yield field


class Go(Deed, frozen=True):
    party: Party
    field: str

    def label(self, state: State, pack: Pack) -> Label:
        field, adventure = self.field, adventure_of(state)
        notes, risks = [], []
        if creature := state.creature_on(field):
            chance = prospect(state, pack, self.party, state.active, pack.strength[creature])
            text = f"Fight {foe_name(pack, creature)} on {field}"
            notes += [f"Strength {pack.strength[creature]}", chance.words]
            risks += [chance.risk] if chance.risk else []
        else:
            text = f"Take the {TILES[pack.terrain[field]]} on {field}" if field in state.tiles else f"Move to {field}"
            notes += self._notes(state, pack)
        if reward := adventure.reward(state, pack, self.party, field):
            notes.append(reward)
        if drowned := adventure.drowned_by(state, pack, self.party, field):
            notes.append(f"The water sprite drowns {count(len(drowned), 'adventurer')}")
            if own := [one.place for one in drowned if one.seat == state.active]:
                risks.append(f"Gold carried ashore draws the water sprite, which will drown yours on {listed(own)}.")
        return Label(text, piece_at(field), " · ".join(notes) or None, risk=" ".join(risks) or None)

    def _notes(self, state: State, pack: Pack) -> Iterator[str]:
        adventure, terrain = adventure_of(state), pack.terrain[self.field]
        if others := state.standing_on(self.field):
            yield f"{'Joins' if adventure.has_troops else 'Drives out'} {party_name(others)}"
        if terrain is Terrain.RIVER:
            yield "The water sprite may swim by"
        elif terrain is Terrain.FOG and self.field in state.deck and not adventure.has_supers:
            yield "A creature may rise here"

    def do(self, play: GamePlay) -> None:
        move(play, self.party, self.field)
        adventure_of(play.state).after_move(play, self.party, self.field)
        play.then(Arrive(self.field))


def move(play: GamePlay, party: Party, field: str) -> None:
    play.emit(land.Moved(party[0].seat, ids_of(party), party[0].place, field))
