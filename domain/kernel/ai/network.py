"""A small neural network, as a model of the chance to win. Only a process that judges pays for NumPy's memory."""

from collections.abc import Sequence
from math import exp

import numpy as np
from msgspec import Struct


class Layer(Struct, frozen=True):
    weights: Sequence[Sequence[float]]
    """A row for each input."""
    biases: Sequence[float]


class Network:
    """Its hidden layers are rectified, and the last has one unit."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        *self._hidden, self._output = [(np.array(layer.weights), np.array(layer.biases)) for layer in layers]

    def chance(self, figures: Sequence[float]) -> float:
        levels = np.array(figures)
        for weights, biases in self._hidden:
            levels = np.maximum(levels.dot(weights) + biases, 0.0)
        score = float(levels.dot(self._output[0])[0] + self._output[1][0])
        return 1 / (1 + exp(-max(score, -30.0)))
