"""A branch's review: who may see it, what there is of it, and the worker's slices of the rest."""

import logging
from bisect import bisect_left
from contextlib import suppress
from functools import lru_cache, partial
from time import monotonic
from typing import Any

from msgspec import Struct

from domain.kernel.ai.review import ChancePoint, Draft, Moment, Reviewer
from domain.kernel.event import Span
from domain.kernel.position import Position
from events.fold.branches import Branch
from events.store.analyses import read_analysis, write_analysis
from service.adapters import jobs
from service.adapters.database import DatabaseDown, connection, db
from service.ai.search_setup import setup_of
from service.ai.turning_points import ToldTurningPoint, told
from service.errors import Invalid, MovedOn, NotAllowed, Refusal
from service.play.table import Table, open_unchecked

SLICE_SECONDS = 0.5

logger = logging.getLogger(__name__)


class Contest(Struct):
    """The whole game, or one quest of a campaign with what led up to it."""

    number: int
    title: str
    first: int
    """It starts from the position after this move."""
    last: int
    winners: tuple[int, ...]


class Review(Struct):
    contests: list[Contest]
    points: list[ChancePoint]
    """One for the set-up and each move. Its chances are for the contest that the move belongs to."""
    turning_points: list[ToldTurningPoint]
    """The weightiest first."""


class Progress(Struct):
    progress: float
    """From 0 to 1."""


def why_no_review(table: Table, branch: Branch) -> Refusal | None:
    """A review shows secrets and better moves, so where seats are rivals or have secrets it waits for the end."""
    game, ruleset = table.game, table.ruleset
    if ruleset.variant(game.variant).logged:
        return Invalid("A logbook records no moves to judge, so it has no review.")
    if table.cooperative and not ruleset.has_secrets:
        settled = ruleset.results(table.replay.state(branch, branch.head))
        return None if settled else NotAllowed("There is nothing to review until a quest or the game has ended.")
    if branch.tip.cut_short:
        return NotAllowed("This game was not played to its end, so it has no review.")
    if game.ended is None:
        return NotAllowed("The review opens when the game has ended.")
    if branch.tip.winners is None:
        return NotAllowed("This branch can be reviewed once it has been played to its end.")
    if ruleset.has_secrets and not game.is_open_book(branch) and table.others:
        return NotAllowed("A review would show this branch's secrets. Make it the main line to open them.")
    return None


def contests_of(table: Table, branch: Branch) -> list[Contest]:
    """Those that are settled. Refuses a caller who may not see their review."""
    if refusal := why_no_review(table, branch):
        raise refusal
    return _contests(table, branch)


def review_of(table: Table, branch: Branch) -> Review | Progress:
    contests = contests_of(table, branch)
    drafts = [draft_of(table, branch, contest) for contest in contests]
    if unfinished := [contest for contest, draft in zip(contests, drafts, strict=True) if not draft.is_done]:
        _set_to_work(table, branch, unfinished)
        return Progress(round(sum(draft.progress for draft in drafts) / len(drafts), 3))
    points = [point for number, draft in enumerate(drafts) for point in draft.points[1 if number else 0 :]]
    pairs = list(zip(contests, drafts, strict=True))
    turning_points = [
        told(table, branch, point, contest.last) for contest, draft in pairs for point in draft.with_cause
    ]
    _have_explained(table, branch, [contest for contest, draft in pairs if not draft.is_explained])
    return Review(contests, points, sorted(turning_points, key=lambda point: -point.weight))


def draft_of(table: Table, branch: Branch, contest: Contest) -> Draft:
    """As far as it has got."""
    return read_analysis(connection(), table.game.id, _key(table, branch, contest), Draft) or Draft()


def see_to(table: Table, branch: Branch, contest: Contest, draft: Draft) -> None:
    """Set a worker to a draft that is not done, or gives no reasons. This commits, so the table can read no more."""
    if not draft.is_done:
        _set_to_work(table, branch, [contest])
    elif not draft.is_explained:
        _have_explained(table, branch, [contest])


def _have_explained(table: Table, branch: Branch, contests: list[Contest]) -> None:
    """A review that is done can be read without its reasons, so a full queue or a failed job is no refusal."""
    with suppress(Refusal):
        _set_to_work(table, branch, contests)


def _set_to_work(table: Table, branch: Branch, contests: list[Contest]) -> None:
    subjects = [_subject(table, branch, contest) for contest in contests]
    for subject in subjects:
        jobs.add(table.game.id, jobs.Kind.REVIEW, branch.id, subject)
    for subject in subjects:
        if reason := jobs.why_given_up(table.game.id, jobs.Kind.REVIEW, subject):
            raise MovedOn(f"This review could not be made: {reason} The site's operator can start it again.")


def work_on(game_id: str, branch_id: int, number: int) -> bool:
    """One slice, which is saved. Returns whether there is more to do."""
    table = open_unchecked(game_id)
    branch = table.journal.branch(branch_id)
    for contest in _contests(table, branch)[number : number + 1]:
        key, moment = _key(table, branch, contest), lru_cache(2)(partial(_moment, table, branch))
        draft = draft_of(table, branch, contest)
        reviewer = Reviewer(table.ruleset, setup_of(table.game), number, contest.first, contest.last, moment)
        end = monotonic() + SLICE_SECONDS
        while not draft.is_explained:
            _step(game_id, reviewer, draft)
            if monotonic() >= end:
                break
        write_analysis(connection(), game_id, key, draft)
        db.session.commit()
        return not draft.is_explained
    return False


def _step(game_id: str, reviewer: Reviewer[Any, Any], draft: Draft) -> None:
    try:
        reviewer.step(draft)
    except DatabaseDown:
        raise
    # Today's rules can fail in any way on a position that older ones made.
    except Exception as error:
        logger.warning("The review of game %s passes over a move: %r", game_id, error)
        reviewer.step(draft, skip=True)


def _moment(table: Table, branch: Branch, at: int) -> Moment[Any, Any]:
    move = table.journal.log.move(branch, at).move
    position = Position(table.replay.state(branch, at), table.codec.agenda(move.agenda), move.counters)
    return Moment(position, table.pack_of(move), None if move.reason else move.seat, move.move, bool(move.fates))


def _contests(table: Table, branch: Branch) -> list[Contest]:
    def settled(at: int) -> int:
        return len(table.ruleset.results(table.replay.state(branch, at)))

    results = table.ruleset.results(table.replay.state(branch, branch.head))
    if len(results) == 1 and branch.tip.winners is not None and not branch.tip.cut_short:
        return [Contest(0, table.ruleset.variant(table.game.variant).title, 0, branch.head, results[0].winners)]
    contests: list[Contest] = []
    for number, result in enumerate(results):
        first = contests[-1].last if contests else 0
        last = bisect_left(range(branch.head), number + 1, first, key=settled)
        contests.append(Contest(number, _title(table, branch, first, last), first, last, result.winners))
    return contests


def _title(table: Table, branch: Branch, first: int, last: int) -> str:
    """Of the chapter in which a contest was settled."""
    openings = (
        one for stored in table.journal.log.backwards(branch, first, last - 1) for one in stored.move.opens[::-1]
    )
    return next((one.heading for one in openings if one.span is Span.CHAPTER), f"Moves {first + 1} to {last}")


def _key(table: Table, branch: Branch, contest: Contest) -> str:
    """A move's record stands for all that led to it, so branches share reviews, and no rewind makes one stale."""
    return f"review {_subject(table, branch, contest)}"


def _subject(table: Table, branch: Branch, contest: Contest) -> str:
    return f"{contest.number} {table.journal.tip(branch, contest.last).no}"
