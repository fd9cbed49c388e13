"""The ids of the things that a player can touch, shared by the view and the labels of moves."""

LOCATION = "location"
DICE = "dice"
GEAR_DECK = "deck:gear"


def role(card: str) -> str:
    return f"role:{card}"


def hero(seat: int) -> str:
    return f"hero:{seat}"


def action(seat: int, kind: str) -> str:
    return f"action:{seat}:{kind}"


def training(seat: int, kind: str) -> str:
    return f"training:{seat}:{kind}"


def enemy(enemy_id: str) -> str:
    return f"enemy:{enemy_id}"


def held(seat: int, card: str) -> str:
    """A hero's gear, item or condition."""
    return f"held:{seat}:{card}"


def claimed(seat: int, card: str) -> str:
    return f"claimed:{seat}:{card}"


def discarded(card: str) -> str:
    return f"discarded:{card}"


def discard_pile(seat: int) -> str:
    """Where a hero leaves the gear that they have claimed."""
    return f"discard:{seat}"


def gate(seat: int) -> str:
    """A hero's way out of the settlement."""
    return f"gate:{seat}"


def arena(seat: int) -> str:
    return f"arena:{seat}"


def blacksmith(seat: int) -> str:
    return f"blacksmith:{seat}"
