"""Each seat's chance to win, from a small model that was fitted to games between `standard` bots."""

from collections.abc import Sequence
from functools import cache
from inspect import getfile
from math import exp
from operator import mul
from pathlib import Path
from typing import Any, Generic

import msgspec
from msgspec import Struct

from domain.kernel.event import P, S
from domain.kernel.ruleset import Ruleset, Setup


class Model(Struct, frozen=True):
    """One hidden layer. Each row of weights ends with its bias."""

    hidden: tuple[tuple[float, ...], ...]
    output: tuple[float, ...]

    def chance(self, figures: Sequence[float]) -> float:
        inputs, score = (*figures, 1.0), self.output[-1]
        for row, weight in zip(self.hidden, self.output, strict=False):
            if (level := sum(map(mul, row, inputs))) > 0:
                score += weight * level
        return 1 / (1 + exp(-max(score, -30.0)))


def models_file(ruleset: Ruleset[Any, Any]) -> Path:
    return Path(getfile(type(ruleset))).with_name("models.json")


@cache
def _models(ruleset: Ruleset[Any, Any]) -> dict[str, Model]:
    file = models_file(ruleset)
    return msgspec.json.decode(file.read_bytes(), type=dict[str, Model]) if file.is_file() else {}


def figures_of(ruleset: Ruleset[S, P], pack: P, setup: Setup, state: S, seat: int) -> tuple[float, ...]:
    return (*ruleset.outlook(state, pack, seat), setup.seats / 3 - 1)


class Judge(Generic[S, P]):
    """It judges one contest: the whole game, or one quest of a campaign. A game with no model is called even."""

    def __init__(self, ruleset: Ruleset[S, P], pack: P, setup: Setup, contest: int) -> None:
        self.ruleset, self.pack, self.setup, self.contest = ruleset, pack, setup, contest
        self.cooperative = ruleset.variant(setup.variant).cooperative
        self._model = _models(ruleset).get(setup.variant)

    def is_settled(self, state: S) -> bool:
        return len(self.ruleset.results(state)) > self.contest or self.ruleset.result(state) is not None

    def chance(self, state: S, seat: int) -> float:
        """`state` is a whole one, true or sampled."""
        if self.is_settled(state):
            results = self.ruleset.results(state)[self.contest :]
            return float(bool(results) and seat in results[0].winners)
        if self._model is None:
            return 0.5 if self.cooperative else 1 / self.setup.seats
        seat = 0 if self.cooperative else seat
        return self._model.chance(figures_of(self.ruleset, self.pack, self.setup, state, seat))

    def chances(self, state: S) -> list[float]:
        return [self.chance(state, seat) for seat in range(self.setup.seats)]
