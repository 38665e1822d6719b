import numpy as np
import pytest
from scipy import stats

from pageseg.metrics.estimates import compare_paired, estimate

PAGES = np.random.RandomState(3).beta(2, 2, 80)


def test_the_interval_is_close_to_scipy_s():
    reference = stats.bootstrap((PAGES,), np.mean, method="percentile", random_state=1).confidence_interval
    result = estimate(PAGES)
    assert (result.mean, result.low, result.high) == pytest.approx((PAGES.mean(), *reference), abs=0.005)


def test_the_order_of_pages_changes_nothing():
    assert estimate(PAGES) == estimate(PAGES[::-1])


def test_pairing_finds_a_small_steady_gain_that_the_intervals_hide():
    result = compare_paired(PAGES + 0.01, PAGES)
    assert estimate(PAGES + 0.01).low < estimate(PAGES).high
    assert result.significant
    assert (result.wins, result.ties, result.losses) == (80, 0, 0)


def test_three_pages_prove_nothing():
    assert compare_paired([0.9, 0.8, 0.7], [0.1, 0.2, 0.3]).p_value == pytest.approx(2 / 8, abs=0.03)


def test_equal_results_tie():
    result = compare_paired(PAGES, PAGES)
    assert (result.p_value, result.ties, result.difference.high) == (1, 80, 0)
