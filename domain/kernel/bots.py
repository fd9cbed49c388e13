"""The bots' levels, and the one door through which a bot sees a game."""

from random import Random

from domain.kernel.event import P, S
from domain.kernel.position import Decision
from domain.kernel.ruleset import Ruleset, Seen
from domain.kernel.steps import Choice

LEVELS = ("random", "standard", "strong")


def bot_move(level: str, ruleset: Ruleset[S, P], pack: P, state: S, decision: Decision[S, P], rng: Random) -> str:
    """It never searches: `strong` gets the move of `standard` here, and its own from `strong_move`."""
    options, step = decision.options, decision.step
    if level == "random" or len(options) == 1 or not isinstance(step, Choice):
        return list(options)[int(rng.random() * len(options))]
    known = ruleset.known_to(state, decision.seat)
    return ruleset.standard_move(Seen(decision.seat, known, pack, step, options), rng)
