"""Tells a race through the temple: what adventurers do, what the temple does, and how it stands."""

from collections.abc import Iterable

from msgspec.structs import replace

from domain.games.adventurers.content.schema import Pack
from domain.games.adventurers.state import State
from domain.games.adventurers.telling import deeds, standing, temple
from domain.games.adventurers.telling.causes import BOOKKEEPING, TOLD, causes
from domain.games.adventurers.telling.kinds import KINDS, kinds_of
from domain.games.adventurers.telling.motions import motions
from domain.kernel.telling.beats import Beat, Weight
from domain.kernel.telling.kinds import BeatKind
from domain.kernel.telling.teller import Aim, Ending, SeenMove, Teller
from domain.kernel.telling.voice import Voice


class TempleTeller(Teller[State, Pack]):
    told = TOLD
    bookkeeping = BOOKKEEPING

    def beats(self, move: SeenMove[State, Pack]) -> Iterable[Beat]:
        for cause in causes(move):
            if beat := temple.beat(cause) or deeds.beat(cause):
                yield replace(beat, motions=motions(cause), kinds=tuple(kinds_of(cause)))
        if move.winners is not None:
            reason = self.ending(move.after, move.pack, move.voice, move.winners).reason
            yield Beat(reason, Weight.DECISIVE, move.voice.everybody)

    def kinds(self, known: State) -> frozenset[BeatKind]:
        return KINDS

    def aim(self, known: State, pack: Pack, voice: Voice[State]) -> Aim:
        return standing.aim(known, pack, voice)

    def standing(self, known: State, pack: Pack, voice: Voice[State]) -> str:
        return standing.summary(known, pack, voice)

    def ending(self, known: State, pack: Pack, voice: Voice[State], winners: tuple[int, ...]) -> Ending:
        return standing.ending(known, pack, voice, winners)
