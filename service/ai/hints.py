"""Hints: the best few moves of a decision, searched by a worker from what its seat knows."""

from random import Random
from typing import Any

from msgspec import Struct

from domain.kernel.ai.search import OutOfTime, search
from domain.kernel.ai.sight import sight_of
from domain.kernel.position import Decision, Position
from domain.kernel.steps import Choice, Topic
from events.fold.branches import MAIN, Branch
from events.records import Hinted, Wait
from events.store.analyses import read_analysis, write_analysis
from service import limits
from service.adapters import jobs, rate_limits
from service.adapters.database import connection, db, now
from service.ai.search_setup import setup_of, time_limit
from service.errors import Invalid, MovedOn, NotAllowed, NotFound
from service.play.decisions import open_decisions
from service.play.game_view import gives_hints
from service.play.table import Table, change, open_table, open_unchecked

MOVES_A_HINT = 3


class HintedMove(Struct):
    id: str
    label: str
    chance: float
    """That the seat wins after it; in a campaign, the quest."""


class Hint(Struct):
    decision: str
    ready: bool = False
    moves: list[HintedMove] = []
    """The best first. A hint that is ready with none is one whose search failed, and may be asked for again."""
    failure: str | None = None
    """Why it failed."""


def ask_for_hint(game_id: str, caller: str, decision_id: str, branch_name: str = MAIN) -> Hint:
    """Asking again about the same decision gives the same hint, and is not recorded twice."""

    def ask(table: Table) -> tuple[Branch, Hint]:
        branch, wait, decision = _own_decision(table, branch_name, decision_id)
        hint = stored_hint(table, decision_id, decision)
        if hint is None or (hint.ready and not hint.moves):
            rate_limits.spend(limits.HINTS, caller)
            table.journal.append(Hinted(branch.id, branch.head, wait.seat), caller, now())
            jobs.forget(game_id, jobs.Kind.HINT, decision_id)
            write_analysis(connection(), game_id, _key(decision_id), hint := Hint(decision_id))
        return branch, hint

    return _awaited(game_id, *change(game_id, caller, ask))


def read_hint(game_id: str, caller: str, decision_id: str, branch_name: str = MAIN) -> Hint:
    table = open_table(game_id, caller)
    branch, _, decision = _own_decision(table, branch_name, decision_id)
    if (hint := stored_hint(table, decision_id, decision)) is None:
        raise NotFound("No hint has been asked for on this decision.")
    return _awaited(game_id, branch, hint)


def stored_hint(table: Table, decision_id: str, decision: Decision[Any, Any] | None = None) -> Hint | None:
    """With `decision`, a hint counts only while all its moves are legal: another seat may have taken one away."""
    hint = read_analysis(connection(), table.game.id, _key(decision_id), Hint)
    if hint and not hint.ready and (reason := jobs.why_given_up(table.game.id, jobs.Kind.HINT, decision_id)):
        return Hint(decision_id, True, [], f"There is no hint: {reason}")
    return None if hint and decision and any(move.id not in decision.options for move in hint.moves) else hint


def work_out(game_id: str, branch_id: int, decision_id: str) -> None:
    """The worker's part. Does nothing if the decision has gone."""
    table = open_unchecked(game_id)
    branch = table.journal.branch(branch_id)
    position = table.replay.position(branch, branch.head)
    for wait, decision in open_decisions(table, branch, position).items():
        if branch.decision_id(wait) == decision_id:
            moves = _best_moves(table, branch, position, decision, Random(f"hint {wait.seat} {wait.since}"))
            write_analysis(connection(), game_id, _key(decision_id), Hint(decision_id, True, moves))
            db.session.commit()
            return


def _best_moves(
    table: Table, branch: Branch, position: Position[Any, Any], decision: Decision[Any, Any], rng: Random
) -> list[HintedMove]:
    sight = sight_of(table.ruleset, table.pack_of(branch.tip), setup_of(table.game), position, decision)
    db.session.rollback()
    try:
        estimates = search(sight, rng, table.ruleset.careful_budget, shown=MOVES_A_HINT, is_late=time_limit())
    except OutOfTime:
        raise jobs.Failure("the search ran out of time.", final=True) from None
    return [
        HintedMove(one.move, decision.label(sight.position.state, sight.pack, one.move).text, round(one.chance, 3))
        for one in sorted(estimates[:MOVES_A_HINT], key=lambda one: -one.chance)
    ]


def _own_decision(table: Table, branch_name: str, decision_id: str) -> tuple[Branch, Wait, Decision[Any, Any]]:
    branch = table.playable(branch_name)
    if table.ruleset.variant(table.game.variant).logged:
        raise Invalid("A logbook records a game that people play, so it has no hints.")
    if not gives_hints(table):
        raise NotAllowed("Between people, a competitive game has hints only if it was created with them.")
    asked = open_decisions(table, branch, table.replay.position(branch, branch.head))
    wait = next((wait for wait in asked if branch.decision_id(wait) == decision_id), None)
    if wait is None:
        raise MovedOn("That decision is not open. Take one from the game's `decisions`.")
    if not table.game.may_decide(table.caller, wait):
        raise NotAllowed(f"That decision belongs to seat {table.game.decider(wait)}.")
    decision = asked[wait]
    if not isinstance(decision.step, Choice) or wait.topic is Topic.BY_HAND:
        raise Invalid("A hint is for a choice between moves, not for a roll, a draw or a form.", "decision")
    return branch, wait, decision


def _awaited(game_id: str, branch: Branch, hint: Hint) -> Hint:
    if not hint.ready:
        jobs.add(game_id, jobs.Kind.HINT, branch.id, hint.decision)
    return hint


def _key(decision_id: str) -> str:
    return f"hint {decision_id}"
