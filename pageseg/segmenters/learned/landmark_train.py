"""Learning landmarks from pages whose authors marked them up. The marks are hidden from the learner."""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from pageseg.addresses import host_of
from pageseg.errors import InputError
from pageseg.layout import Layout, Node
from pageseg.learners.arrays import Floats, Indices
from pageseg.learners.boosted_trees import Settings
from pageseg.segmenters.learned.description import Rows, describe, fingerprints
from pageseg.segmenters.learned.judges import fit_judges
from pageseg.segmenters.learned.landmarks import LANDMARKS, LandmarkJudges, plain_rows
from pageseg.segmenters.learned.markup import SECTIONING, marked_landmarks
from pageseg.segmenters.learned.word_odds import BUCKETS, Words, odds_table, read_words, tally

_ROWS_OF_A_PAGE = 90
_FOLDS = 5
_LEAST_PAGES = 5
# An author who leaves a landmark unmarked may have one all the same.
_UNMARKED_WEIGHT = 0.08
# Where a page's style sheets are lost, its boxes teach less.
_UNSTYLED_WEIGHT = 0.4
_SETTINGS = Settings(trees=180, rate=0.08, feature_share=0.1, rows_per_tree=6_000)


@dataclass(frozen=True)
class MarkedPage:
    site: str
    words: Words
    tallies: tuple[Indices, Floats]
    is_marked: NDArray[np.bool_]
    """For each landmark, whether the author used it."""
    sample: Indices
    """The candidates that the next three have a row for."""
    rows: Rows
    shares: Floats
    weights: Floats
    fingerprints: frozenset[str]


def marked_page(layout: Layout) -> MarkedPage | None:
    """None where its author marked no landmark."""
    inside = marked_landmarks(layout)
    is_marked = layout.characters @ inside > 0
    hidden = replace(layout, nodes=tuple(map(_unmarked, layout.nodes)))
    candidates, views = describe(hidden)
    if views.cues is None or not is_marked.any():
        return None
    characters = candidates.node_characters
    marked = np.vstack([np.zeros(len(LANDMARKS)), inside])[candidates.order] * characters[:, None]
    sums = candidates.node_tree.sum_below(np.column_stack([characters, marked]), candidates.nodes)
    shares = sums[:, 1:] / np.maximum(sums[:, :1], 1)
    # Each part of a page counts about the same, however many elements it is made of.
    kinds = (shares > 0.5) @ 2 ** np.arange(len(LANDMARKS))
    sizes = np.minimum(sums[:, 0], 400) ** 0.5
    weights = sizes / np.maximum(np.bincount(kinds, sizes)[kinds], 1) * np.where(kinds, 1, 3)
    chances = np.minimum(weights * _ROWS_OF_A_PAGE / weights.sum(), 1)
    sample = np.flatnonzero(np.random.default_rng(0).random(len(chances)) < chances)
    words = read_words(candidates)
    tallies = [tally(mentions, shares) for mentions in (words.names, words.texts)]
    return MarkedPage(
        host_of(layout.url),
        words,
        (np.concatenate([buckets for buckets, _ in tallies]), np.vstack([means for _, means in tallies])),
        is_marked,
        sample,
        plain_rows(candidates, views)[sample],
        shares[sample],
        weights[sample] / chances[sample] * (1 if _is_styled(layout) else _UNSTYLED_WEIGHT),
        fingerprints(layout),
    )


def train_landmarks(pages: Sequence[MarkedPage]) -> LandmarkJudges:
    for number, label in enumerate(LANDMARKS):
        if (count := sum(page.is_marked[number] for page in pages)) < _LEAST_PAGES:
            raise InputError(
                f"Learning landmarks needs {_LEAST_PAGES} pages that show a <{label}> element, and there are {count}. "
                "Give more pages, or leave --landmarks out."
            )
    sites = [page.site or str(number) for number, page in enumerate(pages)]
    sizes = Counter(sites)
    folds = [zlib.crc32(site.encode()) % _FOLDS for site in sites]
    hits, uses = np.zeros((2, _FOLDS, BUCKETS, len(LANDMARKS)))
    for page, site, fold in zip(pages, sites, folds, strict=True):
        buckets, means = page.tallies
        np.add.at(hits[fold], buckets, means * page.is_marked / sizes[site])
        np.add.at(uses[fold], buckets, page.is_marked / sizes[site])
    # A page's words are judged by other sites, as they will be in use.
    tables = [odds_table(hits.sum(axis=0) - hits[fold], uses.sum(axis=0) - uses[fold]) for fold in range(_FOLDS)]
    rows = np.vstack(
        [
            np.hstack([page.rows, page.words.features(tables[fold])[page.sample]], dtype=np.float32)
            for page, fold in zip(pages, folds, strict=True)
        ]
    )
    shares = np.vstack([page.shares for page in pages])
    weights = np.vstack(
        [
            np.outer(page.weights / sizes[site] ** 0.5, np.where(page.is_marked, 1, _UNMARKED_WEIGHT))
            for page, site in zip(pages, sites, strict=True)
        ]
    )
    judges = (
        fit_judges(rows, np.column_stack([1 - share, share]), weight * 5, _SETTINGS)
        for share, weight in zip(shares.T, weights.T, strict=True)
    )
    return LandmarkJudges(odds_table(hits.sum(axis=0), uses.sum(axis=0)), *judges)


def _unmarked(node: Node) -> Node:
    if node.tag not in SECTIONING and "role" not in node.attributes:
        return node
    attributes = {name: value for name, value in node.attributes.items() if name != "role"}
    return replace(node, tag="DIV" if node.tag in SECTIONING else node.tag, attributes=attributes)


def _is_styled(layout: Layout) -> bool:
    return any(node.style.get("display") in ("flex", "grid") and node.width > layout.width / 2 for node in layout.nodes)
