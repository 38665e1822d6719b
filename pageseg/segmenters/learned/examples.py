"""Ground truth as examples to learn from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pageseg.boxes import areas, shared_areas
from pageseg.geometry import Block, edges_of
from pageseg.granularity import greatest_blocks
from pageseg.layout import Layout
from pageseg.learners.arrays import Floats
from pageseg.nesting import leaves, top_level
from pageseg.segmenters.learned.candidates import Candidates
from pageseg.segmenters.learned.description import Views, describe, fingerprints

COARSE, FINE = 8, 3
ITEMS = 2
"""The granularity by which repeated items are blocks."""
_LEAST_LIKENESS = 0.6
_SHARPNESS = 6
# People draw a little inside or outside of an element's box.
_SLACK = 4


@dataclass(frozen=True)
class Truth:
    """One true segmentation of a page."""

    blocks: Sequence[Block]
    granularity: int = 0
    """0 where it is not stated."""
    series: str = ""
    """Its name, such as "coarse". Segmentations with one name and no granularity are taken to be of one level."""
    is_nested: bool = False
    """Whether it is a tree. In flat published data, too, a block sometimes lies in another."""


@dataclass(frozen=True)
class Example:
    granularity: int
    series: str
    block_count: int
    views: Views
    places: Floats
    """Candidates × places."""
    weights: Floats
    labelled: tuple[tuple[int, str, float], ...]
    """Candidates that resemble a labelled block, each with the label and its share of that block."""
    is_inner: bool = False
    """Whether its blocks are the leaves of a nested segmentation, and so finer than its granularity."""


@dataclass(frozen=True)
class TrainingPage:
    """All that training needs of a page. It is far smaller than the layout."""

    examples: tuple[Example, ...]
    fingerprints: frozenset[str]


def training_page(layout: Layout, truths: Sequence[Truth]) -> TrainingPage:
    """Segmentations in which no block resembles an element teach nothing, and are left out."""
    candidates, views = describe(layout)
    examples = []
    for truth in truths:
        top = top_level(truth.blocks) if truth.is_nested else truth.blocks
        if len(top) == len(truth.blocks):
            examples.append(_example(candidates, views, truth))
        else:
            inner = _example(candidates, views, replace(truth, blocks=leaves(truth.blocks)))
            examples += [
                _example(candidates, views, replace(truth, blocks=top)),
                inner and replace(inner, is_inner=True),
            ]
    return TrainingPage(tuple(filter(None, examples)), fingerprints(layout))


def levels_of(examples: Sequence[Example]) -> dict[int, list[Example]]:
    """At most two levels, a fine and a coarse one, each under the median granularity of its examples."""
    inner = [example for example in examples if example.is_inner]
    if inner and len(inner) < len(examples):
        levels = levels_of([example for example in examples if not example.is_inner])
        coarse = max(levels)
        # Where most of the work is flat and has a fine level of its own, the leaves join that.
        fine = min(levels) if len(levels) > 1 else min(ITEMS, coarse - 1)
        return {fine: [*levels.get(fine, ()), *inner], coarse: levels[coarse]}
    counts: dict[str, list[int]] = {}
    for example in examples:
        if not example.granularity:
            counts.setdefault(example.series, []).append(example.block_count)
    most = greatest_blocks(COARSE) or 0
    assumed = {series: COARSE if np.median(blocks) <= most else FINE for series, blocks in counts.items()}
    stated = [(example.granularity or assumed[example.series], example) for example in examples]
    levels = {}
    for is_coarse in (False, True):
        if members := [pair for pair in stated if (pair[0] > (COARSE + FINE) / 2) == is_coarse]:
            levels[round(np.median([granularity for granularity, _ in members]))] = [example for _, example in members]
    return levels


def _example(candidates: Candidates, views: Views, truth: Truth) -> Example | None:
    exact, blurred = np.zeros(len(candidates)), np.zeros(len(candidates))
    labelled = []
    blocks = [block for block in truth.blocks if block.area > 0]
    for block, box in zip(blocks, edges_of(blocks), strict=True):
        likeness = _likeness(candidates, box)
        if likeness.max() < _LEAST_LIKENESS:
            continue
        # Which of several wrappers a person picked is partly chance, so those that are much alike share the credit.
        credit = np.where(likeness >= _LEAST_LIKENESS, likeness**_SHARPNESS, 0)
        credit /= credit.sum()
        exact[likeness.argmax()] = 1
        blurred += credit
        if block.label:
            labelled += [(index, block.label, credit[index]) for index in np.flatnonzero(credit).tolist()]
    if not exact.any():
        return None
    is_block = (exact + np.minimum(blurred, 1)) / 2
    is_inside = np.clip(candidates.tree.sum_above(is_block), 0, 1 - is_block)
    places = np.column_stack([is_block, is_inside, 1 - is_block - is_inside])
    weights = np.sqrt(candidates.shares + 0.003)
    return Example(truth.granularity, truth.series, len(blocks), views, places, weights, tuple(labelled))


def _likeness(candidates: Candidates, box: Floats) -> Floats:
    """The mean of two Jaccard indices, of pixels and of nodes."""
    common = shared_areas(candidates.edges, box)
    by_pixels = common / (areas(candidates.edges) + areas(box) - common)
    edges = candidates.node_edges
    inside = ((edges[:, :2] >= box[:2] - _SLACK) & (edges[:, 2:] <= box[2:] + _SLACK)).all(axis=1)
    counts = candidates.node_tree.sum_below(
        np.column_stack([inside.astype(np.float64), np.ones(len(edges))]), candidates.nodes
    )
    by_nodes = counts[:, 0] / (counts[:, 1] + inside.sum() - counts[:, 0])
    return np.where(by_pixels > 0.99, 1 + by_nodes / 100, (by_pixels + by_nodes) / 2)
