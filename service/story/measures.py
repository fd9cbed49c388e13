"""What is counted in a game."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from domain.kernel.ruleset import Ruleset

MOVES = "moves"

Totals = dict[str, int]
"""An amount for every measure, by its id."""


class Measure(Struct):
    id: str
    title: str


def measures_of(ruleset: Ruleset[Any, Any]) -> list[Measure]:
    return [Measure(*measure) for measure in {**ruleset.annals.measures, MOVES: "Moves made"}.items()]


def sum_of(measures: list[Measure], parts: Iterable[Mapping[str, int]]) -> Totals:
    listed = list(parts)
    return {measure.id: sum(part.get(measure.id, 0) for part in listed) for measure in measures}
