"""A trained model, and how it makes the labelled tree of a page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.learners.threads import one_thread
from pageseg.segmenters.labelled_tree import LabelledTree
from pageseg.segmenters.learned.arrays import with_odds
from pageseg.segmenters.learned.contents import Contents
from pageseg.segmenters.learned.cuts import find_cuts
from pageseg.segmenters.learned.declarations import declarations, raise_declared
from pageseg.segmenters.learned.description import Views, describe, fingerprints
from pageseg.segmenters.learned.evidence import Evidence
from pageseg.segmenters.learned.items import find_items
from pageseg.segmenters.learned.judges import IS_BLOCK, Classifier
from pageseg.segmenters.learned.landmarks import LANDMARKS, NAV, LandmarkJudges
from pageseg.segmenters.learned.markup import with_markup
from pageseg.segmenters.learned.part_labels import PartLabels
from pageseg.segmenters.learned.parts import find_parts
from pageseg.segmenters.learned.tree_assembly import assemble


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
    landmarks: LandmarkJudges | None = None
    """With them it gives MoB's default labels, and follows authors as well as its ground truth."""

    has_tree: ClassVar[bool] = True

    def __call__(self, layout: Layout, granularity: int) -> list[Block]:
        return self.at_granularities(layout, [granularity])[0]

    def at_granularities(self, layout: Layout, granularities: Sequence[int]) -> list[list[Block]]:
        return list(map(self._tree(layout, min(granularities)).cut, granularities))

    def tree(self, layout: Layout) -> LabelledTree:
        return self._tree(layout, 0)

    def was_trained_on(self, layout: Layout) -> bool:
        return not self.fingerprints.isdisjoint(fingerprints(layout))

    def _tree(self, layout: Layout, finest: int) -> LabelledTree:
        candidates, views = describe(layout)
        with one_thread():
            evidence = self._evidence(Contents(candidates), views)
            parts = find_parts(evidence)
            cuts = find_cuts(parts, evidence, finest)
            labels = PartLabels(self.labels, self.labeller, views, evidence, parts, cuts)
        return assemble(evidence.contents, parts, cuts, labels)

    def _evidence(self, contents: Contents, views: Views) -> Evidence:
        candidates = contents.candidates
        declared = declarations(candidates)
        landmarks = np.zeros((len(candidates.items), len(LANDMARKS)))
        if self.landmarks:
            if views.cues is not None:
                landmarks = self.landmarks.shares(candidates, views)[candidates.owners]
            landmarks = with_markup(landmarks, candidates)
        shares = contents.means(landmarks)
        in_text = contents.is_running_text | (candidates.tree.sum_above(contents.is_running_text) > 0)
        items = find_items(contents, in_text | (shares.max(axis=1) > 0.5))
        chances = {
            level: raise_declared(classifier.probabilities(views)[:, IS_BLOCK], declared)
            for level, classifier in self.levels.items()
        }
        if self.landmarks:
            # Home pages do not teach that a text goes by its headings, nor how often menus and items are blocks.
            chances = {level: with_odds(each, np.where(in_text, 0.05, 1)) for level, each in chances.items()}
            is_whole_menu = np.maximum(shares[:, NAV] - shares[np.maximum(candidates.tree.parents, 0), NAV], 0)
            chances[min(chances)] = with_odds(chances[min(chances)], 1 + 3 * is_whole_menu + (items > 0))
        return Evidence(contents, chances, landmarks, items, declared, follows_authors=self.landmarks is not None)
