"""Choosing the blocks whose expected BCubed F1 is highest, given each candidate's chance of being a true block.

Against one truth, precision and recall are ratios of sums over the chosen blocks. So F1, averaged over truths that
are drawn from the chances, is nearly a sum of gains, one for each block. Dynamic programming on the tree maximises
that sum, and the gains are then worked out again around the new choice.
"""

import numpy as np
from numpy.typing import NDArray

from pageseg.learners.arrays import Floats, Indices
from pageseg.segmenters.learned.arrays import Tree, shared_areas
from pageseg.segmenters.learned.candidates import Candidates
from pageseg.segmenters.learned.screen_tree import nearest_marked

_SHORTLIST = 160
_TRUTHS = 128
_ROUNDS = 4
_LEAST_GAIN = 1e-4
_NODES_AT_ONCE = 5_000
_TINY = 1e-6


def select(candidates: Candidates, chances: Floats, budget: int, recall_weight: float = 1.0) -> Indices:
    """At most `budget` candidates. A `recall_weight` under 1 gives smaller blocks, and over 1 larger ones."""
    shares = candidates.shares
    listed = np.union1d([0], np.argsort(-chances * np.sqrt(shares), kind="stable")[:_SHORTLIST])
    tree = _subtree(candidates.tree, listed)
    overlaps = shared_content(candidates, listed)
    expectation = _Expectation(overlaps, _draw_truths(tree, chances[listed], shares[listed]), recall_weight)
    parents = tree.parents.tolist()
    best: tuple[float, list[int], Floats] = (-1.0, [0], np.zeros(len(listed)))
    # Two starts, one of many small blocks and one of few large ones, because each climbs to a local best.
    for exponent in (0.75, 1.25):
        gains, tried = chances[listed] * shares[listed] ** exponent, []
        for _ in range(_ROUNDS):
            chosen = _best_within_budget(parents, gains - _LEAST_GAIN, budget) or [0]
            if chosen in tried:
                break
            tried.append(chosen)
            score, gains = expectation.around(chosen)
            if score > best[0]:
                best = score, chosen, gains
    return listed[_without_overlaps(best[1], best[2], overlaps[0])]


class _Expectation:
    """Arrays are measures (pixels, nodes, characters) × candidates × truths."""

    def __init__(self, overlaps: Floats, truths: Floats, recall_weight: float) -> None:
        self._recall_weight = recall_weight
        self._sizes = np.maximum(np.einsum("mcc->mc", overlaps), _TINY)
        squares, sizes = overlaps**2, self._sizes[:, :, None]
        self._precise = np.minimum(squares @ truths / sizes, sizes)
        self._recalled = squares @ (truths / sizes) / np.maximum(self._sizes @ truths, _TINY)[:, None, :]

    def around(self, chosen: list[int]) -> tuple[float, Floats]:
        """The expected score of a choice, and its derivative by each candidate."""
        covered = self._sizes[:, chosen].sum(axis=1, keepdims=True)
        precision = self._precise[:, chosen].sum(axis=1) / covered
        recall = np.minimum(self._recalled[:, chosen].sum(axis=1), 1)
        total = self._recall_weight * precision + recall + _TINY
        by_precision, by_recall = (recall / total) ** 2 / covered, self._recall_weight * (precision / total) ** 2
        gains = (self._precise @ by_precision[:, :, None] + self._recalled @ by_recall[:, :, None]).sum(axis=(0, 2))
        gains -= (by_precision * precision).sum(axis=1) @ self._sizes
        return float((precision * recall / total).mean()), gains / _TRUTHS


def _subtree(tree: Tree, listed: Indices) -> Tree:
    above = nearest_marked(tree.parents, np.isin(np.arange(len(tree.parents)), listed))[tree.parents[listed[1:]]]
    return Tree(np.concatenate([[-1], listed.searchsorted(above)]))


def shared_content(candidates: Candidates, listed: Indices) -> Floats:
    """The pixels, nodes and characters that each pair of candidates shares."""
    edges = candidates.edges[listed]
    overlaps = np.zeros((3, len(listed), len(listed)))
    overlaps[0] = shared_areas(edges, edges)
    for start in range(0, len(candidates.node_edges), _NODES_AT_ONCE):
        part = slice(start, start + _NODES_AT_ONCE)
        left, top, right, bottom = np.ascontiguousarray(candidates.node_edges[part].T)
        holds = (left >= edges[:, :1]) & (top >= edges[:, 1:2]) & (right <= edges[:, 2:3]) & (bottom <= edges[:, 3:])
        # Nodes that follow each other mostly lie in the same candidates, so each run of them is one column.
        runs = np.flatnonzero(np.concatenate([[True], (holds[:, 1:] != holds[:, :-1]).any(axis=0)]))
        inside = holds[:, runs].astype(np.float64)
        overlaps[1] += (inside * np.diff(runs, append=len(left))) @ inside.T
        overlaps[2] += (inside * np.add.reduceat(candidates.node_characters[part], runs)) @ inside.T
    return overlaps


def _draw_truths(tree: Tree, chances: Floats, shares: Floats) -> Floats:
    """Candidates × truths, 1 for a block. The same page always gets the same draws."""
    # Nested candidates exclude each other, so the chances on a path from the root may sum to 1 at most.
    below = (tree.sum_below(chances * shares) - chances * shares) / shares
    chances = chances / np.maximum(tree.sum_above(chances) + chances + np.minimum(below, 1), 1)
    stops = chances / np.maximum(1 - tree.sum_above(chances), _TINY)
    evenly = np.tile((np.arange(_TRUTHS) + 0.5) / _TRUTHS, (len(chances), 1))
    stopped = (np.random.default_rng(0).permuted(evenly, axis=1) < stops[:, None]).astype(np.float64)
    return stopped * (tree.sum_above(stopped) == 0)


def _best_within_budget(parents: list[int], gains: Floats, budget: int) -> list[int]:
    """Where the best choice has too many blocks, each block is charged the least price that makes it fit."""
    too_many = best_antichain(parents, gains.tolist())
    if len(too_many) <= budget:
        return too_many
    low, high, chosen = 0.0, float(gains.max()), list[int]()
    for _ in range(14):
        price = (low + high) / 2
        trial = best_antichain(parents, (gains - price).tolist())
        if len(trial) > budget:
            low, too_many = price, trial
        else:
            high, chosen = price, trial
        if len(trial) == budget:
            break
    # A long list's equal items all drop out at one price, and some of them are better than none.
    trimmed = sorted(too_many, key=lambda index: -gains[index])[:budget]
    return max(chosen, trimmed, key=lambda choice: gains[choice].sum())


def best_antichain(parents: list[int], gains: list[float]) -> list[int]:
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


def _without_overlaps(chosen: list[int], gains: Floats, shared: NDArray[np.float64]) -> list[int]:
    """Elements that are not nested may still lie on one another, as slides do. The most useful one stays."""
    area = shared.diagonal()
    kept: list[int] = []
    for index in sorted(chosen, key=lambda index: -gains[index]):
        if (shared[index, kept] < 0.5 * np.minimum(area[index], area[kept])).all():
            kept.append(index)
    return kept
