"""A fight: swords before the roll, herbs and gold after it."""

from collections.abc import Mapping
from typing import ClassVar

from domain.games.adventure_land.adventures.base import adventure_of
from domain.games.adventure_land.content.schema import Pack
from domain.games.adventure_land.events import fights
from domain.games.adventure_land.events.base import foe_name
from domain.games.adventure_land.odds import reserve_of
from domain.games.adventure_land.rules.base import Ask, Draw, GamePlay, Rule
from domain.games.adventure_land.state import Adventurer, Fight, Party, State, figures, ids_of
from domain.kernel import dice
from domain.kernel.chance import Odds
from domain.kernel.steps import Label
from domain.kernel.words import count, percent

STREAM = "dice"


def begin_fight(play: GamePlay, party: Party, foe: str | None, strength: int, allies: int = 0) -> None:
    seats = tuple(one.seat for one in party)
    play.emit(fights.FightBegan(Fight(party[0].place, foe, strength, ids_of(party), seats, figures(party), allies)))
    play.then(*map(Arm, seats), Roll(), Rally())


def fighter_of(state: State, seat: int) -> Adventurer:
    return state.adventurer(state.fray.party[state.fray.seats.index(seat)])


def room_for_swords(state: State) -> int:
    return adventure_of(state).swords_against(giant=state.fray.foe is None) - len(state.fray.swords)


class Arm(Ask[str | None], frozen=True):
    """One sword at a time. It is asked of whoever has any, since which they are is a secret."""

    def options(self, state: State, pack: Pack) -> Mapping[str, str | None]:
        swords = state.players[self.seat].swords
        if not swords or not room_for_swords(state):
            return {}
        return {**{f"sword:{card}": card for card in sorted(swords, key=lambda c: -pack.strength[c])}, "ready": None}

    def prompt(self, state: State, pack: Pack) -> str:
        fight = state.fray
        room = count(room_for_swords(state), "more sword" if fight.swords else "sword")
        return f"Raise up to {room} against {foe_name(pack, fight.foe)} (strength {fight.strength})."

    def label(self, state: State, pack: Pack, option: str | None) -> Label:
        fight = state.fray
        gap, rolled = fight.gap - (pack.strength[option] if option else 0), len(fight.swords) + bool(option)
        detail = (
            f"{percent(dice.chance_of_total(gap, rolled))} to win with {count(rolled, 'sword') if rolled else 'none'}"
        )
        if reserve := reserve_of(state, pack, state.party(fight.party), self.seat):
            detail += f" · {percent(dice.chance_of_total(gap - reserve, rolled))} with your herbs and gold"
        if option:
            return Label(f"Raise {pack.name_of(option)} (+{pack.strength[option]})", f"sword:{option}", detail)
        if any(state.players[seat].swords for seat in fight.seats[fight.seats.index(self.seat) + 1 :]):
            return Label("Leave the rest to the others", "fight", detail)
        return Label(f"Roll {count(rolled, 'die')}" if rolled else "Fight with no sword", "fight", detail)

    def choose(self, play: GamePlay, option: str | None) -> None:
        if option:
            play.emit(fights.SwordRaised(self.seat, option, play.pack.strength[option]))
            play.then(self)


class Roll(Draw, frozen=True):
    def odds(self, state: State, pack: Pack) -> Odds:
        return dice.roll(STREAM, state.fray.seats[0], len(state.fray.swords))

    def prompt(self, state: State, pack: Pack) -> str:
        return f"Roll {count(len(state.fray.swords), 'die')} against {foe_name(pack, state.fray.foe)}."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(fights.DiceRolled(outcomes))


class Rally(Rule, frozen=True):
    """Settles the fight, unless somebody in it can still add to it and has not declined to."""

    declined: tuple[int, ...] = ()

    def run(self, play: GamePlay) -> None:
        state, adventure = play.state, adventure_of(play.state)
        if state.fray.gap <= 0:
            play.emit(fights.FightWon())
            adventure.after_victory(play)
            return
        for one in state.party(state.fray.party):
            if one.seat not in self.declined and (state.players[one.seat].herbs or adventure.gold_of(state, one)):
                play.then(Boost(one.seat, self.declined))
                return
        play.emit(fights.FightLost())


Help = tuple[str, str | int | None]
"""A verb, with a herb or the place of a die."""


class Boost(Ask[Help], frozen=True):
    always_ask: ClassVar = True
    declined: tuple[int, ...] = ()

    def options(self, state: State, pack: Pack) -> Mapping[str, Help]:
        helps: dict[str, Help] = {f"herb:{card}": ("herb", card) for card in state.players[self.seat].herbs}
        if adventure_of(state).gold_of(state, fighter_of(state, self.seat)):
            rolled = state.fray.dice
            helps["gold"] = ("gold", None)
            helps |= {f"reroll:{face}": ("reroll", rolled.index(face)) for face in sorted(rolled)}
        return {**helps, "yield": ("yield", None)}

    def prompt(self, state: State, pack: Pack) -> str:
        fight = state.fray
        return f"It is {fight.total} against {fight.strength}: you need {fight.gap} more."

    def label(self, state: State, pack: Pack, option: Help) -> Label:
        gap = state.fray.gap
        match option:
            case "herb", str(card):
                strength = pack.strength[card]
                return Label(f"Use {pack.name_of(card)} (+{strength})", f"herb:{card}", _left(gap - strength))
            case "reroll", int(place):
                face = state.fray.dice[place]
                chance = percent(dice.chance_of_total(gap + face, 1))
                return Label(f"Pay 1 gold to reroll the {face}", "fight", f"{chance} to win at once")
            case "gold", _:
                return Label("Pay 1 gold for +1", "fight", _left(gap - 1))
        if len(state.fray.seats) > 1:
            return Label("Add nothing", "fight", "The troop is lost unless somebody else makes up the gap")
        return Label("Give up the fight", "fight", "The adventurer and his companions are lost")

    def choose(self, play: GamePlay, option: Help) -> None:
        fighter, carried = fighter_of(play.state, self.seat).id, adventure_of(play.state).carries_gold
        match option:
            case "herb", str(card):
                play.emit(fights.HerbUsed(self.seat, card, play.pack.strength[card]))
            case "reroll", int(place):
                play.emit(fights.GoldSpent(fighter, carried, for_reroll=True))
                play.then(Reroll(self.seat, place))
            case "gold", _:
                play.emit(fights.GoldSpent(fighter, carried))
        play.then(Rally((*self.declined, self.seat) if option[0] == "yield" else ()))


def _left(gap: int) -> str:
    return f"{gap} still to find" if gap > 0 else "Wins the fight"


class Reroll(Draw, frozen=True):
    seat: int
    place: int

    def odds(self, state: State, pack: Pack) -> Odds:
        return dice.roll(STREAM, self.seat)

    def prompt(self, state: State, pack: Pack) -> str:
        return f"Roll the {state.fray.dice[self.place]} again."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        play.emit(fights.DieRerolled(outcomes, self.place))
