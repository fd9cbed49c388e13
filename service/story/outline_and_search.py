"""The outline of a line: where each chapter, round and turn starts."""

import msgspec
from msgspec import Struct

from events.fold.branches import Branch
from events.records import Opening
from service.play.moments import moment_id
from service.play.table import Table


class Heading(Struct):
    at: int
    """The move after which this stretch of play is under way."""
    span: str
    """`turn`, `round` or `chapter`."""
    text: str
    moment: str = ""


class _Opens(Struct):
    opens: tuple[Opening, ...] = ()


class _Opener(Struct):
    no: int
    entry: _Opens


_opener = msgspec.json.Decoder(_Opener).decode


def outline(table: Table, branch: Branch) -> list[Heading]:
    """Headings are public, and are read without folding an event."""
    moves = map(_opener, table.journal.log.bodies(branch, 0, branch.head))
    return [
        Heading(at, opening.span.name.lower(), opening.heading, moment_id(at, move.no))
        for at, move in enumerate(moves)
        for opening in move.entry.opens
    ]
