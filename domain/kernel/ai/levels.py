"""The bots' levels, and the one door through which a bot sees a game."""

from random import Random

from domain.kernel.event import P, S
from domain.kernel.position import Decision
from domain.kernel.ruleset import POINTLESS, Ruleset, Seen
from domain.kernel.steps import Choice

LEVELS = ("random", "standard", "strong")


def bot_move(level: str, ruleset: Ruleset[S, P], pack: P, state: S, decision: Decision[S, P], rng: Random) -> str:
    """It never searches: `strong` gets the move of `standard` here, and its own from `strong_move`."""
    options, step = decision.options, decision.step
    if level == "random" or len(options) == 1 or not isinstance(step, Choice):
        return list(options)[int(rng.random() * len(options))]
    known = ruleset.known_to(state, decision.seat)
    return ruleset.standard_move(Seen(decision.seat, known, pack, step, options), rng)


def ranked_moves(ruleset: Ruleset[S, P], pack: P, known: S, decision: Decision[S, P]) -> list[str]:
    """As `standard` likes them, the best first, without the pointless."""
    if not isinstance(decision.step, Choice) or len(decision.options) == 1:
        return list(decision.options)
    merits = ruleset.merits(Seen(decision.seat, known, pack, decision.step, decision.options))
    best, *others = sorted(decision.options, key=merits.__getitem__, reverse=True)
    return [best, *[move for move in others if merits[move] > POINTLESS]]
