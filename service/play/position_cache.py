"""The positions that this process's latest moves led to, so that the next move need not fold its way there.

Each is kept under the hash of the game's newest record. So none can be stale, whoever has written since, and one whose
move was rolled back is never found.
"""

from collections import OrderedDict
from typing import Any

from domain.kernel.position import Position
from events.fold.branches import Branch
from service.play.table import Asked, Table

_MOST = 1_000
_kept: OrderedDict[tuple[object, str, int], tuple[Position[Any, Any], Asked | None]] = OrderedDict()


def keep(table: Table, branch: Branch, position: Position[Any, Any]) -> None:
    """With its decisions, if the table has worked them out."""
    _kept[table.codec, table.game.hash, branch.id] = position, table.asked
    if len(_kept) > _MOST:
        _kept.popitem(last=False)


def take(table: Table, branch: Branch) -> Position[Any, Any]:
    if (found := _kept.pop((table.codec, table.game.hash, branch.id), None)) is None:
        return table.replay.position(branch, branch.head)
    position, table.asked = found
    return position
