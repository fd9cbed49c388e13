"""Plays a move a few turns on, and notes what came of it: the beats, the game's counts, and the chance to win."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from msgspec import Struct

from domain.kernel.ai.levels import bot_move
from domain.kernel.ai.rollouts import LONGEST, Futures
from domain.kernel.event import P, S, Span
from domain.kernel.telling.beats import Weight
from domain.kernel.telling.moves import Listener
from domain.kernel.telling.teller import SeenMove

_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z])")
_NO_BREAK = "\N{NO-BREAK SPACE}"


class Sentence(Struct, frozen=True):
    """One sentence of a beat that is more than routine."""

    text: str
    is_decisive: bool
    is_movers: bool
    """It tells of something that the seat under review does."""


class Trial(Struct):
    chance: float
    """Of the seat under review, where the trial stopped."""
    sentences: list[Sentence]
    counts: Counter[str]
    """By measure, for that seat or for its whole party."""


class Trials(Futures[S, P]):
    """Moves that are tried on the same deal meet the same cards and dice."""

    def trial(self, move: str, deal: int, most_turns: int) -> Trial:
        ruleset, pack, decision = self.sight.ruleset, self.sight.pack, self.sight.decision
        # What is told here is stored, so it names no person.
        listener = Listener(ruleset, [f"Seat {n + 1}" for n in range(self.sight.setup.seats)], decision.seat, None)
        now = self._after(move, deal)
        state = self._deals[deal].state
        rng = Random(deal)
        told: list[Sentence] = []
        counts: Counter[str] = Counter()
        turns = 0
        for _ in range(LONGEST):
            label = decision.label(ruleset.known_to(state, decision.seat), pack, move)
            seen, state = listener.see(pack, state, now.events, decision.seat, label.public or label.text)
            told += self._sentences(listener, seen)
            counts.update(self._counts(seen))
            if begun := [event.opens for event in now.events].count(Span.TURN):
                self._luck.turn_to(deal, turns := turns + begun)
            if turns >= most_turns or not now.decisions or self._judge.is_settled(state):
                break
            decision = now.decisions[0]
            move = bot_move("standard", ruleset, pack, state, decision, rng)
            now = self._engine.decide(now.position, decision, move)
        return Trial(self._judge.chance(state, self.sight.decision.seat), told, counts)

    def _sentences(self, listener: Listener[S, P], seen: SeenMove[S, P]) -> Iterator[Sentence]:
        for beat in listener.beats(seen):
            if beat.weight > Weight.ROUTINE:
                names = [seen.who(seat).name for seat in seen.voice.everybody]
                mover = names[self.sight.decision.seat]
                for text in _split(beat.text, names):
                    yield Sentence(text, beat.weight is Weight.DECISIVE, text.startswith(f"{mover} "))

    def _counts(self, seen: SeenMove[S, P]) -> Counter[str]:
        counts: Counter[str] = Counter()
        for one in seen.events:
            for count in self.sight.ruleset.annals.counts(one.event, one.before, seen.pack):
                if self._judge.cooperative or count.seat == self.sight.decision.seat:
                    counts[count.measure] += count.amount
        return counts


def _split(text: str, names: Sequence[str]) -> list[str]:
    """Into sentences, none of which ends at the full stop in a name."""
    for name in names:
        text = text.replace(name, name.replace(" ", _NO_BREAK))
    return [sentence.replace(_NO_BREAK, " ") for sentence in _SENTENCE_END.split(text)]
