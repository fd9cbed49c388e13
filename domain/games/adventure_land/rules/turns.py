"""The set-up, a turn with its cards and its two moves, and the end."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from domain.games.adventure_land.adventures.base import adventure_named, adventure_of
from domain.games.adventure_land.content.schema import Pack
from domain.games.adventure_land.events import turns
from domain.games.adventure_land.land import FIELDS, is_field, place_name, starts
from domain.games.adventure_land.rules.base import Ask, Deed, GamePlay, Rule, piece_at
from domain.games.adventure_land.rules.moving import Go, Ways
from domain.games.adventure_land.rules.terrain import TurnCard
from domain.games.adventure_land.state import MOVES_A_TURN, Adventurer, Ending, Party, State, figures, ids_of
from domain.kernel.seats import COLOURS
from domain.kernel.steps import Label

FIRST_CARDS = 8
CARDS_A_TURN = 2
MOST_PICKS = 12
"""How often a player may pick an adventurer for one move, so that no game goes on for ever."""


class Begin(Rule, frozen=True):
    adventure: str
    seats: int

    def run(self, play: GamePlay) -> None:
        adventure, pack = adventure_named(self.adventure), play.pack
        deck = tuple(sorted(FIELDS)) if adventure.has_deck else ()
        supplies = pack.all_creatures(supers=adventure.has_supers), pack.all_swords, pack.all_herbs
        play.emit(turns.GameBegan(adventure.id, adventure.title, self.seats, starts(self.seats), deck, *supplies))
        adventure.set_up(play)
        play.then(*[TurnCard(setting_up=True)] * FIRST_CARDS, Turn(0))


class Turn(Rule, frozen=True):
    seat: int

    def run(self, play: GamePlay) -> None:
        state, adventure = play.state, adventure_of(play.state)
        if adventure.is_out_of_time(state):
            end(play, adventure.last_ending(state, play.pack))
            return
        if self.seat == 0:
            play.emit(turns.RoundStarted(state.round + 1))
        play.emit(turns.TurnStarted(self.seat))
        if adventure.cards_left(state):
            play.then(*[TurnCard()] * CARDS_A_TURN)
        play.then(GoOn(), Turn((self.seat + 1) % state.seats))


class GoOn(Rule, frozen=True):
    def run(self, play: GamePlay) -> None:
        state = play.state
        if ending := adventure_of(state).ending(state, play.pack):
            end(play, ending)
        elif state.moves_left:
            play.then(Act(state.active))


def end(play: GamePlay, ending: Ending) -> None:
    adventure = adventure_of(play.state)
    play.emit(turns.GameEnded(ending))
    if ending.winners and not adventure.cooperative:
        for seat, (place, points) in sorted(ranking(play.state, play.pack).items(), key=lambda ranked: ranked[1][0]):
            play.emit(turns.Scored(seat, points, place))
    play.instead()


def ranking(state: State, pack: Pack) -> dict[int, tuple[int, int]]:
    """Each seat's place and points. A winner is first, whatever the points."""
    winners = state.ending.winners if state.ending else ()
    marks = [
        (seat in winners, sum(adventure_of(state).score(state, pack, seat).values())) for seat in range(state.seats)
    ]
    return {seat: (1 + sum(other > mark for other in marks), mark[1]) for seat, mark in enumerate(marks)}


class Pick(Deed, frozen=True):
    party: Party

    def label(self, state: State, pack: Pack) -> Label:
        leader, detail = self.party[0], f"Strength {figures(self.party)}"
        who = "troop" if len(self.party) > 1 else "adventurer"
        text = f"Pick the {who} {'on' if is_field(leader.place) else 'at'} {place_name(leader.place)}"
        if leader.gold:
            detail += f" · {leader.gold} gold"
        return Label(text, piece_at(leader.place), detail if is_field(leader.place) else None)


class Leave(Pick, frozen=True):
    """The troop without one of its adventurers."""

    behind: Adventurer

    def label(self, state: State, pack: Pack) -> Label:
        text = f"Leave {COLOURS[self.behind.seat]}’s adventurer behind"
        return Label(text, piece_at(self.behind.place), f"The rest have strength {figures(self.party)}")


class Pass(Deed, frozen=True):
    def label(self, state: State, pack: Pack) -> Label:
        adventure = adventure_of(state)
        text = "Pass" if state.moves_left == MOVES_A_TURN else "End the turn"
        if not adventure.is_out_of_time(state):
            return Label(text)
        why = "No card is left" if adventure.cooperative else "Nobody else has moved in this round"
        detail = f"{why}, so this ends the game"
        is_won = state.active in adventure.last_ending(state, pack).winners
        return Label(text, detail=detail, risk=None if is_won else f"{detail}, and you lose.")

    def do(self, play: GamePlay) -> None:
        play.emit(turns.Passed(play.state.active))


class Act(Ask[Deed], frozen=True):
    """First an adventurer is picked, and then his field. Until then another can be picked instead."""

    always_ask: ClassVar = True
    picked: tuple[str, ...] = ()
    picks: int = 0

    def options(self, state: State, pack: Pack) -> Mapping[str, Deed]:
        ways = Ways(state, pack)
        adventure, party = ways.adventure, state.party(self.picked)
        deeds: dict[str, Deed] = {}
        if party:
            deeds |= adventure.errands(state, party, ways.in_line)
            for field in ways.ends(party):
                deeds[f"move:{party[0].id}:{field}"] = Go(party, field)
            for other in party[1:]:
                deeds[f"leave:{other.id}"] = Leave(tuple(one for one in party if one is not other), other)
        # A pick is told to all, so whether it is offered cannot depend on a secret errand.
        picks_any = adventure.acts_in_secret(state, self.seat)
        for one in state.adventurers if self.picks < MOST_PICKS else ():
            if one.seat == self.seat:
                alone, troop = (one,), ways.party_of(one)
                if troop != party and (
                    picks_any or any(ways.ends(alone)) or adventure.errands(state, alone, ways.in_line)
                ):
                    deeds[f"pick:{one.id}"] = Pick(troop)
        deeds |= adventure.purchases(state, self.seat)
        if deeds or party:
            deeds["pass"] = Pass()
        return deeds

    def prompt(self, state: State, pack: Pack) -> str:
        if not self.picked:
            number = MOVES_A_TURN - state.moves_left + 1
            return f"Move {number} of {MOVES_A_TURN}: pick an adventurer, then where he goes."
        who = "troop" if len(self.picked) > 1 else "adventurer"
        return f"Where does the {who} go from {place_name(state.adventurer(self.picked[0]).place)}?"

    def label(self, state: State, pack: Pack, option: Deed) -> Label:
        label = option.label(state, pack)
        # A change of mind does not lead on, or a page would be given every pick's moves once for each other pick.
        leads_on = isinstance(option, Leave) or (isinstance(option, Pick) and not self.picked)
        return replace(label, leads_on=True) if leads_on else label

    def choose(self, play: GamePlay, option: Deed) -> None:
        if isinstance(option, Pick):
            play.then(Act(self.seat, ids_of(option.party), self.picks + (not isinstance(option, Leave))))
        else:
            option.do(play)
            play.then(GoOn())
