"""Follows orders in a rule test's scenario, with no database."""

from random import Random

from domain.kernel.orders import Followed, Order, Plan, Unplayable, follow
from domain.kernel.ruleset import Seen

CALLED = "the player is called"


def offered(table, seat: int = 0) -> list[str]:
    ruleset = table.engine.ruleset
    return [order.id for order in ruleset.planner.orders(ruleset.known_to(table.state, seat), table.engine.pack, seat)]


def followed(table, order: str | None = None, standing: tuple[str, ...] = ()) -> list[str]:
    """The moves that the seat now asked makes by this plan, and then `CALLED` if the order cannot go on."""
    ruleset, pack, seat = table.engine.ruleset, table.engine.pack, table.now.decisions[0].seat
    plan, made = Plan((Order(order, order),) if order else (), standing), []
    while table.now.decisions and (asked := table.now.decisions[0]).seat == seat:
        seen = Seen(seat, ruleset.known_to(table.state, seat), pack, asked.step, asked.options)
        answer = follow(ruleset.planner, ruleset, plan, seen, Random(0))
        if not isinstance(answer, Followed):
            return [*made, CALLED] if isinstance(answer, Unplayable) else made
        table.play(answer.move)
        plan, made = answer.plan, [*made, answer.move]
    return made
