"""Opening the corridor's alcoves."""

from domain.games.adventurers.content.schema import Pack
from domain.games.adventurers.events.actions import AlcoveOpened, LockRolled
from domain.games.adventurers.events.base import said
from domain.games.adventurers.odds import lock_opens
from domain.games.adventurers.rules.base import Draw, GamePlay
from domain.games.adventurers.state import DICE, State
from domain.kernel.chance import Odds
from domain.kernel.dice import roll
from domain.kernel.steps import Label
from domain.kernel.words import count, percent


def is_locked(state: State, pack: Pack, space: str) -> bool:
    return space in pack.alcove_at and pack.alcove_at[space].id not in state.emptied


def missing(state: State, pack: Pack, space: str) -> tuple[int, ...]:
    return tuple(number for number in pack.alcove_at[space].combination if number not in state.lock)


def kept(state: State, pack: Pack, space: str) -> tuple[int, ...]:
    """One die for each number found. No other choice of dice to roll again is ever better."""
    return tuple(number for number in pack.alcove_at[space].combination if number in state.lock)


def take_treasure(play: GamePlay, seat: int) -> None:
    play.emit(AlcoveOpened(seat, play.pack.alcove_at[play.state.players[seat].space].id))


def unlock_label(state: State, pack: Pack, seat: int) -> Label:
    player = state.players[seat]
    needed, dice = missing(state, pack, player.space), DICE - len(kept(state, pack, player.space))
    detail = f"{percent(lock_opens(len(needed), dice))} to roll {said(needed)}"
    if player.actions > 1:
        detail += f" · {percent(lock_opens(len(needed), dice, player.actions))} within {player.actions} actions"
    text = f"Roll {count(dice, 'die')} again" if state.lock else "Try the alcove’s lock"
    return Label(text, f"alcove-{pack.alcove_at[player.space].id}", detail)


class RollLock(Draw, frozen=True):
    seat: int

    def odds(self, state: State, pack: Pack) -> Odds:
        return roll("alcove-dice", self.seat, DICE - len(kept(state, pack, state.players[self.seat].space)))

    def prompt(self, state: State, pack: Pack) -> str:
        return f"Roll for the alcove. You need {said(missing(state, pack, state.players[self.seat].space))}."

    def resolve(self, play: GamePlay, outcomes: tuple[str, ...]) -> None:
        pack, space = play.pack, play.state.players[self.seat].space
        play.emit(LockRolled(outcomes, self.seat, pack.alcove_at[space].combination, kept(play.state, pack, space)))
        if not missing(play.state, pack, space):
            take_treasure(play, self.seat)
