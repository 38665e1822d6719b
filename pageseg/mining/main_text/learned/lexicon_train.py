"""Learning the linear models. This is the door to SciPy and scikit-learn."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from pageseg.learners.arrays import Floats
from pageseg.mining.main_text.learned.examples import TextExample
from pageseg.mining.main_text.learned.model import (
    FAMILIES,
    PAGE_TYPES,
    VOCABULARY_WEIGHTS,
    Correction,
    Lexicon,
    Weights,
)
from pageseg.mining.main_text.learned.words import BUCKETS, Bags

_STEPS = 40
_WORD_PENALTY, _NAME_PENALTY, _CORRECTION_PENALTY = 0.02, 0.005, 0.002
_HOLD_ON_KNOWN = 10
_OTHER_FAMILIES = 0.1
"""How much the pages of other families count for a family's names."""
_FEWEST_PAGES_OF_A_WORD = 3
_MEASURE_SPREAD = 0.12


def fit_lexicons(examples: Sequence[TextExample], takes: NDArray[np.bool_]) -> list[Lexicon]:
    """One for each column of `takes`, learned from the examples that it marks."""
    types = np.array([PAGE_TYPES.index(each.page_type or "") for each in examples])
    unit_pages = np.repeat(np.arange(len(examples)), [each.page.units.count for each in examples])
    words = _logistic(
        _matrix([each.page.words for each in examples]),
        np.concatenate([each.targets for each in examples]),
        np.concatenate([each.weights(0.3) for each in examples])[:, None] * takes[unit_pages],
        _WORD_PENALTY,
    )
    matrix = _matrix([each.page.names for each in examples])
    targets, weights = map(np.concatenate, zip(*map(_region_targets, examples), strict=True))
    region_pages = np.repeat(np.arange(len(examples)), [each.page.names.count for each in examples])
    by_family = weights[:, None] * np.maximum(FAMILIES[types], _OTHER_FAMILIES)[region_pages]
    return [
        Lexicon(
            _logistic(matrix, targets, by_family * taken[region_pages, None], _NAME_PENALTY),
            words[:, [column]],
            *_fit_types([each for each, is_taken in zip(examples, taken, strict=True) if is_taken], types[taken]),
        )
        for column, taken in enumerate(takes.T)
    ]


def fit_correction(examples: Sequence[TextExample], log_odds: Floats, known: Lexicon) -> Correction:
    """`log_odds` are those to correct, for all the examples' units.

    What `known` already weighs is common on the web, so it is moved least, and other sites keep their results.
    """
    names = sparse.vstack([_regions_above(each) @ _matrix([each.page.names]) for each in examples])
    matrix = sparse.hstack([names, _matrix([each.page.words for each in examples])], format="csr")
    targets = np.concatenate([each.targets for each in examples])
    weights = np.concatenate([each.weights(0.3) for each in examples])[:, None]
    used = np.unique(matrix.indices)
    familiarity = np.concatenate([np.abs(known.names).max(axis=1), np.abs(known.words[:, 0])])[used].astype(np.float32)
    freedom = 1 / (1 + _HOLD_ON_KNOWN * familiarity)
    scaled = matrix[:, used] @ sparse.diags_array(freedom)
    found = np.zeros((2 * BUCKETS, 1), np.float16)
    moves = _logistic(scaled, targets, weights, _CORRECTION_PENALTY, log_odds[:, None], steps=5 * _STEPS)
    found[used] = moves * freedom[:, None]
    return Correction(found[:BUCKETS], found[BUCKETS:])


def _matrix(all_bags: Sequence[Bags]) -> Any:
    parts = [
        sparse.csr_array((bags.scales[bags.rows].astype(np.float32), (bags.rows, bags.buckets)), (bags.count, BUCKETS))
        for bags in all_bags
    ]
    return sparse.vstack(parts, format="csr")


def _regions_above(example: TextExample) -> Any:
    """Units × regions."""
    units = example.page.units
    spans = np.maximum(units.ends - units.firsts, 0)
    regions = np.repeat(np.arange(len(spans)), spans)
    held = np.arange(len(regions)) - (np.cumsum(spans) - spans - units.firsts)[regions]
    return sparse.csr_array((np.ones(len(held), np.float32), (held, regions)), (units.count, len(spans)))


def _region_targets(example: TextExample) -> tuple[Floats, Floats]:
    """The share of each region that is content, and its weight. A hundred cards tell little more than ten."""
    units, sizes = example.page.units, example.page.sizes
    words, content = np.maximum(units.sum_below(np.column_stack([sizes, sizes * example.targets])), 0).T
    _, slots, counts = np.unique(units.slots, return_inverse=True, return_counts=True)
    weights = np.log1p(words) / counts[slots] ** 0.7
    return content / (words + 0.01), weights / weights.sum()


def _logistic(
    matrix: Any, targets: Floats, weights: Floats, penalty: float, start: Floats | float = 0.0, steps: int = _STEPS
) -> Weights:
    """A model for each column of `weights`, by Adagrad. scikit-learn takes neither shares as targets nor a start."""
    turned, wanted, counted = matrix.T.tocsr(), targets[:, None].astype(np.float32), weights.astype(np.float32)
    found, mean, squares = np.zeros((3, matrix.shape[1], weights.shape[1]), np.float32)
    for _ in range(steps):
        slope = turned @ ((expit(matrix @ found + start) - wanted) * counted) + penalty * found
        mean += 0.3 * (slope - mean)
        squares += slope**2
        found -= mean / (np.sqrt(squares) + penalty)
    # Weights of no account would take most of the file.
    return np.where(np.abs(found) < 0.01, 0, found).astype(np.float16)


def _fit_types(examples: Sequence[TextExample], types: NDArray[np.int64]) -> tuple[Weights, NDArray[np.float32]]:
    joined = sparse.kron(sparse.eye_array(len(examples)), VOCABULARY_WEIGHTS[None], format="csr")
    matrix = joined @ _matrix([each.page.vocabulary for each in examples])
    used = np.flatnonzero(np.bincount(matrix.indices, minlength=BUCKETS) >= _FEWEST_PAGES_OF_A_WORD)
    measures = np.array([each.page.page for each in examples])
    means, factors = measures.mean(axis=0), _MEASURE_SPREAD / (measures.std(axis=0) + 0.01)
    rows = sparse.hstack([matrix[:, used], sparse.csr_array((measures - means) * factors)], format="csr")
    learner = LogisticRegression(C=10, tol=1e-3, max_iter=500).fit(rows, types)
    words = np.zeros((BUCKETS, len(PAGE_TYPES)), np.float16)
    words[used] = learner.coef_[:, : len(used)].T
    measured = learner.coef_[:, len(used) :].T * factors[:, None]
    return words, np.vstack([measured, learner.intercept_ - means @ measured]).astype(np.float32)
