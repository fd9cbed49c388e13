"""The pyramid's teller, which hands each cause to the words for it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.games.mummys_tomb.content.schema import Pack
from domain.games.mummys_tomb.events import cards, course, explorers, mummy
from domain.games.mummys_tomb.state import State
from domain.games.mummys_tomb.telling import dangers, hands, standing, steps
from domain.games.mummys_tomb.telling.causes import BOOKKEEPING, UPSHOTS, Cause, Move, causes_in
from domain.games.mummys_tomb.telling.course import in_passing
from domain.games.mummys_tomb.telling.kinds import AMONG_RIVALS, KINDS, kinds_of
from domain.kernel.telling.beats import Beat, Weight
from domain.kernel.telling.kinds import BeatKind
from domain.kernel.telling.teller import Aim, Ending, Teller
from domain.kernel.telling.voice import Voice


class PyramidTeller(Teller[State, Pack]):
    bookkeeping = BOOKKEEPING
    told = frozenset(
        {
            *UPSHOTS,
            *(cards.CardCashed, cards.CardsAdded, cards.CardsDrawn, cards.CardsTurnedUp, cards.CardSwapped),
            *(cards.DangerAvoided, cards.EncounterLaid, cards.MapConsulted, cards.Passed),
            *(cards.MovementPlayed, cards.MovementReturned, cards.TopCardDiscarded),
            *(course.ExplorerEntered, course.GameEnded, course.LeadRolled, course.RoundBegan),
            *(course.OrderGiven, course.OrderLifted, course.TombOpened),
            *(explorers.ContestRolled, explorers.DieRolled, explorers.SpaceDrawn, explorers.TestsRolled),
            *(explorers.Healed, explorers.Moved, explorers.TurnMissed),
            *(mummy.BidSealed, mummy.BidsOpened),
            *(mummy.MummyAttacked, mummy.MummyMoved, mummy.MummyRolled, mummy.MummyStayed),
        }
    )

    def beats(self, move: Move) -> Iterator[Beat]:
        for cause in causes_in(move):
            for place, beat in enumerate(_beats_of(cause)):
                yield beat if place else replace(beat, kinds=(*kinds_of(cause), *beat.kinds))
        if move.winners is not None:
            reason = self.ending(move.after, move.pack, move.voice, move.winners).reason
            deaths = (seen for seen in move.events if not seen.after.living())
            last = tuple(BeatKind.FALL.of(seen.event.seat) for seen in deaths if isinstance(seen.event, explorers.Died))
            yield Beat(reason, Weight.DECISIVE, move.voice.everybody, kinds=last)
        elif not move.events and move.seat is not None and move.before.way_back:
            # With table dice, the roll that answers a choice comes in a move of its own.
            yield Beat(f"{move.who(move.seat).does('choose')} “{move.label}”.", touches=(move.seat,))

    def kinds(self, known: State) -> frozenset[BeatKind]:
        return KINDS if known.solo else KINDS | AMONG_RIVALS

    def aim(self, known: State, pack: Pack, voice: Voice[State]) -> Aim:
        return standing.aim(known, pack, voice)

    def standing(self, known: State, pack: Pack, voice: Voice[State]) -> str:
        return standing.standing(known, pack, voice)

    def ending(self, known: State, pack: Pack, voice: Voice[State], winners: tuple[int, ...]) -> Ending:
        return standing.ending(known, pack, voice, winners)


def _beats_of(cause: Cause) -> Iterable[Beat]:
    match event := cause.events[0].event:
        case cards.MovementPlayed():
            return steps.played(cause, event)
        case explorers.Moved():
            return steps.moved(cause, event)
        case mummy.BidSealed():
            return steps.sealed(cause, event)
        case mummy.BidsOpened():
            return steps.bids_opened(cause, event)
        case mummy.MummyRolled():
            return steps.stirred(cause, event)
        case mummy.MummyMoved():
            return steps.mummy_moved(cause, event)
        case mummy.MummyStayed():
            return steps.mummy_stayed(cause)
        case cards.CardsDrawn():
            return hands.drawn(cause, event)
        case cards.CardSwapped():
            return hands.swapped(cause, event)
        case cards.CardsTurnedUp():
            return hands.turned_up(cause, event)
        case cards.EncounterLaid():
            return hands.laid(cause, event)
        case cards.Passed():
            return hands.passed(cause, event)
        case explorers.TestsRolled():
            return dangers.tested(cause, event)
        case explorers.ContestRolled():
            return dangers.contested(cause, event)
        case explorers.DieRolled():
            return dangers.rolled_for(cause, event)
        case cards.MapConsulted():
            return dangers.consulted(cause, event)
        case cards.DangerAvoided():
            return dangers.avoided(cause, event)
    return dangers.befell(cause) if isinstance(event, (*UPSHOTS, explorers.SpaceDrawn)) else in_passing(cause)
