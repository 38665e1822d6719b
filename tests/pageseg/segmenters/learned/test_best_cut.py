import itertools
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg.segmenters.learned import Model
from pageseg.segmenters.learned.best_cut import best_cover
from pageseg.segmenters.learned.candidates import find_candidates
from pageseg.segmenters.learned.flat_model import FlatModel
from tests.support.drawn_pages import news_page


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(-5, 9), st.integers(0, 3)), min_size=1, max_size=8))
def test_the_cover_is_the_best_of_all(items):
    parents = [-1, *(parent % index for index, (parent, _, _) in enumerate(items[1:], 1))]
    gains, prices = ([float(item[column]) for item in items] for column in (1, 2))

    def covers(index):
        yield frozenset([index]), gains[index]
        if children := [child for child, parent in enumerate(parents) if parent == index]:
            for parts in itertools.product(*map(covers, children)):
                yield frozenset().union(*(part for part, _ in parts)), sum(gain for _, gain in parts) - prices[index]

    values = dict(covers(0))
    assert values[frozenset(best_cover(parents, gains, prices))] == max(values.values())


@pytest.mark.parametrize("kind", [Model, FlatModel])
@pytest.mark.parametrize("level", [1, 2])
def test_certain_blocks_are_chosen(kind, level):
    page = news_page()
    candidates, truth = find_candidates(page[0]), {replace(block, label=None) for block in page[level]}
    chances = np.array(
        [[0.99 if candidates.block(index, None) in truth else 0.001] for index in range(len(candidates))]
    )
    model = kind({3: SimpleNamespace(probabilities=lambda views: chances)}, (), None, 0, frozenset())
    assert set(model(page[0], 3)) == truth
