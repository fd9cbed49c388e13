"""Plays the bots' turns."""

from contextlib import suppress
from functools import partial
from hashlib import sha256
from random import Random

from domain.kernel.bots import bot_move
from service import queue
from service.database import db
from service.errors import MovedOn, NotFound
from service.playing import Answer, answer_decision
from service.showing import open_decisions
from service.table import Table, change, open_unchecked

MOVES_A_TASK = 10
"""A task then goes to the back of the queue, so that a game of bots alone holds up no other."""


def play(game_id: str, branch_id: int) -> None:
    """Does nothing unless a bot must decide now, so a repeated or late task is harmless."""
    for _ in range(MOVES_A_TASK):
        answer = think(game_id, branch_id)
        if answer is None:
            return
        submit(game_id, branch_id, answer)
    queue.wake_bots(game_id, branch_id)


def think(game_id: str, branch_id: int) -> Answer | None:
    try:
        table = open_unchecked(game_id)
        branch = table.journal.branch(branch_id)
        if not (waits := table.game.bot_waits(branch)):
            return None
        wait, position = waits[0], table.replay.position(branch, branch.head)
        decision = open_decisions(table, branch, position)[wait]
        # Keyed by the secret seed, so that a seed repeats a game and nobody can foretell a bot's sealed move.
        rng = Random(sha256(table.seed(branch) + f"bot:{wait.seat}:{wait.since}".encode()).digest())
        level = table.game.bot_level(wait) or "standard"
        move = bot_move(level, table.ruleset, table.pack_of(branch.tip), position.state, decision, rng)
        return Answer(branch.decision_id(wait), move)
    except NotFound:
        return None
    finally:
        db.session.rollback()


def submit(game_id: str, branch_id: int, answer: Answer) -> None:
    """An answer to a decision that has gone in the meantime is dropped."""
    with suppress(MovedOn, NotFound):
        change(game_id, None, partial(_move, branch_id, answer), checked=False)


def _move(branch_id: int, answer: Answer, table: Table) -> None:
    answer_decision(table, table.journal.branch(branch_id), answer)
