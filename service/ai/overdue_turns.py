"""The job that makes overdue moves. It looks and moves under the game's lock, so none is made twice or too early."""

from dataclasses import replace

from events.fold.branches import MAIN
from service.adapters import jobs
from service.adapters.database import now
from service.ai import order_turns
from service.ai.bot_answers import stand_in_answer
from service.people import outbox
from service.play.deadline_checks import check_at
from service.play.deadlines import deadlines
from service.play.moves import answer_decision
from service.play.table import Table, change


def play(game_id: str) -> None:
    """One move, and then a job for the next. The player's own orders come first."""
    if order_turns.play(game_id) or change(game_id, None, _play_one, checked=False, lock=True):
        jobs.add(game_id, jobs.Kind.DEADLINE, 0)


def _play_one(table: Table) -> bool:
    first = next(iter(deadlines(table)), None)
    if first is None or first.falls > now():
        check_at(table.game.id, None if first is None else first.falls)
        return False
    main = table.branch(MAIN)
    answer = stand_in_answer(table, main, first.wait)
    answer_decision(table, main, replace(answer, overdue=True, follows_on=first.follows_on))
    if not first.follows_on:
        text = "A bot is playing this turn in your name. The seat is still yours."
        outbox.call(table.game.id, [first.player], "Your deadline has passed", text)
    return True
