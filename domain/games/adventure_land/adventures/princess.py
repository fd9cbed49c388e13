"""The kidnapped princess: five keys and enough defeated creatures show where the giant keeps her."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from domain.games.adventure_land.adventures.base import Adventure, adventure_of, creature_points
from domain.games.adventure_land.content.reading import POINTS_NEEDED
from domain.games.adventure_land.content.schema import CITY_COLOURS, Pack
from domain.games.adventure_land.events import adventures as facts
from domain.games.adventure_land.land import QUARTER
from domain.games.adventure_land.odds import prospect
from domain.games.adventure_land.rules.base import Deed, GamePlay, piece_at
from domain.games.adventure_land.rules.fighting import begin_fight
from domain.games.adventure_land.rules.moving import move
from domain.games.adventure_land.rules.terrain import DrawTerrain
from domain.games.adventure_land.rules.turns import end
from domain.games.adventure_land.state import Ending, Party, State, Verdict, figures, ids_of
from domain.kernel.bags import draw_from
from domain.kernel.chance import Odds
from domain.kernel.steps import Label

CHIPS = {
    seats: dict(zip(CITY_COLOURS, chips, strict=True))
    for seats, chips in {2: (1, 2, 4, 3, 10), 3: (1, 1, 3, 2, 7), 4: (1, 1, 2, 1, 5)}.items()
}
"""The figures that a player needs in each city for its key, by the count of players."""
KEY_POINTS = 4


class Princess(Adventure):
    id = "princess"
    title = "Kidnap of the princess"
    cards_aside = 1
    passes_sprite = True
    giant: ClassVar[Mapping[int, int]] = {2: 30, 3: 25, 4: 20}
    key_price: ClassVar[Mapping[int, int]] = {2: 3, 3: 2, 4: 2}

    def barred(self, state: State) -> str | None:
        return state.hideout if state.hideout_open else None

    def purchases(self, state: State, seat: int) -> Mapping[str, Deed]:
        player, price = state.players[seat], self.key_price[state.seats]
        if player.gold < price:
            return {}
        return {f"buy:{colour}": Buy(colour, price) for colour in CITY_COLOURS if colour not in player.keys}

    def errands(self, state: State, party: Party, in_line: Callable[[Party, str], bool]) -> Mapping[str, Deed]:
        leader, field = party[0], state.hideout
        if field and state.players[leader.seat].has_looked and (leader.place == field or in_line(party, field)):
            return {f"challenge:{leader.id}:{field}": Challenge(party, field)}
        return {}

    def acts_in_secret(self, state: State, seat: int) -> bool:
        return state.players[seat].has_looked and not state.hideout_open

    def reward(self, state: State, pack: Pack, party: Party, field: str) -> str | None:
        leader, colour = party[0], pack.colour_at.get(field)
        if colour is None or colour in state.players[leader.seat].keys:
            return None
        present = presence_after(state, pack, party, field)
        needed = CHIPS[state.seats][colour]
        return f"Earns the {colour} key" if present >= needed else f"{present} of {needed} for the {colour} key"

    def after_gain(self, play: GamePlay, seat: int) -> None:
        keys, chips = play.state.players[seat].keys, CHIPS[play.state.seats]
        for colour, present in presence(play.state, play.pack, seat).items():
            if present >= chips[colour] and colour not in keys:
                play.emit(facts.KeyGained(seat, colour))
        _look(play, seat)

    def after_victory(self, play: GamePlay) -> None:
        fight = play.state.fray
        if fight.foe is None:
            end(play, Ending(Verdict.PRINCESS_RESCUED, fight.seats))
        else:
            _look(play, fight.seats[0])

    def ending(self, state: State, pack: Pack) -> Ending | None:
        # Only what everybody knows may count: a game that went on would else tell where she is.
        places = (state.hideout,) if state.hideout_open else state.deck
        to_be_had = sum([pack.points[card] for card in (*state.lurking, *[one.card for one in state.creatures])])
        short = POINTS_NEEDED[state.seats] - to_be_had
        for one in state.adventurers:
            if not QUARTER[one.place].isdisjoint(places) and creature_points(state, pack, one.seat) >= short:
                return None
        return self.last_ending(state, pack)

    def last_ending(self, state: State, pack: Pack) -> Ending:
        return Ending(Verdict.GIANT_WON, ())

    def score(self, state: State, pack: Pack, seat: int) -> dict[str, int]:
        player = state.players[seat]
        creatures = creature_points(state, pack, seat)
        return {"Keys": KEY_POINTS * len(player.keys), "Creatures": creatures, "Gold": player.gold}


class PowerfulGiant(Princess):
    id = "powerful-giant"
    title = "The powerful giant"
    most_swords_for_giant = 4
    giant: ClassVar[Mapping[int, int]] = {2: 40, 3: 30, 4: 25}
    key_price: ClassVar[Mapping[int, int]] = {2: 4, 3: 3, 4: 3}


def giant_strength(state: State) -> int:
    adventure = adventure_of(state)
    assert isinstance(adventure, Princess)
    return adventure.giant[state.seats]


def presence(state: State, pack: Pack, seat: int) -> dict[str, int]:
    """The seat's adventurers and companions in each city."""
    present = dict.fromkeys(CITY_COLOURS, 0)
    for one in state.adventurers:
        if one.seat == seat and one.place in pack.colour_at:
            present[pack.colour_at[one.place]] += 1 + one.companions
    return present


def presence_after(state: State, pack: Pack, party: Party, field: str) -> int:
    """The party's seat's figures in the city of this field, once the party has moved there."""
    leader, colour = party[0], pack.colour_at[field]
    arriving = 0 if pack.colour_at.get(leader.place) == colour else figures(party)
    return presence(state, pack, leader.seat)[colour] + arriving + (field in state.tiles)


def _look(play: GamePlay, seat: int) -> None:
    state, player = play.state, play.state.players[seat]
    if player.has_looked or len(player.keys) < len(CITY_COLOURS):
        return
    if creature_points(state, play.pack, seat) >= POINTS_NEEDED[state.seats]:
        if state.hideout:
            play.emit(facts.HideoutSeen(seat, state.hideout))
        else:
            play.then(DrawHideout(seat))


class DrawHideout(DrawTerrain, frozen=True):
    seat: int

    def odds(self, state: State, pack: Pack) -> Odds:
        return draw_from("hideout", state.deck, self.seat)

    def prompt(self, state: State, pack: Pack) -> str:
        return "Peek at the card that lies on the giant, and show it to nobody."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(facts.HideoutDrawn(outcomes, self.seat))


class Buy(Deed, frozen=True):
    colour: str
    price: int

    def label(self, state: State, pack: Pack) -> Label:
        return Label(f"Buy the {self.colour} key", f"key:{self.colour}", f"{self.price} gold · takes no move")

    def do(self, play: GamePlay) -> None:
        play.emit(facts.KeyGained(play.state.active, self.colour, self.price))
        _look(play, play.state.active)


class Challenge(Deed, frozen=True):
    party: Party
    field: str

    def label(self, state: State, pack: Pack) -> Label:
        seat, strength = self.party[0].seat, giant_strength(state)
        chance = prospect(state, pack, self.party, seat, strength - creature_points(state, pack, seat), giant=True)
        detail, risk = f"Strength {strength} · {chance.words}", chance.risk
        if any(one.seat == seat and one not in self.party for one in state.standing_on(self.field)):
            risk = f"The giant will trample your other adventurer on {self.field}. {risk or f'{chance.words}.'}"
        return Label(f"Fight the giant on {self.field}", piece_at(self.field), detail, risk=risk)

    def do(self, play: GamePlay) -> None:
        (challenger,) = self.party
        bystanders = tuple(one for one in play.state.standing_on(self.field) if one.id != challenger.id)
        if not play.state.hideout_open:
            play.emit(facts.HideoutOpened(challenger.seat, self.field))
        if bystanders:
            play.emit(facts.Trampled(ids_of(bystanders)))
        if challenger.place != self.field:
            move(play, self.party, self.field)
        allies = creature_points(play.state, play.pack, challenger.seat)
        begin_fight(play, play.state.standing_on(self.field), None, giant_strength(play.state), allies)
