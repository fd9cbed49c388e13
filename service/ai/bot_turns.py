"""Plays the bots' turns."""

import logging
from contextlib import suppress
from functools import partial
from hashlib import sha256
from random import Random
from typing import Any

from domain.kernel.ai.levels import bot_move
from domain.kernel.ai.search import OutOfTime
from domain.kernel.ai.sight import Sight, sight_of
from domain.kernel.ai.strong import strong_move
from service.adapters import jobs, queue
from service.adapters.database import db
from service.ai.search_setup import setup_of, time_limit
from service.errors import MovedOn, NotFound
from service.play.game_view import open_decisions
from service.play.moves import Answer, answer_decision
from service.play.table import Table, change, open_unchecked

MOVES_A_TASK = 10
"""A task then goes to the back of the queue, so that a game of bots alone holds up no other."""

logger = logging.getLogger(__name__)


def play(game_id: str, branch_id: int) -> None:
    """Does nothing unless a bot must decide now, so a repeated or late task is harmless."""
    for _ in range(MOVES_A_TASK):
        answer = think(game_id, branch_id, may_search=False)
        if answer is None:
            return
        submit(game_id, branch_id, answer)
    queue.wake_bots(game_id, branch_id)


def play_strongly(game_id: str, branch_id: int) -> None:
    """The long job: one move, with its search."""
    if answer := think(game_id, branch_id):
        submit(game_id, branch_id, answer)


def think(game_id: str, branch_id: int, *, may_search: bool = True) -> Answer | None:
    """Without `may_search`, a move that needs a search is left to a long job."""
    try:
        table = open_unchecked(game_id)
        branch = table.journal.branch(branch_id)
        if not (waits := table.game.bot_waits(branch)):
            return None
        wait, position = waits[0], table.replay.position(branch, branch.head)
        decision = open_decisions(table, branch, position)[wait]
        # Keyed by the secret seed, so that a seed repeats a game and nobody can foretell a bot's sealed move.
        rng = Random(sha256(table.seed(branch) + f"bot:{wait.seat}:{wait.since}".encode()).digest())
        level, pack, move = table.game.bot_level(wait) or "standard", table.pack_of(branch.tip), None
        if level == "strong" and len(decision.options) > 1:
            if not may_search:
                jobs.add(game_id, jobs.Kind.MOVE, branch_id)
                return None
            db.session.rollback()
            move = _searched(game_id, sight_of(table.ruleset, pack, setup_of(table.game), position, decision), rng)
        move = move or bot_move(level, table.ruleset, pack, position.state, decision, rng)
        return Answer(branch.decision_id(wait), move)
    except NotFound:
        return None
    finally:
        db.session.rollback()


def _searched(game_id: str, sight: Sight[Any, Any], rng: Random) -> str | None:
    try:
        return strong_move(sight, rng, is_late=time_limit())
    except OutOfTime:
        logger.warning("A strong bot in game %s ran out of time, and moves as a standard one.", game_id)
    except Exception:
        logger.exception("A strong bot's search in game %s failed, and it moves as a standard one.", game_id)
    return None


def submit(game_id: str, branch_id: int, answer: Answer) -> None:
    """An answer to a decision that has gone in the meantime is dropped."""
    with suppress(MovedOn, NotFound):
        change(game_id, None, partial(_move, branch_id, answer), checked=False)


def _move(branch_id: int, answer: Answer, table: Table) -> None:
    answer_decision(table, table.journal.branch(branch_id), answer)
