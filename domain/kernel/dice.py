"""Numbered dice, and their exact chances."""

from collections.abc import Iterable
from functools import cache

from domain.kernel.chance import Odds


def roll(stream: str, seat: int, count: int = 1, sides: int = 6) -> Odds:
    return Odds(stream, _faces(sides), count, seat=seat)


def pips(outcomes: Iterable[str]) -> tuple[int, ...]:
    return tuple(map(int, outcomes))


@cache
def chance_of_total(at_least: int, dice: int, sides: int = 6) -> float:
    if at_least <= dice:
        return 1.0
    if at_least > dice * sides:
        return 0.0
    return sum(chance_of_total(at_least - face, dice - 1, sides) for face in range(1, sides + 1)) / sides


@cache
def _faces(sides: int) -> tuple[str, ...]:
    return tuple(str(face) for face in range(1, sides + 1))
