"""The beats of a game's course: its start, lost turns, standing orders and the last round."""

from collections.abc import Iterator

from domain.games.mummys_tomb.events import cards, course, explorers
from domain.games.mummys_tomb.telling.causes import Cause
from domain.games.mummys_tomb.telling.pieces import dice, pawn
from domain.kernel.dice import pips
from domain.kernel.seats import leaders
from domain.kernel.telling.beats import Beat, Motion, Weight
from domain.kernel.words import count


def in_passing(cause: Cause) -> Iterator[Beat]:
    move = cause.move
    match event := cause.events[0].event:
        case course.TombOpened():
            yield Beat("The pyramid stands open, with the Elixir of Life at its top.")
        case course.ExplorerEntered(seat, character):
            who = move.who(seat)
            role = f" as {move.pack.character[character].name}" * who.is_reader
            motions = (Motion("appear", pawn(seat)),)
            yield Beat(f"{who.does('enter')} the pyramid{role}.", touches=(seat,), motions=motions)
        case course.LeadRolled(outcomes, seats):
            first, *tied = leaders(dict(zip(seats, pips(outcomes), strict=True)))
            who = move.who(first)
            text = f"{who.does('roll')} highest, and {who.verb('go')} first."
            yield Beat("The roll for the first turn is tied." if tied else text, motions=(dice(outcomes),))
        case course.RoundBegan(number) if number == cause.after.rounds:
            yield Beat("The last round begins: the tomb closes after it.", Weight.NOTABLE, move.voice.everybody)
        case course.OrderGiven(seat, order):
            yield Beat(f"{move.who(seat)} will pass on rivals’ {order} from now on.", touches=(seat,))
        case course.OrderLifted(seat, order):
            yield Beat(f"{move.who(seat)} will be asked about rivals’ {order} again.", touches=(seat,))
        case explorers.TurnMissed(seat):
            more = cause.after.explorers[seat].misses
            yield Beat(
                f"{move.who(seat).does('miss')} a turn{f', with {more} to go' if more else ''}.", touches=(seat,)
            )
        case cards.TopCardDiscarded(seat, dead_end=True):
            yield Beat(f"{move.who(seat).does('spend')} a turn getting out of the dead end.", touches=(seat,))
        case explorers.Healed(seat, leaves):
            who, lives = move.who(seat), cause.after.explorers[seat].lives
            text = f"{who.does('brew')} {count(leaves, 'leaf')} and {who.verb('regain')} a life, which makes {lives}."
            yield Beat(text, Weight.NOTABLE, (seat,), (pawn(seat),), (Motion("gain", pawn(seat), "+1 ♥"),))
        case cards.CardsAdded():
            yield Beat(event.sentence(cause.before, move.pack))
