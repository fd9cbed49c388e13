"""The job that plays orders. A move and the using up of its order are one transaction, so none is played twice."""

from msgspec.structs import replace

from domain.kernel.optional.bot import Seen
from domain.kernel.orders import Followed, Plan, Unplayable, follow
from domain.kernel.steps import Choice
from events.fold.branches import MAIN, Branch
from events.records import Wait
from service.ai.bot_answers import bot_luck
from service.ai.plans import SeatPlan
from service.play.decisions import open_decisions
from service.play.moves import Answer, answer_decision
from service.play.orders_due import waits_for_people
from service.play.table import Table, change


def play(game_id: str) -> bool:
    """One move, whose saving leaves the job for the next. Returns whether there was one."""
    return change(game_id, None, _play_one, checked=False, lock=True)


def _play_one(table: Table) -> bool:
    main = table.branch(MAIN)
    return any(_answer(table, main, wait) for wait in waits_for_people(table.game))


def _answer(table: Table, main: Branch, wait: Wait) -> bool:
    seat = SeatPlan(table, table.game.decider(wait))
    seat.keep_up()
    plan = seat.plan if seat.seat == wait.seat else Plan(standing=seat.plan.standing)
    if main.redo is not None:
        # A standing order would at once play again what was just taken back.
        plan = replace(plan, standing=())
    if plan == Plan():
        return False
    position = table.replay.position(main, main.head)
    decision = open_decisions(table, main, position).get(wait)
    if decision is None or not isinstance(decision.step, Choice):
        return False
    known = table.ruleset.known_to(position.state, wait.seat)
    seen = Seen(wait.seat, known, table.pack_of(main.tip), decision.step, decision.options)
    match follow(table.ruleset.planner, table.ruleset, plan, seen, bot_luck(table, main, wait)):
        case Followed(move, left):
            if left != plan:
                seat.keep(replace(seat.kept, queue=left.queue, under_way=left.under_way, turn=left.turn))
            table.caller = table.game.seats[seat.seat].player
            answer_decision(table, main, Answer(main.decision_id(wait), move, ordered=True))
            return True
        case Unplayable(order):
            seat.keep(seat.kept.dropped(f"“{order.label}” can no longer be played."))
    return False
