"""What Adventure Land tells its players."""

from collections.abc import Iterable

from msgspec.structs import replace

from domain.games.adventure_land.content.schema import Pack
from domain.games.adventure_land.events import turns
from domain.games.adventure_land.state import State
from domain.games.adventure_land.telling import endings, fighting, gains, happenings, standing
from domain.games.adventure_land.telling.kinds import kinds_in, kinds_of
from domain.games.adventure_land.telling.tale import Tale
from domain.kernel.telling.beats import Beat
from domain.kernel.telling.kinds import BeatKind
from domain.kernel.telling.teller import Aim, Ending, SeenMove, Teller
from domain.kernel.telling.voice import Voice

_TOLD_BY = happenings.TOLD_BY | gains.TOLD_BY | fighting.TOLD_BY


class LandTeller(Teller[State, Pack]):
    told = frozenset({*_TOLD_BY, turns.GameEnded})
    bookkeeping = frozenset({turns.RoundStarted, turns.TurnStarted, turns.Scored})

    def beats(self, move: SeenMove[State, Pack]) -> Iterable[Beat]:
        tale = Tale(move)
        yield from fighting.holding_back(tale)
        while tale.untold:
            waiting = list(tale.untold)
            seen = tale.untold.pop(0)
            if tell := _TOLD_BY.get(type(seen.event)):
                for beat in tell(tale, seen.event, seen):
                    left = set(map(id, tale.untold))
                    gathered = (one for one in waiting if id(one) not in left)
                    yield replace(beat, kinds=tuple(kinds_of(gathered, move.pack)))
        if move.winners is None:
            yield from endings.turning_point(move)
        else:
            yield endings.last_beat(move.after, move.pack, move.voice)

    def kinds(self, known: State) -> frozenset[BeatKind]:
        return kinds_in(known)

    def aim(self, known: State, pack: Pack, voice: Voice[State]) -> Aim | None:
        return standing.aim(known, pack, voice) if known.players else None

    def standing(self, known: State, pack: Pack, voice: Voice[State]) -> str | None:
        return standing.in_words(known, pack, voice) if known.players else None

    def ending(self, known: State, pack: Pack, voice: Voice[State], winners: tuple[int, ...]) -> Ending:
        return endings.ending(known, pack, voice)
