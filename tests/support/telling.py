"""Tells a playthrough to a seat, with no database."""

from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from domain.kernel.telling.digest import BeatAt
from domain.kernel.telling.moves import Listener
from tests.support.playthrough import Playthrough


class Vitals(NamedTuple):
    """How a seat stands. `vitals(state, pack, seat)` in tests/domain/games/GAME/vitals.py reads the true state."""

    health: int = 0
    lives: int = 0
    """The figures that it has not lost."""
    in_play: bool = True


def vitals_of(played: Playthrough):
    return import_module(f"tests.domain.games.{played.ruleset.id.replace('-', '_')}.vitals").vitals


def listener_for(played: Playthrough, seat: int | None, *, lent: bool = False) -> Listener:
    """Somebody who has lent their seat is still “you”, and sees only what a watcher does."""
    holders = [f"Player {n + 1}" for n in range(played.setup.seats)]
    return Listener(played.ruleset, holders, None if lent else seat, seat)


def told(played: Playthrough, seat: int | None, *, lent: bool = False) -> Iterator[BeatAt]:
    """Every beat of the game, as that seat hears it."""
    listener, ruleset, pack = listener_for(played, seat, lent=lent), played.ruleset, played.pack
    seen, state = listener.see(pack, ruleset.blank, played.start.events, None, "")
    yield from (BeatAt(0, beat) for beat in listener.beats(seen))
    for at, move in enumerate(played.moves, 1):
        mover = move.decision.seat
        label = move.decision.label(ruleset.known_to(state, mover), pack, move.id)
        words = label.text if mover == listener.eyes else label.public or label.text
        seen, state = listener.see(pack, state, move.after.events, mover, words)
        yield from (BeatAt(at, beat) for beat in listener.beats(seen))
