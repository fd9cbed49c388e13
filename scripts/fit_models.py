"""Fit a game's models of the chance to win, and write its models.json.

python -m scripts.fit_models RULESET [--games 600]

Run it when the rules, the starter pack, the `standard` bot or `outlook` have changed. It needs the extra `fit`.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

import click
import msgspec
import numpy as np
from sklearn.metrics import brier_score_loss
from sklearn.neural_network import MLPClassifier

from domain.games import RULESETS
from domain.kernel.bots import bot_move
from domain.kernel.chance import QuickLuck
from domain.kernel.engine import Engine
from domain.kernel.judging import Model, figures_of, models_file
from domain.kernel.ruleset import Ruleset, Setup, Variant

SLIPS = (0.0, 0.0, 0.0, 0.1)
"""The share of random moves, by game. A model must know the positions that a search strays into, too."""
POSITIONS_A_CONTEST = 12


def examples(ruleset: Ruleset[Any, Any], variant: Variant, number: int) -> Iterator[tuple[tuple[float, ...], bool]]:
    rng, pack = Random(f"fitting {number}"), ruleset.starter_pack()
    setup, engine = Setup(variant.id, rng.randint(*variant.seats)), Engine(ruleset, pack, QuickLuck(rng))
    now, states, slips = engine.start(setup), [], rng.choice(SLIPS)
    while now.decisions:
        states.append(state := now.position.state)
        level, decision = "random" if rng.random() < slips else "standard", now.decisions[0]
        now = engine.decide(now.position, decision, bot_move(level, ruleset, pack, state, decision, rng))
    results = ruleset.results(now.position.state)
    for state in rng.sample(states, min(len(states), POSITIONS_A_CONTEST * len(results))):
        for result in results[len(ruleset.results(state)) :][:1]:
            for seat in range(1 if variant.cooperative else setup.seats):
                yield figures_of(ruleset, pack, setup, state, seat), seat in result.winners


def fitted(ruleset: Ruleset[Any, Any], variant: Variant, games: int) -> Model:
    """The last sixth of the games is held out, and chooses how strongly the weights are held down."""
    played = [list(examples(ruleset, variant, number)) for number in range(games)]
    (x, y), (held_x, held_y) = (
        map(np.array, zip(*[example for game in part for example in game], strict=True))
        for part in (played[: games * 5 // 6], played[games * 5 // 6 :])
    )
    nets = [
        MLPClassifier((12,), alpha=alpha * len(x), solver="lbfgs", max_iter=150, random_state=0).fit(x, y)
        for alpha in (2e-4, 1e-3, 4e-3)
    ]
    scores = [brier_score_loss(held_y, net.predict_proba(held_x)[:, 1]) for net in nets]
    best = nets[int(np.argmin(scores))]
    click.echo(f"{variant.id}: Brier score {min(scores):.4f}, against {held_y.var():.4f} for the base rate")
    hidden, output = (np.vstack(layer).T.round(4).tolist() for layer in zip(best.coefs_, best.intercepts_, strict=True))
    useful = [unit for unit, weight in enumerate(output[0][:-1]) if abs(weight) > 0.01]
    return Model(tuple(tuple(hidden[unit]) for unit in useful), (*[output[0][unit] for unit in useful], output[0][-1]))


@click.command(help=__doc__.splitlines()[0])
@click.argument("ruleset_id", metavar="RULESET", type=click.Choice(RULESETS))
@click.option("--games", type=click.IntRange(12), default=600, show_default=True, help="For each variant.")
def main(ruleset_id: str, games: int) -> None:
    ruleset = RULESETS[ruleset_id]
    models = {variant.id: fitted(ruleset, variant, games) for variant in ruleset.variants if not variant.logged}
    models_file(ruleset).write_bytes(msgspec.json.encode(models) + b"\n")


if __name__ == "__main__":
    main()
