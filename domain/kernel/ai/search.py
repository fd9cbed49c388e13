"""Information-set Monte Carlo tree search: one search for every game, from what one seat knows.

The moves race on the same deals and dice, so that luck cancels out of their differences. A move leaves the race when it
can no longer be the best, and the search ends early once no doubt is left.
"""

from collections.abc import Callable, Sequence
from math import ceil, sqrt
from random import Random
from statistics import fmean

from msgspec import Struct

from domain.kernel.ai.levels import ranked_moves
from domain.kernel.ai.rollouts import BLOCK, Futures
from domain.kernel.ai.sight import Sight
from domain.kernel.event import P, S

WIDEST = 8
"""The most moves that are searched at the root, beside any that may win at once."""
_DEALS_FOR_CERTAINTY = 30
_NEGLIGIBLE = 0.002
"""A gain in the chance to win that is not worth looking for."""
_DOUBT = 1.5
"""In standard errors: how much better than it looks a move may yet be."""
_CAUTION = 0.5
"""In standard errors: how far a lead must stand out of its noise to overrule the game's own heuristics."""
_UNSEEN = 0.015
"""A difference that is counted in every spread, since a few deals that agree do not prove that all do. It is far
greater where deals end in a plain win or loss."""


class OutOfTime(Exception):
    pass


class Estimate(Struct, frozen=True):
    move: str
    chance: float
    """That the seat wins after this move."""
    lead: float
    """Over the move that `standard` makes."""
    error: float
    """The standard error of `lead`."""
    simulations: int

    @property
    def safe_lead(self) -> float:
        return self.lead - _CAUTION * self.error


def search(
    sight: Sight[S, P],
    rng: Random,
    simulations: int,
    *,
    including: Sequence[str] = (),
    shown: int = 0,
    is_late: Callable[[], bool] = lambda: False,
) -> list[Estimate]:
    """The moves that were tried and lead somewhere, the best first. Those in `including` are searched to the end.

    What the race leaves of the budget goes to the first `shown` moves, whose chances somebody will read.
    """
    futures, deals = Futures(sight, rng.getrandbits(48)), 0
    usual, *others = ranked_moves(sight.ruleset, sight.pack, sight.position.state, sight.decision)
    winning = [move for move in (usual, *others) if futures.wins_at_once(move, 0) or futures.wins_at_once(move, 1)]
    certain = [move for move in winning if all(futures.wins_at_once(move, n) for n in range(_DEALS_FOR_CERTAINTY))][:1]
    kept = list(dict.fromkeys((usual, *including, *certain)))
    rivals = [move for move in dict.fromkeys((*winning[:3], *others[: WIDEST - 1])) if move not in kept]
    values: dict[str, list[float]] = {move: [] for move in (*kept, *rivals)}
    while True:
        racing = (*kept, *rivals)
        more = min(BLOCK, max(2, (simulations - futures.simulations) // len(racing)))
        for deal in range(deals, deals := deals + more):
            if is_late():
                raise OutOfTime
            for move in racing:
                values[move].append(futures.simulate(move, deal))
        racing = tuple(move for move in racing if move in kept or move not in futures.circular)
        best, *rest = sorted(racing, key=lambda move: -sum(values[move]))
        hopeful = [move for move in rest if _may_beat(values[move], values[best])]
        if not hopeful or futures.simulations + 2 * len(kept) + 2 > simulations:
            break
        room = ceil(WIDEST * (1 - futures.simulations / simulations) ** 2)
        rivals = [move for move in (best, *hopeful) if move not in kept][:room]

    def ranked(finalists: Sequence[str]) -> list[Estimate]:
        sound = set(finalists) - (futures.circular - {usual})
        worthy = [move for move in values if move in kept or move not in futures.circular]
        estimates = [_estimate(move, values[move], values[usual]) for move in worthy]
        return sorted(estimates, key=lambda one: (one.move not in certain, one.move not in sound, -one.safe_lead))

    if shown:
        racing = (*kept, *[one.move for one in ranked(racing)[:shown]])
        while futures.simulations < simulations and not is_late():
            move = min(racing, key=lambda move: len(values[move]))
            values[move].append(futures.simulate(move, len(values[move])))
    return ranked(racing)


def _lead(values: list[float], others: list[float]) -> tuple[float, float]:
    """On the deals that both have met, with its standard error."""
    leads = [value - other for value, other in zip(values, others, strict=False)]
    lead, count = fmean(leads), len(leads)
    mean = fmean(values)
    unseen = _UNSEEN + 2 * fmean([(value - mean) ** 2 for value in values])
    return lead, sqrt((sum([(one - lead) ** 2 for one in leads]) + unseen**2) / (count - 1) / count)


def _may_beat(values: list[float], best: list[float]) -> bool:
    lead, error = _lead(values, best)
    return lead + _DOUBT * error > _NEGLIGIBLE


def _estimate(move: str, values: list[float], usual: list[float]) -> Estimate:
    lead, error = (0.0, 0.0) if values is usual else _lead(values, usual)
    return Estimate(move, min(max(fmean(usual) + lead, 0.0), 1.0), lead, error, len(values))
