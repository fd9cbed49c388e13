"""The script that fits the models, on a game whose chances are known."""

import numpy as np
import pytest

from domain.kernel.ai.network import Network
from scripts.learning import Examples, Learner, Series


def walk(rng):
    """A fair coin moves a piece until it is at 0 or 10, so its chance to reach 10 is a tenth of its place."""
    places = [int(rng.integers(1, 10))]
    while 0 < places[-1] < 10:
        places.append(places[-1] + (1 if rng.random() < 0.5 else -1))
    figures = np.array([[place / 10, rng.random()] for place in places[:-1]], np.float32)
    return Series(figures, [False] * len(figures), places[-1] == 10)


def test_it_learns_the_chances_of_the_gamblers_ruin():
    rng = np.random.default_rng(1)
    learner = Learner(Examples([walk(rng) for _ in range(3000)]))

    learner.learn(10)

    model = Network(learner.layers())
    assert [model.chance([chance, 0.5]) for chance in (0.1, 0.5, 0.8)] == pytest.approx([0.1, 0.5, 0.8], abs=0.04)


def test_what_came_after_a_slip_is_not_held_against_the_positions_before_it():
    examples = Examples([Series(np.zeros((3, 1), np.float32), [False, True, False], won=False)])

    assert examples.targets(np.array([0.9, 0.75, 0.2], np.float32), 1.0).tolist() == [0.75, 0.75, 0.0]
