"""A model in the first format. A version of a model always gives the same blocks, so it chooses flat ones."""

from collections.abc import Mapping, Sequence

import numpy as np

from pageseg.boxes import shared_areas
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.learners.arrays import Floats, Indices
from pageseg.learners.threads import one_thread
from pageseg.segmenters.conformance import block_budget
from pageseg.segmenters.labelled_tree import LabelledTree
from pageseg.segmenters.learned.candidates import Candidates
from pageseg.segmenters.learned.declarations import declarations, label_odds, raise_declared
from pageseg.segmenters.learned.description import Views, describe
from pageseg.segmenters.learned.expectation import Expectation, shortlist
from pageseg.segmenters.learned.judges import IS_BLOCK
from pageseg.segmenters.learned.model import Model
from pageseg.translation import gettext as _

# For each step of granularity beyond the levels that were trained, recall counts this much more or less.
_RECALL_STEP = 1.6
_LEAST_GAIN = 1e-4


class FlatModel(Model):
    has_tree = False

    def tree(self, layout: Layout) -> LabelledTree:
        raise InputError(_("This model is from MoB 0.1.0, and gives no tree. Train it again, or ask for flat blocks."))

    def at_granularities(self, layout: Layout, granularities: Sequence[int]) -> list[list[Block]]:
        candidates, views = describe(layout, stays_home=False)
        declared = declarations(candidates)
        with one_thread():
            return [self._blocks(candidates, views, declared, granularity) for granularity in granularities]

    def _blocks(
        self, candidates: Candidates, views: Views, declared: Mapping[int, str], granularity: int
    ) -> list[Block]:
        trained = min(max(granularity, min(self.levels)), max(self.levels))
        chances, chosen = np.zeros(len(candidates)), np.zeros(1, dtype=np.int64)
        if (budget := block_budget(granularity)) > 1:
            for level, classifier in self.levels.items():
                if weight := np.interp(trained, list(self.levels), [other == level for other in self.levels]):
                    chances += weight * classifier.probabilities(views)[:, IS_BLOCK]
            chances = raise_declared(chances, declared)
            chosen = _select(candidates, chances, budget, _RECALL_STEP ** (granularity - trained))
        if self.labeller is None:
            return [candidates.block(index, None) for index in chosen.tolist()]
        odds = self.labeller.probabilities(views.of_blocks(chosen, trained))
        odds = label_odds(odds, self.labels, candidates, chosen, declared)
        return [
            candidates.block(index, self.labels[row.argmax()]) for index, row in zip(chosen.tolist(), odds, strict=True)
        ]


def _select(candidates: Candidates, chances: Floats, budget: int, recall_weight: float) -> Indices:
    listed, tree = shortlist(candidates, chances)
    edges, parents = candidates.edges[listed], tree.parents.tolist()
    expectation = Expectation(candidates, chances, edges, recall_weight)
    starts = [chances[listed] * candidates.shares[listed] ** exponent for exponent in (0.75, 1.25)]
    chosen, gains = expectation.climb(starts, lambda gains: _within_budget(parents, gains - _LEAST_GAIN, budget) or [0])
    return listed[_without_overlaps(chosen, gains, shared_areas(edges[:, None], edges))]


def _within_budget(parents: list[int], gains: Floats, budget: int) -> list[int]:
    """Where the best choice has too many blocks, each block is charged the least price that makes it fit."""
    too_many = _best_antichain(parents, gains.tolist())
    if len(too_many) <= budget:
        return too_many
    low, high, chosen = 0.0, float(gains.max()), list[int]()
    for _halving in range(14):
        price = (low + high) / 2
        trial = _best_antichain(parents, (gains - price).tolist())
        if len(trial) > budget:
            low, too_many = price, trial
        else:
            high, chosen = price, trial
        if len(trial) == budget:
            break
    # A long list's equal items all drop out at one price, and some of them are better than none.
    trimmed = sorted(too_many, key=lambda index: -gains[index])[:budget]
    return max(chosen, trimmed, key=lambda choice: gains[choice].sum())


def _best_antichain(parents: list[int], gains: list[float]) -> list[int]:
    """The items, none inside another, with the greatest sum of gains."""
    below = [0.0] * (len(gains) + 1)
    for index in reversed(range(len(gains))):
        below[parents[index]] += gains[index] if gains[index] > below[index] else below[index]
    chosen, is_closed = [], [False] * (len(gains) + 1)
    for index, parent in enumerate(parents):
        if is_closed[parent]:
            is_closed[index] = True
        elif gains[index] > below[index]:
            is_closed[index] = True
            chosen.append(index)
    return chosen


def _without_overlaps(chosen: list[int], gains: Floats, shared: Floats) -> list[int]:
    """Elements that are not nested may still lie on one another, as slides do. The most useful one stays."""
    area = shared.diagonal()
    kept: list[int] = []
    for index in sorted(chosen, key=lambda index: -gains[index]):
        if (shared[index, kept] < 0.5 * np.minimum(area[index], area[kept])).all():
            kept.append(index)
    return kept
