"""How long play took, going by the times of its moves."""

from datetime import datetime

_LONGEST_PAUSE = 600
_AFTER_A_BREAK = 60


def seconds_between(before: datetime | None, after: datetime) -> float:
    """A pause of over ten minutes is a break, and the move that ends it counts as one minute."""
    pause = max(0.0, (after - before).total_seconds()) if before else 0.0
    return pause if pause <= _LONGEST_PAUSE else _AFTER_A_BREAK
