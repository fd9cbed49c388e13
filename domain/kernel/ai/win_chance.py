"""Each seat's chance to win, from a small model that was fitted to games between `standard` bots."""

from collections.abc import Callable, Sequence
from functools import cache
from inspect import getfile
from pathlib import Path
from typing import Any, Generic

import msgspec

from domain.kernel.event import P, S
from domain.kernel.ruleset import Ruleset, Setup


def models_file(ruleset: Ruleset[Any, Any]) -> Path:
    return Path(getfile(type(ruleset))).with_name("models.json")


@cache
def _model(ruleset: Ruleset[Any, Any], variant: str) -> Callable[[Sequence[float]], float] | None:
    file = models_file(ruleset)
    models = msgspec.json.decode(file.read_bytes(), type=dict[str, msgspec.Raw]) if file.is_file() else {}
    if variant not in models:
        return None
    from domain.kernel.ai.network import Layer, Network

    return Network(msgspec.json.decode(models[variant], type=list[Layer])).chance


def figures_of(ruleset: Ruleset[S, P], pack: P, setup: Setup, state: S, seat: int) -> list[float]:
    return [*ruleset.outlook(state, pack, seat), setup.seats / 3 - 1, float(setup.seats == 2)]


class Judge(Generic[S, P]):
    """It judges one contest: the whole game, or one quest of a campaign. A game with no model is called even."""

    def __init__(self, ruleset: Ruleset[S, P], pack: P, setup: Setup, contest: int) -> None:
        self.ruleset, self.pack, self.setup, self.contest = ruleset, pack, setup, contest
        self.cooperative = ruleset.variant(setup.variant).cooperative

    def is_settled(self, state: S) -> bool:
        return len(self.ruleset.results(state)) > self.contest or self.ruleset.result(state) is not None

    def chance(self, state: S, seat: int) -> float:
        """`state` is a whole one, true or sampled."""
        if self.is_settled(state):
            results = self.ruleset.results(state)[self.contest :]
            return float(bool(results) and seat in results[0].winners)
        if self.ruleset.is_out(state, seat):
            return 0.0
        if (model := _model(self.ruleset, self.setup.variant)) is None:
            return 0.5 if self.cooperative else 1 / self.setup.seats
        return model(figures_of(self.ruleset, self.pack, self.setup, state, 0 if self.cooperative else seat))

    def chances(self, state: S) -> list[float]:
        return [self.chance(state, seat) for seat in range(self.setup.seats)]
