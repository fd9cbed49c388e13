"""Many games between bots, on one core or on all."""

import os
import signal
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from multiprocessing import Pool
from typing import Any

from domain.games import RULESETS
from domain.kernel.ai.bot_games import play_out
from domain.kernel.errors import EndlessRules
from domain.kernel.ruleset import Setup
from domain.kernel.stored import Stored, name_of
from events.codec import codec_of

ENDLESS = 100_000
"""A game that has not ended after this many moves is reported as a fault of its pack."""


@dataclass(frozen=True)
class Played:
    results: list[tuple[int, ...]]
    """The winners of each contest. Those of the last have won the game."""
    moves: int
    decisions: int
    """The moves that were chosen from more than one."""
    events: Counter[str]
    seconds: float


@dataclass(frozen=True)
class Match:
    """It names its ruleset and holds its pack as stored, so that it can be sent to another process."""

    ruleset: str
    pack: bytes
    setup: Setup
    levels: Sequence[str]
    budget: int | None = None

    def play(self, seed: int) -> Played:
        ruleset, pack = RULESETS[self.ruleset], _decoded(self.ruleset, self.pack)
        kinds: list[type[Stored]] = []
        moves, decisions, started = -1, 0, time.perf_counter()
        for now in play_out(ruleset, pack, self.setup, self.levels, seed, self.budget):
            moves += 1
            decisions += bool(now.decisions) and len(now.decisions[0].options) > 1
            kinds += map(type, now.events)
            if moves > ENDLESS:
                raise EndlessRules(f"A game has not ended after {ENDLESS:,} moves. Some cards may set each other off.")
        seconds, events = time.perf_counter() - started, Counter[str]()
        for kind, count in Counter(kinds).items():
            events[name_of(kind)] += count
        return Played([one.winners for one in ruleset.results(now.position.state)], moves, decisions, events, seconds)


def play_all(match: Match, seeds: Sequence[int], jobs: int = 1) -> Iterator[Played]:
    """In the order of the seeds. With 0 `jobs`, it uses every core."""
    jobs = min(jobs or os.cpu_count() or 1, len(seeds))
    if jobs <= 1:
        yield from map(match.play, seeds)
        return
    # Ctrl-C reaches every process of the terminal, and only this one should answer it.
    with Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(match.play, seeds, max(1, len(seeds) // (50 * jobs)))


@lru_cache(maxsize=4)
def _decoded(ruleset: str, pack: bytes) -> Any:
    return codec_of(RULESETS[ruleset]).pack(pack)
