"""What every log must hold to, wherever it comes from."""

import re

from events.records import Seat
from events.tree import MAIN, UNDONE

BRANCH_NAME_LENGTH = 60
_PLAYER_ID = re.compile(r"[a-z0-9]{1,32}")


class Nonsense(Exception):
    """A record that cannot follow those before it."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Nonsense(otherwise)


def sound_player(player: str | None) -> str | None:
    require(player is None or _PLAYER_ID.fullmatch(player), "a player's id is malformed")
    return player


def sound_seat(seat: Seat) -> Seat:
    require((seat.kind == "player") == (seat.player is not None), "only a person's seat names a player, and each does")
    require((seat.kind == "bot") == (seat.level is not None), "only a bot's seat names a level, and each does")
    for player in (seat.player, seat.lent_by, *seat.passed_on_by):
        sound_player(player)
    return seat


def branch_name_fault(name: str) -> str | None:
    if not 0 < len(name) <= BRANCH_NAME_LENGTH:
        return f"A branch's name has 1 to {BRANCH_NAME_LENGTH} characters."
    if name.lower() == MAIN or name.lower().startswith(UNDONE):
        return f"“{MAIN}” and names that start with “{UNDONE}” are questlog's own."
    return None
