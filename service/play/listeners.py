"""To whom a game is told, and what its seats are called."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar

from domain.kernel.telling.moves import Listener
from domain.kernel.telling.teller import Teller
from service.play.former_names import former_names
from service.play.table import Table

_Answer = TypeVar("_Answer")

logger = logging.getLogger(__name__)


class _Forgiving(Listener[Any, Any], frozen=True):
    """A fault in a game's words must not close its table, or refuse the move that ends it."""

    def ask(self, question: Callable[[Teller[Any, Any]], _Answer]) -> _Answer:
        try:
            return super().ask(question)
        except Exception:
            logger.exception("The teller of %s failed, so the record is told in its place.", self.ruleset.id)
            return question(Teller())


def listener_of(
    table: Table, eyes: int | None = None, you: int | None = None, *, sees_all: bool = False
) -> Listener[Any, Any]:
    """By default a watcher."""
    names = table.names(table.game.people)
    holders = [names[seat.player] if seat.player else "Bot" if seat.level else "Seat" for seat in table.game.seats]
    for seat, name in former_names(table.game).items():
        holders[seat] = name
    apart = [
        name if holders.count(name) == 1 and name != "Seat" else f"{name} {number}"
        for number, name in enumerate(holders, 1)
    ]
    return _Forgiving(table.ruleset, apart, eyes, you, sees_all)
