"""Whole games between bots, in memory."""

from collections.abc import Iterator, Sequence
from random import Random

from domain.kernel.bots import bot_move
from domain.kernel.chance import SeededLuck, chosen_seed
from domain.kernel.engine import Engine
from domain.kernel.event import P, S
from domain.kernel.position import Transition
from domain.kernel.ruleset import Ruleset, Setup


def play_out(
    ruleset: Ruleset[S, P], pack: P, setup: Setup, levels: Sequence[str], seed: int
) -> Iterator[Transition[S, P]]:
    """The set-up and then every move of one game, with one bot level a seat. A seed always gives the same game."""
    engine = Engine(ruleset, pack, SeededLuck(chosen_seed(seed)))
    rng = Random(f"bots {seed}")
    last = engine.start(setup)
    yield last
    while last.decisions:
        decision, position = last.decisions[0], last.position
        move = bot_move(levels[decision.seat], ruleset, pack, position.state, decision, rng)
        last = engine.decide(position, decision, move)
        yield last
