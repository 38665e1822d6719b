"""How likely each candidate is to lie in the page's header, footer, navigation or sidebar."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pageseg.learners.arrays import Floats, Indices
from pageseg.segmenters.learned.arrays import with_odds
from pageseg.segmenters.learned.candidates import Candidates
from pageseg.segmenters.learned.description import Rows, Views, feature_names, on_log_scale
from pageseg.segmenters.learned.judges import Judges
from pageseg.segmenters.learned.word_odds import COLUMNS_EACH, read_words

LANDMARKS = ("header", "footer", "nav", "aside")
HEADER, FOOTER, NAV, ASIDE = range(len(LANDMARKS))
_PLACE_FEATURES = 15
_GENERATIONS = 6
_SHORTEST = 10
_SHARE_OF_THE_BEST = 0.6
# Many sidebars are not marked as such, so the learned chances of one are low.
_LOWEST_BARS = np.array([0.25, 0.25, 0.25, 0.15])
BELIEF = 0.45
"""The share of a block that must lie in a landmark for the block to be one."""


@dataclass(frozen=True)
class LandmarkJudges:
    words: NDArray[np.float16]
    """Buckets × landmarks."""
    header: Judges
    footer: Judges
    nav: Judges
    aside: Judges

    def shares(self, candidates: Candidates, views: Views) -> Floats:
        """Candidates × landmarks: how likely its text is to lie in each. Over `BELIEF`, it is taken to."""
        rows = np.hstack([plain_rows(candidates, views), read_words(candidates).features(self.words)], dtype=np.float32)
        own = np.column_stack([getattr(self, label).probabilities(rows)[:, 1] for label in LANDMARKS])
        # A landmark is marked as a whole, so what is known of an element counts for its parts.
        shares, parents = own, np.maximum(candidates.tree.parents, 0)
        for _ in range(_GENERATIONS):
            shares = np.maximum(own, (own + shares[parents]) / 2)
        # But a bar that is mostly a menu may have a logo beside it.
        shares[:, NAV] = own[:, NAV]
        has_text = candidates.node_tree.sum_below(candidates.node_characters, candidates.nodes) >= _SHORTEST
        # Most pages have one of each, so what counts is how an element compares with the page's likeliest.
        bars = np.maximum(_SHARE_OF_THE_BEST * shares[has_text].max(axis=0, initial=0), _LOWEST_BARS)
        return with_odds(shares, BELIEF / (1 - BELIEF) * (1 - bars) / bars)


def column_count() -> int:
    return len(_columns()) + _PLACE_FEATURES + COLUMNS_EACH * len(LANDMARKS)


def plain_rows(candidates: Candidates, views: Views) -> Rows:
    """The features that need no table of words. The layout has cues."""
    assert views.cues is not None
    tree, nodes, characters = candidates.node_tree, candidates.nodes, candidates.node_characters
    is_heading = np.array([tag in ("H1", "H2", "H3") for tag in candidates.tags])
    counts = np.column_stack([characters, characters >= 80, is_heading, candidates.in_link * characters])
    before = (np.cumsum(counts, axis=0) - counts)[nodes]
    after = counts.sum(axis=0) - before - tree.sum_below(counts, nodes)
    places = np.column_stack([before, after, np.full(len(nodes), candidates.layout.width)])
    return np.hstack([views.cues[:, _columns()], on_log_scale(np.hstack([places, _side_columns(candidates)]))])


def _side_columns(candidates: Candidates) -> Floats:
    """How much wider the widest text beside each candidate is, and the same for the columns that it lies in."""
    tree, (left, top, right, bottom) = candidates.tree, candidates.edges.T
    prose = candidates.node_tree.sum_below(candidates.node_characters * ~candidates.in_link, candidates.nodes)
    order = np.lexsort((prose, tree.parents))
    chiefs = np.zeros(len(candidates) + 1, dtype=np.int64)
    chiefs[tree.parents[order]] = order
    chief = chiefs[tree.parents]
    is_level = np.minimum(bottom, bottom[chief]) - np.maximum(top, top[chief]) > np.minimum(bottom - top, 100) / 2
    is_beside = is_level & ((left >= right[chief] - 30) | (right <= left[chief] + 30)) & (right - left >= 100)
    ratios = np.where(
        is_beside & ((bottom - top)[chief] >= 250), (right - left)[chief] / np.maximum(right - left, 1), 0
    )
    columns = np.column_stack([ratios, ratios * (left >= left[chief]), (ratios > 1.4) * prose[chief]])
    return np.hstack([columns, tree.greatest_above(columns)])


@cache
def _columns() -> Indices:
    """Without the shares of the whole page, which tell of its length more than of its landmarks."""
    lengths = ("nodes_share", "characters_share", "link_share", "heading_share", "area_share", "height_share")
    left_out = (*lengths, "page_nodes", "middle_place", "_before", "_after")
    return np.flatnonzero([not name.endswith(left_out) for name in feature_names()[1]])
