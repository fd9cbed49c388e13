"""Two lines of play, or two moments of one, compared."""

import re
from typing import Any

import msgspec
from msgspec import Struct

from service.errors import Invalid
from service.play.moments import find_moment, moment_at
from service.play.table import Table, open_table
from service.story.comparison_fields import Differ
from service.story.comparison_fields import Difference as Difference
from service.story.comparison_pair import Pair, Side
from service.story.comparison_words import in_words
from service.text import is_storable

_MOMENT = re.compile(r"(?P<branch>.+?)(?:@(?P<at>[0-9]{1,9}))?", re.DOTALL)
_MOMENT_ID = re.compile(r"[0-9]+-[0-9]+")


class Parted(Struct):
    """The first moves that differ: their number, and each one's label."""

    at: int
    a: str
    b: str


class Alike(Struct):
    """The ids of the two moments whose differences the summary tells."""

    a: str
    b: str


class Comparison(Struct):
    changes: list[Difference]
    summary: list[str] = []
    parted: Parted | None = None
    alike: Alike | None = None


def compare(game_id: str, caller: str | None, a: str, b: str, seat: int | None = None) -> Comparison:
    """A moment is its id, `BRANCH@AT`, or a branch alone for its head. Both are seen through one seat's eyes."""
    table = open_table(game_id, caller)
    pair = Pair(table, _side(table, a, "a"), _side(table, b, "b"), seat)
    changes = Differ(table.ruleset.decor).between(_view(pair, pair.a), _view(pair, pair.b), (), ())
    alike = Alike(*(moment_at(table, side.branch, side.at) for side in pair.alike))
    return Comparison(list(changes), in_words(pair).summary, parted_of(pair), alike)


def parted_of(pair: Pair) -> Parted | None:
    if (at := pair.parting) is None:
        return None
    return Parted(at, pair.label(next(pair.moves(pair.a, at))), pair.label(next(pair.moves(pair.b, at))))


def _side(table: Table, moment: str, field: str) -> Side:
    if _MOMENT_ID.fullmatch(moment) and table.journal.named(moment) is None:
        return Side(*find_moment(table, moment))
    named = _MOMENT.fullmatch(moment) if is_storable(moment) else None
    if not named or ("@" in named["branch"] and table.journal.named(named["branch"]) is None):
        raise Invalid("Name a moment as BRANCH@AT, such as main@12.", field)
    branch = table.branch(named["branch"])
    return Side(branch, table.moment(branch, int(named["at"]) if named["at"] else None), is_free=not named["at"])


def _view(pair: Pair, side: Side) -> Any:
    known = pair.table.known(side.branch, pair.state(side.branch, side.at), pair.seat)
    return msgspec.json.decode(msgspec.json.encode(pair.table.ruleset.view(known, pair.pack(side), pair.seat)))
