"""To whom a game is told, and what its seats are called."""

from typing import Any

from msgspec.structs import replace

from domain.kernel.telling.moves import Listener, sentences
from domain.kernel.telling.teller import Ending
from service.play.table import Table


def listener_of(
    table: Table, eyes: int | None = None, you: int | None = None, *, sees_all: bool = False
) -> Listener[Any, Any]:
    """By default a watcher."""
    names = table.names(table.game.people)
    holders = [names[seat.player] if seat.player else "Bot" if seat.level else "Seat" for seat in table.game.seats]
    apart = [
        name if holders.count(name) == 1 and name != "Seat" else f"{name} {number}"
        for number, name in enumerate(holders, 1)
    ]
    return Listener(table.ruleset, apart, eyes, you, sees_all)


def ending_for(listener: Listener[Any, Any], pack: Any, state: Any, winners: tuple[int, ...]) -> Ending:
    ending = listener.ruleset.teller.ending(listener.known(state), pack, listener.voice(pack), winners)
    return replace(ending, reason=sentences(ending.reason))
