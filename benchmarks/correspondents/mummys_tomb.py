"""An explorer asks what `standard` would do if their turn came now, and leaves the order that does that."""

from benchmarks.correspondents import Look, Wishes
from domain.games.mummys_tomb.rules.rounds import Act
from domain.kernel.orders import MOST_ORDERS
from domain.kernel.ruleset import Seen

LONG_ERRANDS = ("key", "up", "trials")


def plan(look: Look) -> Wishes:
    act = Act(look.seat)
    if not look.offered or not look.known.round or not (options := act.options(look.known, look.pack)):
        return Wishes()
    seen = Seen(look.seat, look.known, look.pack, act, options)
    merits = look.ruleset.merits(seen)
    best = max(merits, key=merits.__getitem__)
    fitting = [order for order in look.offered if best in look.ruleset.planner.moves_for(order, seen)]
    errand = next((order for order in LONG_ERRANDS if order in fitting), None)
    return Wishes([errand] * MOST_ORDERS if errand else fitting[:1])
