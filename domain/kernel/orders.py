"""Orders: what a player leaves to be played while they are away. A planner sees only what the seat knows."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.event import P, S
from domain.kernel.optional.bot import BotPart, Seen

MOST_ORDERS = 4


class Order(Struct, frozen=True):
    """It is good for one turn."""

    id: str
    label: str


class StandingOrder(Struct, frozen=True):
    """It answers every question of its kind until it is withdrawn."""

    id: str
    label: str
    question: str
    """What it settles, such as `Where tokens go`. A seat has at most one standing order for each."""
    suits_days: bool = False
    """Whether a game that is played over days starts with it."""


class Planner(Generic[S, P]):
    """As it stands it serves a game that takes no orders."""

    def orders(self, known: S, pack: P, seat: int) -> Sequence[Order]:
        """Those that can be given now, whoever's turn it is."""
        return ()

    def standing_orders(self, known: S, pack: P, seat: int) -> Sequence[StandingOrder]:
        return ()

    def turn(self, seen: Seen[S, P]) -> str | None:
        """Names the turn that the question belongs to, as no other turn is named. None where it belongs to none."""
        return None

    def opens_turn(self, seen: Seen[S, P]) -> bool:
        """Whether an order can begin here. A turn that the player has begun is theirs to finish."""
        return False

    def moves_for(self, order: str, seen: Seen[S, P]) -> Collection[str]:
        """Those that carry it out. With none, an order cannot begin; once begun, it leaves the question open."""
        return ()

    def open_moves(self, order: str, seen: Seen[S, P]) -> Collection[str]:
        """What the bot may choose from where a begun order leaves the question open. None calls the player."""
        return seen.options

    def moves_before_turn(self, seen: Seen[S, P]) -> Collection[str]:
        """For a question that comes just before a turn: what the bot may choose from, so that an order can begin."""
        return ()

    def standing_moves(self, order: str, seen: Seen[S, P]) -> Collection[str]:
        """None for a question of another kind. With secrets, whether there are any must not depend on one."""
        return ()


class Plan(Struct, frozen=True):
    queue: tuple[Order, ...] = ()
    standing: tuple[str, ...] = ()
    under_way: Order | None = None
    turn: str | None = None
    """The one that `under_way` is playing."""


class Followed(Struct, frozen=True):
    move: str
    plan: Plan
    """What is left of it."""


class Unplayable(Struct, frozen=True):
    order: Order


def follow(
    planner: Planner[S, P], bot: BotPart[S, P], plan: Plan, seen: Seen[S, P], rng: Random
) -> Followed | Unplayable | None:
    """The `standard` bot picks among the moves that fit. None where the plan does not answer the question."""

    def best(moves: Collection[str]) -> str:
        options = {move: option for move, option in seen.options.items() if move in moves}
        return next(iter(options)) if len(options) == 1 else bot.standard_move(replace(seen, options=options), rng)

    turn = planner.turn(seen)
    going_on = plan.under_way if turn is not None and turn == plan.turn else None
    if going_on and (moves := planner.moves_for(going_on.id, seen)):
        return Followed(best(moves), plan)
    if not going_on and plan.queue and turn is not None and planner.opens_turn(seen):
        order, *later = plan.queue
        if moves := planner.moves_for(order.id, seen):
            return Followed(best(moves), replace(plan, queue=tuple(later), under_way=order, turn=turn))
        return Unplayable(order)
    for standing in plan.standing:
        if moves := planner.standing_moves(standing, seen):
            return Followed(best(moves), plan)
    if going_on:
        moves = planner.open_moves(going_on.id, seen)
        return Followed(best(moves), plan) if moves else Unplayable(going_on)
    moves = planner.moves_before_turn(seen) if plan.queue else ()
    return Followed(best(moves), plan) if moves else None
