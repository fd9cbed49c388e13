"""A whole line of play in beats, for the pages that look back on it."""

from collections import OrderedDict
from datetime import datetime
from threading import Lock
from typing import Any

from msgspec import Struct

from domain.kernel.telling.beats import Beat
from domain.kernel.telling.moves import Listener
from events.fold.branches import Branch
from events.records import Opening
from service.play.listeners import listener_of
from service.play.moments import moment_id
from service.play.table import Table
from service.story.digest import label_for, told_moves

_BLOCK = 100
_MOST_BLOCKS = 300
_kept: OrderedDict[tuple[object, ...], list["Step"]] = OrderedDict()
"""Each block of moves is kept under the hash of its last, so none can be stale, and branches share theirs."""
_keeping = Lock()


class Step(Struct, frozen=True):
    """One move, as one reader may know it."""

    at: int
    moment: str
    seat: int | None
    label: str
    caption: str
    """Where the game stood after it."""
    opens: tuple[Opening, ...]
    time: datetime
    by_bot: bool
    beats: tuple[Beat, ...]


def onlooker(table: Table, branch: Branch, eyes: int | None) -> Listener[Any, Any]:
    """Knows what the seat may know, or with None what a watcher may, and calls everybody by name."""
    sees_all = table.shows_all(branch)
    return listener_of(table, None if sees_all else eyes, sees_all=sees_all)


def told_line(table: Table, branch: Branch, eyes: int | None) -> list[Step]:
    """Every move from the set-up on. `eyes` must come from `Table.eyes`, or be None."""
    listener = onlooker(table, branch, eyes)
    return [step for first in range(0, branch.head + 1, _BLOCK) for step in _block(table, branch, listener, first)]


def forget() -> None:
    """As if the process had just started."""
    with _keeping:
        _kept.clear()


def _block(table: Table, branch: Branch, listener: Listener[Any, Any], first: int) -> list[Step]:
    last = min(first + _BLOCK - 1, branch.head)
    key = table.journal.log.move(branch, last).hash, listener.eyes, listener.sees_all, *listener.holders
    with _keeping:
        if key in _kept:
            _kept.move_to_end(key)
            return _kept[key]
    steps = [
        Step(
            at=stored.move.at,
            moment=moment_id(stored.move.at, stored.record.no),
            seat=stored.move.seat,
            label=label_for(listener, stored),
            caption=stored.move.caption,
            opens=stored.move.opens,
            time=stored.record.time,
            by_bot=stored.record.by is None,
            beats=tuple(beats),
        )
        for stored, beats in told_moves(table, branch, listener, first, last)
    ]
    with _keeping:
        _kept[key] = steps
        if len(_kept) > _MOST_BLOCKS:
            _kept.popitem(last=False)
    return steps
