import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg.geometry import Block
from pageseg.segmenters.learned.candidates import find_candidates
from pageseg.segmenters.learned.selection import best_antichain, select
from tests.support.drawn_pages import news_page


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(-5, 9)), min_size=1, max_size=7))
def test_the_antichain_is_the_best_of_all(items):
    parents = [-1, *(parent % index for index, (parent, _) in enumerate(items[1:], 1))]
    gains = [float(gain) for _, gain in items]
    above = [set()]
    for parent in parents[1:]:
        above.append(above[parent] | {parent})
    subsets = (set(s) for size in range(len(items) + 1) for s in itertools.combinations(range(len(items)), size))
    antichains = [subset for subset in subsets if not any(above[index] & subset for index in subset)]
    chosen = set(best_antichain(parents, gains))
    assert chosen in antichains
    assert sum(gains[i] for i in chosen) == max(sum(gains[i] for i in subset) for subset in antichains)


@pytest.mark.parametrize("level", [1, 2])
def test_certain_blocks_are_chosen(level):
    page = news_page()
    candidates, truth = find_candidates(page[0]), {(b.x, b.y, b.width, b.height) for b in page[level]}
    boxes = [(b.x, b.y, b.width, b.height) for b in itertools.starmap(Block.from_edges, candidates.edges.tolist())]
    chances = np.array([0.99 if box in truth else 0.001 for box in boxes])
    assert {boxes[index] for index in select(candidates, chances, 31)} == truth
