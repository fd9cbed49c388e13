"""“Let bots play it out”: a job that plays every seat of a side branch to the end of its quest, or of the game.

Its moves are recorded as a bot's, and no seat changes hands.
"""

from collections.abc import Iterator
from functools import partial
from time import monotonic
from typing import Any, Literal

from msgspec import Struct

from domain.kernel.ai.levels import bot_move, ranked_moves
from domain.kernel.errors import RulesError
from domain.kernel.position import Decision, Position
from events.fold.branches import MAIN, Branch
from events.records import Wait
from events.store.append_move import Made, append_move
from service.adapters import jobs, queue
from service.adapters.database import db, now
from service.ai.bot_answers import bot_luck
from service.errors import Invalid, MovedOn, NotAllowed, Refusal
from service.play.decisions import open_decisions
from service.play.moments import find_moment
from service.play.table import Table, change, open_table
from service.story.win_chance import rivals_are_playing

SLICE_SECONDS = 0.2
"""The moves of one slice are saved together, and then other work has its turn."""
MOST_MOVES = 5_000


class PlayOut(Struct):
    branch: str
    head: int
    status: Literal["idle", "playing", "failed"]
    failure: str | None = None
    """Why the bots gave up. Asking again starts afresh."""


def why_no_play_out(table: Table, branch: Branch) -> Refusal | None:
    game = table.game
    if branch.id == game.main:
        return Invalid("Bots play out a branch, and never the main line. Start a branch first.", "branch")
    if table.ruleset.variant(game.variant).logged:
        return Invalid("A logbook records a game that people play, so bots cannot play it out.")
    if game.dice == "table":
        return Invalid("This game uses the dice and cards on your table, so bots cannot play it out.")
    if rivals_are_playing(table):
        return NotAllowed("Between people, bots play out a branch only once the main line has ended.")
    if branch.tip.winners is not None:
        return MovedOn("This branch has been played to its end.")
    if not game.open_waits(branch):
        return NotAllowed("This branch cannot be played now: it is set aside, or a seat is open.")
    if game.pending:
        return MovedOn("A request is open at this table. It must be answered or withdrawn first.")
    return None


def may_play_out(table: Table, branch: Branch) -> bool:
    return table.is_player and why_no_play_out(table, branch) is None


def start_play_out(game_id: str, caller: str, branch_name: str, moment: str | None = None) -> PlayOut:
    """`moment` is the head that the caller saw. If its quest has ended since, the request is a repeat."""
    table = open_table(game_id, caller)
    branch = table.playable(branch_name)
    contest = _settled(table, branch, branch.head)
    if (
        moment is not None
        and branch.name != MAIN
        and _settled(table, *find_moment(table, moment, branch_name)) < contest
    ):
        return play_out_of(table, branch)
    if refusal := why_no_play_out(table, branch):
        raise refusal
    subject = _subject(branch, contest)
    if play_out_of(table, branch).status == "failed":
        jobs.forget(game_id, jobs.Kind.PLAY_OUT, subject)
    jobs.add(game_id, jobs.Kind.PLAY_OUT, branch.id, subject)
    return PlayOut(branch.name, branch.head, "playing")


def play_out_of(table: Table, branch: Branch) -> PlayOut:
    job = None
    if why_no_play_out(table, branch) is None:
        subject = _subject(branch, _settled(table, branch, branch.head))
        job = jobs.find(table.game.id, jobs.Kind.PLAY_OUT, branch.id, subject)
    if job is not None and job.given_up:
        return PlayOut(branch.name, branch.head, "failed", f"The bots could not play it out: {job.failure}")
    return PlayOut(branch.name, branch.head, "idle" if job is None else "playing")


def work_on(game_id: str, branch_id: int, subject: str) -> bool:
    """One slice, which is saved. Returns whether there is more to do."""
    has_more = change(game_id, None, partial(_play_slice, branch_id, subject), checked=False)
    db.session.rollback()
    if not has_more:
        queue.wake_bots(game_id, branch_id)
    return has_more


def _play_slice(branch_id: int, subject: str, table: Table) -> bool:
    branch, end = table.journal.branch(branch_id), monotonic() + SLICE_SECONDS
    position = table.replay.position(branch, branch.head)

    def is_wanted() -> bool:
        contest = len(table.ruleset.results(position.state))
        return subject == _subject(branch, contest) and why_no_play_out(table, branch) is None

    if is_wanted() and branch.head - branch.path[-1].first >= MOST_MOVES:
        raise jobs.Failure(f"it has not ended after {MOST_MOVES:,} moves.", final=True)
    while is_wanted():
        branch, position = _play_move(table, branch, position)
        if monotonic() >= end:
            break
    return is_wanted()


def _play_move(table: Table, branch: Branch, position: Position[Any, Any]) -> tuple[Branch, Position[Any, Any]]:
    engine, asked = table.engine(branch), open_decisions(table, branch, position)
    for wait, decision in asked.items():
        for move in _choices(table, branch, position.state, wait, decision):
            try:
                after = engine.decide(position, decision, move)
            except RulesError:
                continue
            label = decision.label(table.ruleset.known_to(position.state, wait.seat), engine.pack, move)
            made, before = Made(wait.seat, move, label, None, now()), list(asked.values())
            branch = append_move(table.journal, branch, table.codec, engine.pack, made, before, after, position.state)
            table.asked = after.position, after.decisions
            return branch, after.position
    raise jobs.Failure("the rules refuse every move that would get them any further.", final=True)


def _choices(table: Table, branch: Branch, state: Any, wait: Wait, decision: Decision[Any, Any]) -> Iterator[str]:
    """The best first. A bot's seat moves as in its own turn, except that a strong one does not search."""
    ruleset, pack = table.ruleset, table.pack_of(branch.tip)
    level = table.game.bot_level(wait) or "standard"
    yield bot_move(level, ruleset, pack, state, decision, bot_luck(table, branch, wait))
    yield from ranked_moves(ruleset, pack, ruleset.known_to(state, wait.seat), decision)


def _settled(table: Table, branch: Branch, at: int) -> int:
    return len(table.ruleset.results(table.replay.state(branch, at)))


def _subject(branch: Branch, contest: int) -> str:
    """An undo begins a new line, and so ends the job."""
    return f"{contest} {branch.line}"
