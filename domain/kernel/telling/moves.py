"""Blanks a move for one reader, and has the game's teller make its beats."""

import re
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.event import Event, P, S
from domain.kernel.ruleset import Ruleset
from domain.kernel.telling.beats import LONGEST_BEAT, Beat
from domain.kernel.telling.kinds import BeatKind, Tag
from domain.kernel.telling.teller import Aim, Ending, SeenEvent, SeenMove, Teller
from domain.kernel.telling.voice import Voice
from domain.kernel.words import capital

_Answer = TypeVar("_Answer")
_YOU_FIRST = re.compile(r"(?<=[.!?] )your?\b")


class Listener(Struct, Generic[S, P], frozen=True):
    """Somebody to whom a game is told."""

    ruleset: Ruleset[S, P]
    holders: Sequence[str]
    eyes: int | None
    """The seat whose secrets they may know."""
    you: int | None
    sees_all: bool = False

    def known(self, state: S) -> S:
        return state if self.sees_all else self.ruleset.known_to(state, self.eyes)

    def voice(self, pack: P) -> Voice[S]:
        def role_name(known: S, seat: int) -> str | None:
            return None if known == self.ruleset.blank else self.ruleset.role_name(known, pack, seat)

        return Voice(self.you, self.holders, role_name)

    def see(
        self, pack: P, state: S, events: Sequence[Event[S, P]], seat: int | None, label: str
    ) -> tuple[SeenMove[S, P], S]:
        """The move that `seat` made from `state`, and the whole state after it. `label` is as they may read it."""
        first = known = self.known(state)
        seen = []
        for event in events:
            state = event.evolve(state)
            before, known = known, self.known(state)
            if shown := event if self.sees_all else event.seen_by(self.eyes):
                seen.append(SeenEvent(shown, before, known))
        result = self.ruleset.result(state)
        winners = None if result is None else result.winners
        return SeenMove(seat, label, seen, first, known, pack, self.voice(pack), winners), state

    def beats(self, move: SeenMove[S, P]) -> list[Beat]:
        beats = self.ask(lambda teller: list(teller.beats(move)))
        if beats and move.winners is not None:
            beats[-1] = _as_the_end(beats[-1], move.winners, move.voice.everybody)
        return [replace(beat, text=fitted(beat.text), kinds=_named(beat.kinds, move)) for beat in beats]

    def kinds(self, state: S) -> list[BeatKind]:
        """Those that a beat of this game can have."""
        own = self.ask(lambda teller: teller.kinds(self.known(state)))
        return [kind for kind in BeatKind if kind in own or kind in (BeatKind.WIN, BeatKind.LOSS, BeatKind.END)]

    def aim(self, pack: P, state: S) -> Aim | None:
        aim = self.ask(lambda teller: teller.aim(self.known(state), pack, self.voice(pack)))
        return aim and Aim(sentences(aim.text), sentences(aim.time_left))

    def standing(self, pack: P, state: S) -> str:
        return sentences(self.ask(lambda teller: teller.standing(self.known(state), pack, self.voice(pack))) or "")

    def ending(self, pack: P, state: S, winners: tuple[int, ...]) -> Ending:
        ending = self.ask(lambda teller: teller.ending(self.known(state), pack, self.voice(pack), winners))
        return replace(ending, reason=sentences(ending.reason))

    def ask(self, question: Callable[[Teller[S, P]], _Answer]) -> _Answer:
        return question(self.ruleset.teller)


def _as_the_end(beat: Beat, winners: tuple[int, ...], everybody: tuple[int, ...]) -> Beat:
    tags = [*beat.kinds, BeatKind.END.of()]
    if not (beat.is_of(BeatKind.WIN) or beat.is_of(BeatKind.LOSS)):
        losers = tuple(seat for seat in everybody if seat not in winners)
        tags += [Tag(kind, seats) for kind, seats in ((BeatKind.WIN, winners), (BeatKind.LOSS, losers)) if seats]
    return replace(beat, kinds=tuple(tags))


def _named(tags: tuple[Tag, ...], move: SeenMove[S, P]) -> tuple[Tag, ...]:
    named = (tag if tag.who else replace(tag, who=tuple(move.who(seat).name for seat in tag.seats)) for tag in tags)
    return tuple(dict.fromkeys(named))


def sentences(text: str) -> str:
    """With a capital at its start, and for each “you” that starts a sentence."""
    return capital(_YOU_FIRST.sub(lambda you: capital(you[0]), text))


def fitted(text: str) -> str:
    """As `sentences`, and cut to a headline's length: a pack's names can be long."""
    text = sentences(text)
    return text if len(text) <= LONGEST_BEAT else f"{text[: LONGEST_BEAT - 1].rsplit(' ', 1)[0].rstrip(',;:')}…"
