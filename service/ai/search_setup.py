"""What a search needs from a served game, and the time that it may take."""

from collections.abc import Callable
from time import monotonic

from domain.kernel.ruleset import Setup
from events.fold.game import Game
from service import limits


def setup_of(game: Game) -> Setup:
    """Without the options, which have had their effect on the state."""
    return Setup(game.variant, len(game.seats))


def time_limit() -> Callable[[], bool]:
    """Says whether a search that begins now is late."""
    end = monotonic() + limits.SEARCH_SECONDS
    return lambda: monotonic() >= end
