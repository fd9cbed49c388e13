"""They leave every turn to `standard`, but take each risk to a life themselves."""

from benchmarks.correspondents import Look, Wishes
from domain.games.adventurers.orders import CAREFUL
from domain.kernel.orders import MOST_ORDERS


def plan(look: Look) -> Wishes:
    return Wishes([CAREFUL.id] * MOST_ORDERS if CAREFUL.id in look.offered else [])
