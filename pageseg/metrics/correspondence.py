"""Block correspondence (Sanoja and Gançarski, 2015): which blocks were found, split, merged, missed or invented."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pageseg.content import nodes_inside
from pageseg.geometry import Block, edges_of
from pageseg.layout import Layout

_TOLERANCE = 1 + 1e-9
_LEAST_EDGE_WEIGHT = 0.1
# Stands in for the words of a text node where a data set gives only its length.
_CHARACTERS_PER_WORD = 6


@dataclass(frozen=True, slots=True)
class Correspondence:
    correct: int
    """Pairs of blocks that correspond to each other alone."""
    over_segmented: int
    """Blocks of the truth that the candidate splits."""
    under_segmented: int
    """Blocks of the candidate that merge several of the truth."""
    missed: int
    false_alarms: int
    score: float
    """Correct, over-segmented and under-segmented blocks, for each block of the truth."""
    text_coverage: float | None
    """The share of the page's words that lie in the candidate's blocks. None where no words are known."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def correspondence(
    candidate: Sequence[Block], truth: Sequence[Block], width: float, height: float, layout: Layout | None = None
) -> Correspondence:
    """Compares bounding boxes. A block weighs its elements plus its words, or without a layout its area."""
    candidate, truth = ([block for block in blocks if block.area > 0] for blocks in (candidate, truth))
    ours, theirs = (edges_of(blocks) * 100 / [width, height, width, height] for blocks in (candidate, truth))
    our_weights, their_weights, text_coverage = _weigh(candidate, truth, layout)

    equal = _equal_pairs(ours, theirs)
    our_free, their_free = np.ones(len(ours), dtype=np.bool_), np.ones(len(theirs), dtype=np.bool_)
    for our, their in equal:
        our_free[our] = their_free[their] = False
    splits = _containments(theirs, their_weights, their_free, ours, our_weights, our_free)
    merges = _containments(ours, our_weights, our_free, theirs, their_weights, their_free)
    # Blocks that contain each other are equal, and then one of them is taken: no pair is in both lists.
    links = [*equal, *merges, *((our, their) for their, our in splits)]
    our_links, their_links = Counter(our for our, _ in links), Counter(their for _, their in links)

    correct = sum(our_links[our] == their_links[their] == 1 for our, their in links)
    over = sum(count > 1 for count in Counter(their for their, _ in splits).values())
    under = sum(count > 1 for count in Counter(our for our, _ in merges).values())
    score = (correct + over + under) / len(truth) if truth else 0.0
    missed, false_alarms = len(truth) - len(their_links), len(candidate) - len(our_links)
    return Correspondence(correct, over, under, missed, false_alarms, score, text_coverage)


def _weigh(
    candidate: Sequence[Block], truth: Sequence[Block], layout: Layout | None
) -> tuple[NDArray[np.float64], NDArray[np.float64], float | None]:
    if layout is None or not layout.nodes:
        return np.array([block.area for block in candidate]), np.array([block.area for block in truth]), None
    words = np.array([len(node.text.split()) or -(-node.characters // _CHARACTERS_PER_WORD) for node in layout.nodes])
    weights = words + np.array([not node.is_text for node in layout.nodes])
    covered = np.zeros(len(words), dtype=np.bool_)
    our_weights = []
    for block in candidate:
        inside = nodes_inside(layout, block, candidate)
        covered[inside] = True
        our_weights.append(weights[inside].sum())
    their_weights = [weights[nodes_inside(layout, block, truth)].sum() for block in truth]
    text_coverage = float(words[covered].sum() / words.sum()) if words.any() else None
    return np.array(our_weights), np.array(their_weights), text_coverage


def _equal_pairs(ours: NDArray[np.float64], theirs: NDArray[np.float64]) -> list[tuple[int, int]]:
    """One to one, the closest first."""
    close = []
    for our, box in enumerate(ours):
        gaps = np.abs(theirs - box)
        close += [(gaps[their].sum(), our, int(their)) for their in np.flatnonzero(gaps.max(axis=1) <= _TOLERANCE)]
    pairs: dict[int, int] = {}
    taken = set()
    for _, our, their in sorted(close):
        if our not in pairs and their not in taken:
            pairs[our] = their
            taken.add(their)
    return list(pairs.items())


def _containments(
    outer: NDArray[np.float64],
    outer_weights: NDArray[np.float64],
    outer_free: NDArray[np.bool_],
    inner: NDArray[np.float64],
    inner_weights: NDArray[np.float64],
    inner_free: NDArray[np.bool_],
) -> list[tuple[int, int]]:
    """The edges from each free outer block to the free inner blocks that it contains."""
    centres = (inner[:, :2] + inner[:, 2:]) / 2
    edges = []
    for index in np.flatnonzero(outer_free).tolist():
        start, end, weight = outer[index, :2], outer[index, 2:], outer_weights[index]
        within = (inner[:, :2] >= start - _TOLERANCE) & (inner[:, 2:] <= end + _TOLERANCE)
        # On a long page the tolerance is higher than a small block, which must not count as inside its neighbour.
        within &= (centres >= start) & (centres <= end)
        alike = np.minimum(inner_weights, weight) / _LEAST_EDGE_WEIGHT >= np.maximum(inner_weights, weight) - 1e-9
        edges += [(index, held) for held in np.flatnonzero(inner_free & within.all(axis=1) & alike).tolist()]
    return edges
