"""Works out a bot's answer to the decision that it owes."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from random import Random
from typing import Any

from domain.kernel.ai.levels import bot_move, ranked_moves
from domain.kernel.ai.search import OutOfTime
from domain.kernel.ai.sight import sight_of
from domain.kernel.ai.strong import strong_move
from domain.kernel.errors import EndlessRules, RulesError
from domain.kernel.position import Position
from events.codec import encode
from events.fold.branches import Branch
from events.records import Wait
from service.adapters.database import db
from service.adapters.jobs import Failure
from service.ai.search_setup import setup_of, time_limit
from service.play.decisions import open_decisions
from service.play.moves import Answer
from service.play.table import Table, open_unchecked

_REMEMBERED_MOVES = 200
"""A second choice may not lead back to the position after any of so many moves, or a bot could go round for ever."""
_ENDLESS = "its moves set off effects that never end, which is a fault in the pack."
_REFUSED = "the rules refuse every move that would get it any further."

logger = logging.getLogger(__name__)


class _BotDecision:
    """It holds all that it needs, so it can think with no connection to the database."""

    def __init__(self, table: Table, branch: Branch, position: Position[Any, Any], wait: Wait) -> None:
        self.id = branch.decision_id(wait)
        self._game = table.game
        self._position = position
        self._engine = table.engine(branch)
        self._decision = open_decisions(table, branch, position)[wait]
        self._level = table.game.bot_level(wait) or "standard"
        self._rng = bot_luck(table, branch, wait)

    @property
    def needs_search(self) -> bool:
        return self._level == "strong" and len(self._decision.options) > 1

    def first_choice(self) -> str:
        ruleset, pack = self._engine.ruleset, self._engine.pack
        searched = self._searched() if self.needs_search else None
        return searched or bot_move(self._level, ruleset, pack, self._position.state, self._decision, self._rng)

    def choices(self) -> Iterator[str]:
        """The best first. If the bot itself fails, the legal moves will do."""
        ruleset, pack, decision = self._engine.ruleset, self._engine.pack, self._decision
        try:
            yield (first := self.first_choice())
            known = ruleset.known_to(self._position.state, decision.seat)
            yield from (move for move in ranked_moves(ruleset, pack, known, decision) if move != first)
        except Exception:
            logger.exception("A bot in game %s failed to choose, and makes any legal move.", self._game.id)
            yield from decision.options

    def after(self, move: str) -> Position[Any, Any]:
        return self._engine.decide(self._position, self._decision, move).position

    def _searched(self) -> str | None:
        sight = sight_of(self._engine.ruleset, self._engine.pack, setup_of(self._game), self._position, self._decision)
        try:
            return strong_move(sight, self._rng, is_late=time_limit())
        except OutOfTime:
            logger.warning("A strong bot in game %s ran out of time, and moves as a standard one.", self._game.id)
        except Exception:
            logger.exception("A strong bot's search in game %s failed, and it moves as a standard one.", self._game.id)
        return None


def bot_luck(table: Table, branch: Branch, wait: Wait) -> Random:
    """Keyed by the secret seed, so that a seed repeats a game and nobody can foretell a bot's sealed move."""
    return Random(sha256(table.seed(branch) + f"bot:{wait.seat}:{wait.since}".encode()).digest())


def quick_answer(table: Table, branch: Branch) -> Answer | None:
    """The bot's first choice, or None if that needs a search."""
    position = table.replay.position(branch, branch.head)
    asked = _BotDecision(table, branch, position, table.game.bot_waits(branch)[0])
    return None if asked.needs_search else Answer(asked.id, asked.first_choice())


def stand_in_answer(table: Table, branch: Branch, wait: Wait) -> Answer:
    """The `standard` bot's best move for a person, of those that the rules accept."""
    asked = _BotDecision(table, branch, table.replay.position(branch, branch.head), wait)
    for move in asked.choices():
        with suppress(RulesError):
            asked.after(move)
            return Answer(asked.id, move)
    raise Failure(_REFUSED, final=True)


def careful_answers(table: Table, branch: Branch) -> Iterator[Answer]:
    """The moves that the rules accept, the best first, of any bot that must decide. It ends the transaction.

    After the last it raises, with the reason why there are no more.
    """
    position = table.replay.position(branch, branch.head)
    owed = [_BotDecision(table, branch, position, wait) for wait in table.game.bot_waits(branch)]
    db.session.rollback()
    errors: list[Exception] = []
    choices = ((one, move) for one in owed for move in one.choices())
    for number, (asked, move) in enumerate(choices):
        try:
            after = asked.after(move)
        except Exception as error:
            errors.append(error)
            continue
        if number == 0 or not _was_lately_at(table.game.id, branch, after):
            yield Answer(asked.id, move)
    if crash := next((error for error in errors if not isinstance(error, RulesError)), None):
        raise crash
    raise Failure(_ENDLESS if any(isinstance(error, EndlessRules) for error in errors) else _REFUSED, final=True)


def _was_lately_at(game_id: str, branch: Branch, position: Position[Any, Any]) -> bool:
    table, agenda = open_unchecked(game_id), encode(position.agenda)
    lately = table.journal.log.backwards(branch, max(0, branch.head - _REMEMBERED_MOVES), branch.head)
    moves = (stored.move for stored in lately if bytes(stored.move.agenda) == agenda)
    return any(table.replay.state(branch, move.at) == position.state for move in moves)
