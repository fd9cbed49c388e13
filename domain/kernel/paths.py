"""Ways across any board whose spaces know their neighbours."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def distances(starts: Iterable[T], neighbours: Callable[[T], Iterable[T]], most: int | None = None) -> dict[T, int]:
    """The fewest steps to each space that can be reached in `most`, the nearest first."""
    found = dict.fromkeys(starts, 0)
    edge, steps = list(found), 0
    while edge and steps != most:
        steps, inner, edge = steps + 1, edge, []
        for space in inner:
            for neighbour in neighbours(space):
                if neighbour not in found:
                    found[neighbour] = steps
                    edge.append(neighbour)
    return found
