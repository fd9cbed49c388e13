"""The set-up, the course of a turn, and the end."""

from typing import ClassVar, Self

from msgspec.structs import replace

from domain.games.adventurers.content.schema import Ability, Pack
from domain.games.adventurers.content.wording import caskets_worth, place_name, treasure_name
from domain.games.adventurers.events.base import Fact, Fortune, said, who, with_player, without
from domain.games.adventurers.state import LIGHTEST, Player, State, Status
from domain.kernel.bags import Bag
from domain.kernel.dice import pips
from domain.kernel.event import Span
from domain.kernel.words import count, listed


class TempleOpened(Fact, frozen=True):
    seats: int
    one_look: bool
    roster: Bag
    decks: tuple[Bag, ...]
    wall_deck: Bag

    def evolve(self, state: State) -> State:
        players = (Player(),) * self.seats
        return State(players, self.one_look, roster=self.roster, decks=self.decks, wall_deck=self.wall_deck)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{pack.name} stands open.{' A deciphered glyph is shown only once.' if self.one_look else ''}"


class AdventurersDealt(Fortune, frozen=True):
    seat: int

    def evolve(self, state: State) -> State:
        state = replace(state, roster=without(state.roster, *self.outcomes))
        return with_player(state, self.seat, reserve=tuple(sorted(self.outcomes)))

    def sentence(self, state: State, pack: Pack) -> str:
        dealt = listed(map(pack.name_of, self.outcomes)) if self.outcomes else "two adventurers"
        return f"{who(state, pack, self.seat)} is dealt {dealt}."

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, outcomes=None)


class AdventurerEntered(Fact, frozen=True):
    reveals: ClassVar = True
    seat: int
    adventurer: str
    space: str

    def evolve(self, state: State) -> State:
        reserve = without(state.players[self.seat].reserve, self.adventurer)
        fresh = {"load": LIGHTEST, "spent": False, "searched": False, "status": Status.INSIDE}
        return with_player(state, self.seat, adventurer=self.adventurer, reserve=reserve, space=self.space, **fresh)

    def sentence(self, state: State, pack: Pack) -> str:
        name, before = pack.name_of(self.adventurer), who(state, pack, self.seat)
        if state.players[self.seat].losses:
            return f"{name} comes in by {place_name(pack, self.space)}, in place of {before}."
        return f"{name} stands at the entrance for {before}."


class ReplacementHeldBack(Fact, frozen=True):
    seat: int

    def sentence(self, state: State, pack: Pack) -> str:
        return f"Nobody takes the place of {who(state, pack, self.seat)} yet."


class RaceBegan(Fact, frozen=True):
    opens: ClassVar = Span.CHAPTER

    def sentence(self, state: State, pack: Pack) -> str:
        return "Somewhere above, the boulder works loose."

    def heading(self, state: State, pack: Pack) -> str:
        return pack.name


class TurnBegan(Fact, frozen=True):
    opens: ClassVar = Span.ROUND
    number: int
    dicekeeper: int

    def evolve(self, state: State) -> State:
        return replace(state, turn=self.number, dicekeeper=self.dicekeeper, action_dice=())

    def sentence(self, state: State, pack: Pack) -> str:
        return f"Turn {self.number}."


class LoadChanged(Fact, frozen=True):
    seat: int
    load: int

    def evolve(self, state: State) -> State:
        return with_player(state, self.seat, load=self.load)

    def sentence(self, state: State, pack: Pack) -> str:
        change = "rises" if self.load > state.players[self.seat].load else "falls"
        return f"{who(state, pack, self.seat)}’s load {change} to {self.load}."


class LoadKept(Fact, frozen=True):
    seat: int

    def sentence(self, state: State, pack: Pack) -> str:
        cards = len(state.players[self.seat].treasures)
        return f"{who(state, pack, self.seat)} carries {count(cards, 'treasure') if cards else 'nothing'}."


class AbilityUsed(Fact, frozen=True):
    seat: int
    ability: Ability

    def evolve(self, state: State) -> State:
        return with_player(state, self.seat, spent=True)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} uses {self.ability.title()}."


class ActionsRolled(Fortune, frozen=True):
    actions: tuple[int, ...]
    """By seat."""

    def evolve(self, state: State) -> State:
        players = tuple([replace(one, actions=given) for one, given in zip(state.players, self.actions, strict=True)])
        return replace(state, players=players, action_dice=pips(self.outcomes))

    def sentence(self, state: State, pack: Pack) -> str:
        inside = [seat for seat, player in enumerate(state.players) if player.status is Status.INSIDE]
        shares = listed(f"{self.actions[seat]} for {who(state, pack, seat)}" for seat in inside)
        return f"The dice show {said(self.outcomes)}. Actions: {shares}."


class ActionsBegan(Fact, frozen=True):
    opens: ClassVar = Span.TURN
    seat: int

    def evolve(self, state: State) -> State:
        return replace(state, active=self.seat)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} has {count(state.players[self.seat].actions, 'action')}."

    def heading(self, state: State, pack: Pack) -> str:
        return who(state, pack, self.seat)


class ActionsEnded(Fact, frozen=True):
    seat: int

    def evolve(self, state: State) -> State:
        return replace(with_player(state, self.seat, actions=0), active=None, lock=())

    def sentence(self, state: State, pack: Pack) -> str:
        player = state.players[self.seat]
        spare = f", with {count(player.actions, 'action')} to spare" if player.actions else ""
        return f"{who(state, pack, self.seat)} stops{spare}."


class HaulShown(Fact, frozen=True):
    reveals: ClassVar = True
    seat: int
    cards: tuple[str, ...]

    def evolve(self, state: State) -> State:
        return with_player(state, self.seat, shown=True)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} lays out {listed(treasure_name(pack, card) for card in self.cards)}."


class CasketsOpened(Fortune, frozen=True):
    seat: int

    def evolve(self, state: State) -> State:
        return with_player(state, self.seat, caskets=pips(self.outcomes))

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)} opens {caskets_worth(pips(self.outcomes))}."


class HaulCounted(Fact, frozen=True):
    seat: int
    score: int

    def evolve(self, state: State) -> State:
        return with_player(state, self.seat, score=self.score)

    def sentence(self, state: State, pack: Pack) -> str:
        return f"{who(state, pack, self.seat)}’s haul is worth {self.score}."


class GameEnded(Fact, frozen=True):
    winners: tuple[int, ...]

    def evolve(self, state: State) -> State:
        return replace(state, winners=self.winners, active=None)

    def sentence(self, state: State, pack: Pack) -> str:
        if not self.winners:
            return "Nobody got out. The temple keeps its treasure."
        names = listed(who(state, pack, seat) for seat in self.winners)
        return f"{names} {'wins' if len(self.winners) == 1 else 'share the win'}."
