"""Tells the table why a bot cannot go on, and what to do."""

from typing import NamedTuple

from events.fold.branches import Branch
from service.adapters import jobs
from service.play.table import Table


class TurnJob(NamedTuple):
    game_id: str
    kind: jobs.Kind
    branch_id: int
    subject: str


def turn_job(table: Table, branch: Branch) -> TurnJob:
    """It names the position and the level, so an undo, a correction, a new pack or another bot tries afresh."""
    level = table.game.bot_level(table.game.bot_waits(branch)[0])
    return TurnJob(table.game.id, jobs.Kind.MOVE, branch.id, f"{branch.tip.no} {level}")


def why_bots_are_stuck(table: Table, branch: Branch) -> str | None:
    waits = table.game.bot_waits(branch)
    job = jobs.find(*turn_job(table, branch)) if waits else None
    if job is None or not job.given_up:
        return None
    return (
        f"The bot in seat {table.game.decider(waits[0]) + 1} cannot go on: {job.failure} "
        "To play on, undo a move, take the seat under Seats, or load a mended pack under Cards."
    )
