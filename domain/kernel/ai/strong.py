"""The `strong` bot: it searches, and keeps its sealed moves unpredictable."""

from collections.abc import Callable
from math import exp
from random import Random

from domain.kernel.ai.search import search
from domain.kernel.ai.sight import Sight
from domain.kernel.event import P, S
from domain.kernel.steps import Choice

_MIXING = 0.02
"""A sealed move that loses this much of the chance to win is made 1/e as often as the best."""


def strong_move(
    sight: Sight[S, P], rng: Random, simulations: int | None = None, is_late: Callable[[], bool] = lambda: False
) -> str:
    """The same sight, generator and budget give the same move. Raises `OutOfTime` once `is_late` says so."""
    decision, step = sight.decision, sight.decision.step
    if len(decision.options) == 1 or not isinstance(step, Choice):
        return next(iter(decision.options))
    estimates = search(sight, rng, simulations or sight.ruleset.search_budget, is_late=is_late)
    best = estimates[0]
    if decision.lane is None or not decision.label(sight.position.state, sight.pack, best.move).public:
        return best.move
    weights = [exp(min(one.safe_lead - best.safe_lead, 0.0) / _MIXING) for one in estimates]
    return rng.choices(estimates, weights)[0].move
