"""A moment's id names it for good: by the record of its move, which no undo, renaming or promotion changes."""

import re

from events.fold.branches import MAIN, Branch
from service.errors import NotFound
from service.play.table import Table
from service.text import is_storable

_ID = re.compile(r"(0|[1-9][0-9]{0,8})-([1-9][0-9]{0,8})")


def moment_id(at: int, no: int) -> str:
    """Of move `at`, which is record `no`."""
    return f"{at}-{no}"


def moment_at(table: Table, branch: Branch, at: int) -> str:
    return moment_id(at, table.journal.tip(branch, at).no)


def find_moment(table: Table, moment: str, preferred: str = MAIN) -> tuple[Branch, int]:
    """A line that holds the moment, and its move's number. `preferred` is the name of the first line to try."""
    named = _ID.fullmatch(moment)
    place = named and table.journal.log.place_of(int(named[2]))
    if not named or not place or place[1] != int(named[1]):
        raise NotFound("This game has no such moment.")
    return line_holding(table, *place, preferred), place[1]


def line_holding(table: Table, line: int, at: int, preferred: str = MAIN) -> Branch:
    """The preferred one, else the main line, else a branch in play, else an archived one, else one that was undone."""
    for name in (preferred, MAIN):
        if is_storable(name) and (branch := table.journal.named(name)) and branch.holds(line, at):
            return branch
    holders = (branch for branch in table.journal.branches() if branch.holds(line, at))
    return min(holders, key=lambda branch: (branch.undone, branch.archived))


def locate(table: Table, branch: str, at: int | None, moment: str | None) -> tuple[Branch, int | None]:
    """What a request names, either by a moment or by a branch and a move. A moment goes before `at`."""
    return (table.branch(branch), at) if moment is None else find_moment(table, moment, branch)
