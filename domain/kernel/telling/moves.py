"""Blanks a move for one reader, and has the game's teller make its beats."""

import re
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.event import Event, P, S
from domain.kernel.ruleset import Ruleset
from domain.kernel.telling.beats import LONGEST_BEAT, Beat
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
        return [replace(beat, text=fitted(beat.text)) for beat in self.ask(lambda teller: list(teller.beats(move)))]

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


def sentences(text: str) -> str:
    """With a capital at its start, and for each “you” that starts a sentence."""
    return capital(_YOU_FIRST.sub(lambda you: capital(you[0]), text))


def fitted(text: str) -> str:
    """As `sentences`, and cut to a headline's length: a pack's names can be long."""
    text = sentences(text)
    return text if len(text) <= LONGEST_BEAT else f"{text[: LONGEST_BEAT - 1].rsplit(' ', 1)[0].rstrip(',;:')}…"
