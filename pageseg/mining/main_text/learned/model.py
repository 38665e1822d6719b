"""The model: linear scores of names and words, and trees and networks that weigh them with all the measures."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pageseg.learners.arrays import Floats
from pageseg.learners.forest import Forest, softmax
from pageseg.learners.network import Network
from pageseg.learners.threads import one_thread
from pageseg.mining.main_text.learned.context import rows_with_scores
from pageseg.mining.main_text.learned.features import Description

PAGE_TYPES = ("article", "documentation", "forum", "service", "product", "listing", "collection")
FAMILIES = np.eye(4)[[0, 0, 1, 2, 2, 3, 3]]
"""Types × families. A name means another thing in each: `comment` is content on a forum, and `card` in a list."""
VOCABULARY_WEIGHTS = np.array([1.5, 1.5, 0.5, 0.5])
"""Of a page's names, words, address and title, for its type."""

NETWORKS = 3

_ROWS_AT_ONCE = 2_000
_LEAST_CHANCE = 1e-3

Weights = NDArray[np.float16]


@dataclass(frozen=True)
class Lexicon:
    """Linear models. The first three have a row for each bucket of hashed words."""

    names: Weights
    """A column for each family."""
    words: Weights
    types: Weights
    type_measures: NDArray[np.float32]
    """A row for each of a page's measures, and one of biases."""

    def type_chances(self, page: Description) -> Floats:
        measured = page.page @ self.type_measures[:-1] + self.type_measures[-1]
        return softmax((VOCABULARY_WEIGHTS @ page.vocabulary.scores(self.types) + measured)[None])[0]

    def rows(self, page: Description, types: Floats) -> NDArray[np.float32]:
        names = page.names.scores(self.names) @ (types @ FAMILIES)
        return rows_with_scores(page, names, page.words.scores(self.words)[:, 0], types)


@dataclass(frozen=True)
class Correction:
    """What a collection's own labels add to the log odds, by the names around a unit and by its words."""

    names: Weights
    words: Weights

    def scores(self, page: Description) -> Floats:
        return page.units.sum_above(page.names.scores(self.names)[:, 0]) + page.words.scores(self.words)[:, 0]


@dataclass(frozen=True)
class TextModel:
    lexicon: Lexicon
    forest: Forest
    networks: tuple[Network, ...]
    pages: int
    """How many it last learned from."""
    correction: Correction | None = None

    def predict(self, page: Description) -> tuple[Floats, Floats]:
        """Each unit's log odds of being content, before any correction, and the chance of each of `PAGE_TYPES`."""
        with one_thread():
            types = self.lexicon.type_chances(page)
            rows = self.lexicon.rows(page, types)
            parts = (rows[start : start + _ROWS_AT_ONCE] for start in range(0, len(rows), _ROWS_AT_ONCE))
            votes = np.concatenate([self._votes(part) for part in parts])
        return np.log((votes[:, 1] + _LEAST_CHANCE) / (votes[:, 0] + _LEAST_CHANCE)), types

    def _votes(self, rows: NDArray[np.float32]) -> Floats:
        """The trees have one vote, and the networks share another."""
        by_networks = np.mean([network.probabilities(rows) for network in self.networks], axis=0)
        return self.forest.probabilities(rows) + by_networks
