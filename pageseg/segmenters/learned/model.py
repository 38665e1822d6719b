"""A trained model, and how it segments and labels a page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pageseg.default_labels import default_label
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.learners.arrays import Floats, Indices
from pageseg.learners.forest import Forest
from pageseg.learners.network import Network
from pageseg.learners.threads import one_thread
from pageseg.segmenters.conformance import block_budget
from pageseg.segmenters.learned.candidates import Candidates
from pageseg.segmenters.learned.declarations import declarations
from pageseg.segmenters.learned.description import Rows, Views, describe, fingerprints
from pageseg.segmenters.learned.selection import select

IS_BLOCK, IS_INSIDE, IS_OUTSIDE = PLACES = range(3)
"""What a level's classifier tells of a candidate: it is a block, it lies in one, or neither."""

# For each step of granularity beyond the levels that were trained, recall counts this much more or less.
_RECALL_STEP = 1.6
# Training pages seldom have HTML5 markup, so what it declares is weighed by rule: these multiply the odds.
_DECLARED_LABEL_ODDS = 20
_DECLARED_BLOCK_ODDS = 2
_NETWORK_SAY = 1 / 3


@dataclass(frozen=True)
class Judges:
    """Two learners of the same rows."""

    forest: Forest
    network: Network

    def probabilities(self, rows: Rows) -> Floats:
        return (1 - _NETWORK_SAY) * self.forest.probabilities(rows) + _NETWORK_SAY * self.network.probabilities(rows)


@dataclass(frozen=True)
class Classifier:
    """Judges for any layout, and more for layouts with cues. Where both apply, they are averaged."""

    boxes: Judges
    cues: Judges | None

    def probabilities(self, views: Views) -> Floats:
        by_boxes = self.boxes.probabilities(views.boxes)
        if self.cues is None or views.cues is None:
            return by_boxes
        return (by_boxes + self.cues.probabilities(views.cues)) / 2


@dataclass(frozen=True)
class Model:
    """A segmenter: call it with a layout and a granularity."""

    levels: Mapping[int, Classifier]
    """By the granularity of their ground truth, in rising order."""
    labels: tuple[str, ...]
    labeller: Classifier | None
    pages: int
    fingerprints: frozenset[str]
    """Of the pages that it was trained on."""

    def __call__(self, layout: Layout, granularity: int) -> list[Block]:
        return self.at_granularities(layout, [granularity])[0]

    def at_granularities(self, layout: Layout, granularities: Sequence[int]) -> list[list[Block]]:
        candidates, views = describe(layout)
        declared = declarations(candidates)
        segmentations = []
        with one_thread():
            for granularity in granularities:
                trained = min(max(granularity, min(self.levels)), max(self.levels))
                chosen = self._choose(candidates, views, declared, granularity, trained)
                named = list(map(declared.get, chosen.tolist()))
                labels = self._label(views.of_blocks(chosen, trained), named, candidates.is_unlinked_text[chosen])
                segmentations.append(list(map(candidates.block, chosen, labels)))
        return segmentations

    def was_trained_on(self, layout: Layout) -> bool:
        return not self.fingerprints.isdisjoint(fingerprints(layout))

    def _choose(
        self, candidates: Candidates, views: Views, declared: Mapping[int, str], granularity: int, trained: int
    ) -> Indices:
        budget = block_budget(granularity)
        if budget == 1:
            return np.zeros(1, dtype=np.int64)
        chances = np.zeros(len(candidates))
        for level, classifier in self.levels.items():
            if weight := np.interp(trained, list(self.levels), [other == level for other in self.levels]):
                chances += weight * classifier.probabilities(views)[:, IS_BLOCK]
        boosted = list(declared)
        chances[boosted] *= _DECLARED_BLOCK_ODDS / (1 + (_DECLARED_BLOCK_ODDS - 1) * chances[boosted])
        return select(candidates, chances, budget, _RECALL_STEP ** (granularity - trained))

    def _label(self, views: Views, declared: Sequence[str | None], is_text: NDArray[np.bool_]) -> list[str | None]:
        if self.labeller is None:
            return [None] * len(declared)
        meanings = [default_label(label) for label in self.labels]
        agrees = np.array([[meaning == label for meaning in meanings] for label in declared])
        odds = self.labeller.probabilities(views)
        # The training pages are home pages, whose long columns are mostly lists of links.
        odds[np.outer(is_text, [meaning == "nav" for meaning in meanings])] = 0
        odds = np.where(agrees, (odds + 0.03) * _DECLARED_LABEL_ODDS, odds)
        return [self.labels[index] for index in odds.argmax(axis=1)]
