"""Plays a move a little way on, and notes what came of it: the beats, the game's counts, and the chance to win."""

import re
from collections import Counter
from random import Random

from msgspec import Struct

from domain.kernel.ai.levels import bot_move
from domain.kernel.ai.rollouts import Futures
from domain.kernel.event import P, S, Span
from domain.kernel.telling.beats import Weight
from domain.kernel.telling.moves import Listener

_LONGEST = 40
"""Moves in one try."""
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bDr\.)(?<!\bProf\.) (?=[A-Z])")


class Try(Struct):
    chance: float
    """Of the seat that moved, where the try stopped."""
    sentences: dict[str, Weight]
    """Of the beats, in the order in which they came."""
    counts: Counter[tuple[int, str]]
    """By seat and measure."""


class Tries(Futures[S, P]):
    """Two moves that are tried on the same deal meet the same cards and dice."""

    def attempt(self, move: str, deal: int) -> Try:
        ruleset, pack, mover = self.sight.ruleset, self.sight.pack, self.sight.decision.seat
        # What is told here is kept, so it names no person.
        listener = Listener(ruleset, [f"Seat {seat + 1}" for seat in range(self.sight.setup.seats)], mover, None)
        now, decision, rng = self._after(move, deal), self.sight.decision, Random(deal)
        state, made, turns = self._deals[deal].state, Try(0.0, {}, Counter()), 0
        for _ in range(_LONGEST):
            label = decision.label(ruleset.known_to(state, decision.seat), pack, move)
            seen, state = listener.see(pack, state, now.events, decision.seat, label.public or label.text)
            for beat in listener.beats(seen):
                if beat.weight > Weight.ROUTINE:
                    made.sentences |= dict.fromkeys(_SENTENCE_END.split(beat.text), beat.weight)
            for one in seen.events:
                for count in ruleset.annals.counts(one.event, one.before, pack):
                    made.counts[count.seat, count.measure] += count.amount
            if begun := [event.opens for event in now.events].count(Span.TURN):
                self._luck.turn_to(deal, turns := turns + begun)
            if turns >= ruleset.search_turns or not now.decisions or self._judge.is_settled(state):
                break
            decision = now.decisions[0]
            move = bot_move("standard", ruleset, pack, state, decision, rng)
            now = self._engine.decide(now.position, decision, move)
        made.chance = self._judge.chance(state, mover)
        return made
