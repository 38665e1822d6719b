"""Newton boosting of extremely randomised trees. scikit-learn grows each tree."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pageseg.learners.arrays import Floats
from pageseg.learners.forest import Forest, softmax

_GREATEST_CHANCE = 0.7


@dataclass(frozen=True, slots=True)
class Settings:
    trees: int
    rate: float
    depth: int = 6
    feature_share: float = 0.2
    damping: float = 5.0
    rows_per_tree: int = 2_500
    """A tree is grown on about this many rows, drawn where the loss is steep. Its leaves are set from all rows."""


def boost(rows: NDArray[np.float32], targets: Floats, weights: Floats, settings: Settings, seed: int = 0) -> Forest:
    """Minimises the cross-entropy against `targets`, where each row holds its classes' probabilities."""
    import sklearn.tree

    random = np.random.RandomState(seed)
    scores = np.zeros(targets.shape)
    trees = []
    for _ in range(settings.trees):
        predicted = softmax(scores)
        slopes = weights[:, None] * (targets - predicted)
        curvatures = weights[:, None] * predicted * (1 - predicted) + 1e-9
        row_curvatures = curvatures.sum(axis=1)
        importance = np.hypot(np.abs(slopes).sum(axis=1), row_curvatures)
        chances = np.minimum(importance * settings.rows_per_tree / importance.sum(), _GREATEST_CHANCE)
        drawn = random.random_sample(len(rows)) < chances
        drawn[importance.argmax()] = True
        learner = sklearn.tree.ExtraTreeRegressor(
            max_depth=settings.depth, max_features=settings.feature_share, min_samples_leaf=4, random_state=random
        )
        steps = np.clip(slopes[drawn] / row_curvatures[drawn, None], -20, 20)
        with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
            tree = learner.fit(rows[drawn], steps, row_curvatures[drawn] / chances[drawn]).tree_
        reached = tree.apply(rows)
        sums = [
            np.column_stack([np.bincount(reached, column, tree.node_count) for column in part.T])
            for part in (slopes, curvatures)
        ]
        values = (settings.rate * sums[0] / (sums[1] + settings.damping)).astype(np.float16)
        scores += values.astype(np.float64)[reached]
        trees.append(_complete(tree, values, settings.depth))
    return Forest(*(np.stack(parts) for parts in zip(*trees, strict=True)))


def _complete(tree: Any, values: NDArray[np.float16], depth: int) -> tuple[NDArray[Any], ...]:
    """A leaf above the last level becomes splits that lead to its value either way."""
    level, splits = np.zeros(1, dtype=np.intp), []
    for _ in range(depth):
        splits.append(level)
        children = np.column_stack([tree.children_left[level], tree.children_right[level]])
        level = np.where(children < 0, level[:, None], children).ravel()
    order = np.concatenate(splits)
    return np.maximum(tree.feature[order], 0).astype(np.int16), tree.threshold[order].astype(np.float32), values[level]
