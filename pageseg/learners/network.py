"""A neural network with one hidden layer. It errs in other places than the trees do, so the two are averaged."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pageseg.learners.arrays import Floats
from pageseg.learners.forest import softmax

Weights = NDArray[np.float32]

_HIDDEN = 64
_BATCH = 256
_PASSES, _LEAST_STEPS, _MOST_STEPS = 12, 200, 5_000
_RATE, _DROPOUT = 3e-3, 0.2
# In standard deviations. A page unlike any in training must not get extreme answers.
_REACH = 5


@dataclass(frozen=True)
class Network:
    scaling: Weights
    """Each column's mean, and below it its spread."""
    hidden: Weights
    """The last row of each layer holds its biases."""
    output: Weights

    def probabilities(self, rows: NDArray[np.float32]) -> Floats:
        """Rows × classes."""
        units = np.maximum(_layer(_scaled(rows, self.scaling), self.hidden), 0)
        return softmax(_layer(units, self.output).astype(np.float64))

    def is_well_formed(self, columns: int, classes: int) -> bool:
        arrays, units = (self.scaling, self.hidden, self.output), self.hidden.shape[-1] if self.hidden.ndim else 0
        return (
            [array.shape for array in arrays] == [(2, columns), (columns + 1, units), (units + 1, classes)]
            and all(array.dtype == np.float32 and np.isfinite(array).all() for array in arrays)
            and bool((self.scaling[1] > 0).all())
        )


def fit_network(
    rows: NDArray[np.float32], targets: Floats, weights: Floats, seed: int = 0, decay: float = 3e-3
) -> Network:
    """Adam on the cross-entropy. scikit-learn's network takes neither uncertain targets nor dropout."""
    random = np.random.default_rng(seed)
    scaling = np.stack([rows.mean(axis=0), rows.std(axis=0) + 0.05])
    rows = _scaled(rows, scaling)
    shapes = ((rows.shape[1] + 1, _HIDDEN), (_HIDDEN + 1, targets.shape[1]))
    hidden, output = layers = [(random.normal(size=shape) / shape[0] ** 0.5).astype(np.float32) for shape in shapes]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    steps = min(max(_PASSES * len(rows) // _BATCH, _LEAST_STEPS), _MOST_STEPS)
    for step, batch in enumerate(random.choice(len(rows), (steps, _BATCH), p=weights / weights.sum())):
        inputs = rows[batch] * (random.random((_BATCH, rows.shape[1]), dtype=np.float32) > _DROPOUT) / (1 - _DROPOUT)
        units = np.maximum(_layer(inputs, hidden), 0)
        errors = ((softmax(_layer(units, output).astype(np.float64)) - targets[batch]) / _BATCH).astype(np.float32)
        slopes = (
            _slope(inputs, errors @ output[:-1].T * (units > 0), hidden, decay),
            _slope(units, errors, output, decay),
        )
        for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            layer -= _RATE * (1 - step / steps) * mean / (np.sqrt(square / (1 - 0.99 ** (step + 1))) + 1e-7)
    return Network(scaling, hidden, output)


def averaged(networks: Sequence[Network]) -> Network:
    """One network whose scores are the mean of theirs. They have learned from the same rows."""
    biases = np.sum([each.output[-1] for each in networks], axis=0)
    output = np.vstack([*(each.output[:-1] for each in networks), biases]) / np.float32(len(networks))
    hidden = np.hstack([each.hidden for each in networks])
    return Network(networks[0].scaling, hidden, output.astype(np.float32))


def _scaled(rows: Weights, scaling: Weights) -> Weights:
    return np.clip((rows - scaling[0]) / scaling[1], -_REACH, _REACH)


def _layer(inputs: Weights, layer: Weights) -> Weights:
    return inputs @ layer[:-1] + layer[-1]


def _slope(inputs: Weights, errors: Weights, layer: Weights, decay: float) -> Weights:
    return np.vstack([inputs.T @ errors + decay * layer[:-1], errors.sum(axis=0)])
