import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pageseg.consensus import sparse_table
from pageseg.consensus.sparse_table import SparseTable

SIDES = st.integers(1, 40)


def random_table(chance, height, width):
    """With its dense twin. Some cells have several terms, and some rows none."""
    count = chance.integers(0, 60)
    rows, columns = chance.integers(0, height, count), chance.integers(0, width, count)
    terms, dense = chance.integers(1, 9, count).astype(float), np.zeros((height, width))
    np.add.at(dense, (rows, columns), terms)
    return SparseTable.of_terms(rows, columns, terms, height, width), dense


@pytest.mark.parametrize("terms_at_once", [3, 100_000])
@settings(derandomize=True, max_examples=150, deadline=None)
@given(SIDES, SIDES, SIDES, st.integers(0, 2**32))
def test_a_product_is_that_of_the_dense_tables(terms_at_once, height, inner, width, seed):
    chance = np.random.default_rng(seed)
    (left, dense_left), (right, dense_right) = random_table(chance, height, inner), random_table(chance, inner, width)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sparse_table, "_TERMS_AT_ONCE", terms_at_once)
        product = left @ right
    assert np.array_equal(product.dense(), dense_left @ dense_right)
    assert len(product.values) == np.count_nonzero(dense_left @ dense_right)
