"""What a reader must do to win, where the game stands, and how it ended."""

from domain.games.butkintuch.layout import chart_of, floor_of
from domain.games.butkintuch.state import Ending as Way
from domain.games.butkintuch.state import State
from domain.kernel.telling.teller import Aim, Ending, Score
from domain.kernel.telling.voice import Voice
from domain.kernel.words import count

_LOSSES = {
    Way.ALL_DEAD: "Nobody is left alive, so everybody loses.",
    Way.ALL_INSANE: "All who live are insane with no cure left, so everybody loses.",
    Way.NO_WAY: "Too few tiles are left to reach the treasure, so everybody loses.",
}


def aim_of(state: State, voice: Voice[State]) -> Aim:
    if not state.archaeologists:
        return Aim("Fetch the treasure, and carry it back to the start.")
    if state.carrier is not None:
        return _race_aim(state, voice, state.carrier)
    own = None if voice.reader is None else state.archaeologists[voice.reader]
    clock = "" if state.disturbed or not state.tiles else f"{count(len(state.tiles), 'tile')} left"
    if own and not own.health:
        return Aim(f"You are dead, and cannot win. {_treasure(state, voice)}", clock)
    if own and not own.sanity:
        return Aim("You are insane: regain sanity with an item, or you cannot carry the treasure out.", clock)
    floor = floor_of(state.treasure or state.layout.chamber)
    fetch = "Grab the fallen treasure on" if state.disturbed else "Fetch the treasure from"
    return Aim(f"{fetch} floor {floor}, and carry it back to the start to win.", clock)


def _race_aim(state: State, voice: Voice[State], carrier: int) -> Aim:
    steps = count(_steps_home(state, carrier), "step")
    if carrier == voice.reader:
        return Aim("You have the treasure! Carry it alive to the start, on floor 1.", f"{steps} to go")
    race = f"{voice.who(carrier, state)} is {steps} from escape"
    if voice.reader is None:
        return Aim(f"{race}, and wins by carrying the treasure to the start.")
    own = state.archaeologists[voice.reader]
    if not own.health:
        return Aim(f"You are dead, and cannot win. {race} with the treasure.")
    if not own.sanity:
        return Aim(f"You are insane: regain sanity with an item. {race}.")
    return Aim(f"{race}. Kill them, and carry the treasure out yourself.")


def standing_of(state: State, voice: Voice[State]) -> str:
    if not state.round:
        return "The tomb is open, and the dice decide who goes first."
    text = f"It is round {state.round}. {_treasure(state, voice)}"
    if voice.reader is None:
        return text
    own = state.archaeologists[voice.reader]
    if not own.health:
        return f"{text} You are dead."
    mind = f" and {own.sanity} sanity" if own.sanity else ", and insane"
    return f"{text} You are on floor {floor_of(own.place)} with {own.health} health{mind}."


def reason_of(state: State, voice: Voice[State]) -> str:
    if state.ending in _LOSSES:
        return _LOSSES[state.ending]
    winner = voice.who(state.turn.seat, state)
    return f"{winner.does('carry')} the treasure out of the tomb, and {winner.verb('win')}."


def ending_of(state: State, voice: Voice[State], winners: tuple[int, ...]) -> Ending:
    def fate(seat: int) -> str:
        one = state.archaeologists[seat]
        if seat in winners:
            return "Escaped"
        return f"{'Dead' if not one.health else 'Left' if one.sanity else 'Insane'} on floor {floor_of(one.place)}"

    party = state.archaeologists
    order = sorted(range(len(party)), key=lambda seat: (seat not in winners, -party[seat].health))
    scores = tuple(Score(seat, (fate(seat), str(party[seat].health), str(party[seat].sanity))) for seat in order)
    return Ending(reason_of(state, voice), ("Fate", "Health", "Sanity"), scores)


def _steps_home(state: State, seat: int) -> int:
    return chart_of(state.layout).from_start[state.archaeologists[seat].place]


def _treasure(state: State, voice: Voice[State]) -> str:
    if state.carrier is not None:
        floor = floor_of(state.archaeologists[state.carrier].place)
        return f"{voice.who(state.carrier, state).does('have')} the treasure, on floor {floor}."
    floor = floor_of(state.treasure or state.layout.chamber)
    return f"The treasure lies {'where it fell' if state.disturbed else 'untouched'} on floor {floor}."
