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
    spread = units.max_above(np.column_stack([names, -names]))
    depths = units.sum_above(np.ones(len(names)))
    # Regions of one level are wrappers of each other, and any of them may have the telling name.
    of_level = np.bincount(units.outermost, names, len(names))[units.outermost]
    weighted = np.column_stack([page.sizes, page.sizes * words])
    below = _means(units.sum_below(weighted))
    columns = [
        page.rows,
        np.broadcast_to(np.concatenate([types, page.page[:_PAGE_MEASURES]]), (units.count, len(types) + _PAGE_MEASURES)),
        spread,
        np.column_stack([
            words,
            words[np.searchsorted(page.sections, page.sections)],
            *(shifted(words, by) for by in (-1, 1)),
            _means(group_sums(page.kinds, weighted)),
            _means(group_sums(page.sections, weighted)),
            names[units.regions],
            of_level[units.regions],
            units.sum_above(names) / depths,
            np.log1p(np.abs(units.sum_above(np.minimum(names, 0) ** 2))),
            *(each[level] for level in page.levels for each in (of_level, below)),
        ]),
    ]  # fmt: skip
    return np.concatenate(columns, axis=1, dtype=np.float32)


def _means(sums: Floats) -> Floats:
    return sums[:, 1] / (sums[:, 0] + 0.01)
