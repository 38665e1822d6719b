"""What the learned scores of a unit's names, words and neighbours say about it."""

import numpy as np
from numpy.typing import NDArray

from pageseg.learners.arrays import Floats
from pageseg.mining.main_text.learned.features import Description, group_sums, shifted

_PAGE_MEASURES = 15
"""Trees would learn the training pages by heart from the rest."""


def rows_with_scores(page: Description, names: Floats, words: Floats, types: Floats) -> NDArray[np.float32]:
    """`names` has the log odds of each region, `words` of each unit, and `types` the chance of each type."""
    units = page.units
    # Regions of one level are wrappers of each other, and any of them may have the telling name.
    of_level = np.bincount(units.outermost, names, len(names))[units.outermost]
    weighted = np.column_stack([page.sizes, page.sizes * words])
    below = _means(units.sum_below(weighted))
    scores = [
        words,
        words[np.searchsorted(page.sections, page.sections)],
        *(shifted(words, by) for by in (-1, 1)),
        *(_means(group_sums(groups, weighted)) for groups in (page.kinds, page.sections)),
        units.max_above(np.column_stack([names, -names])).take(units.regions, axis=0),
        names[units.regions],
        of_level[units.regions],
        units.sum_above(names) / units.sum_above(np.ones(len(names))),
        np.log1p(np.abs(units.sum_above(np.minimum(names, 0) ** 2))),
        *(each[level] for level in page.levels for each in (of_level, below)),
    ]
    of_page = np.tile(np.concatenate([types, page.page[:_PAGE_MEASURES]]), (units.count, 1))
    return np.concatenate([page.rows, of_page, np.column_stack(scores)], axis=1, dtype=np.float32)


def _means(sums: Floats) -> Floats:
    return sums[:, 1] / (sums[:, 0] + 0.01)
