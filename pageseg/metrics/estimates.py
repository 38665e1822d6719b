"""Means over pages with bootstrap intervals, and the paired comparison of two algorithms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pageseg.errors import InputError

RESAMPLES = 1_999
_DRAWS_AT_ONCE = 1_000_000
_TIE = 1e-9


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean and its 95% percentile interval. The same values, in any order, always give the same interval."""

    mean: float
    low: float
    high: float
    pages: int


@dataclass(frozen=True, slots=True)
class PairedComparison:
    difference: Estimate
    """The first algorithm's figure minus the second's."""
    p_value: float
    """Two-sided, from a test that flips the sign of each page's difference at random."""
    wins: int
    ties: int
    losses: int

    @property
    def significant(self) -> bool:
        return self.p_value < 0.05


def estimate(values: Sequence[float]) -> Estimate:
    if not len(values):
        raise InputError("A mean needs at least one page.")
    sample = np.sort(np.asarray(values, dtype=np.float64))
    means = np.concatenate([sample[picks].mean(axis=1) for picks in _draws(len(sample), len(sample))])
    low, high = np.quantile(means, [0.025, 0.975]).tolist()
    return Estimate(float(sample.mean()), low, high, len(sample))


def compare_paired(first: Sequence[float], second: Sequence[float]) -> PairedComparison:
    """Both hold the figures of the same pages, in the same order."""
    if len(first) != len(second):
        raise InputError(f"A paired comparison needs the same pages twice, and got {len(first)} and {len(second)}.")
    differences = np.sort(np.subtract(first, second))
    difference = estimate(differences.tolist())
    flipped = np.concatenate([((2 * signs - 1) * differences).mean(axis=1) for signs in _draws(len(differences), 2)])
    as_large = int(np.count_nonzero(np.abs(flipped) >= abs(difference.mean) - _TIE))
    wins, losses = int((differences > _TIE).sum()), int((differences < -_TIE).sum())
    return PairedComparison(
        difference, (as_large + 1) / (RESAMPLES + 1), wins, len(differences) - wins - losses, losses
    )


def _draws(pages: int, choices: int) -> Iterator[np.ndarray]:
    # NumPy promises this generator's stream for all its versions, so a published interval can be made again.
    generator = np.random.RandomState(0)
    step = max(1, _DRAWS_AT_ONCE // pages)
    for done in range(0, RESAMPLES, step):
        yield generator.randint(choices, size=(min(step, RESAMPLES - done), pages), dtype=np.int32)
