"""The expected BCubed F1 of a choice of blocks, given each candidate's chance of being a true block.

Against one truth, precision and recall are ratios of sums over the chosen blocks. So F1, averaged over truths that
are drawn from the chances, is nearly a sum of gains, one for each block. The caller maximises that sum, and the gains
are then worked out again around the new choice.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np

from pageseg.boxes import areas, shared_areas
from pageseg.learners.arrays import Floats, Indices
from pageseg.segmenters.learned.arrays import Tree
from pageseg.segmenters.learned.candidates import Candidates
from pageseg.segmenters.learned.screen_tree import nearest_marked

SHORTLIST = 160
_TRUTHS = 128
_ROUNDS = 4
_NODES_AT_ONCE = 5_000
_TINY = 1e-6


class Expectation:
    """Arrays are measures (pixels, nodes, characters) × choices × truths."""

    def __init__(
        self,
        candidates: Candidates,
        chances: Floats,
        choices: Floats,
        recall_weight: float = 1.0,
        most: int = SHORTLIST,
    ) -> None:
        """`choices` are the edges of the possible blocks. A `recall_weight` over 1 favours larger ones.

        The truths are drawn from the `most` likeliest candidates.
        """
        listed, tree = shortlist(candidates, chances, most)
        truths = _draw_truths(tree, chances[listed], candidates.shares[listed])
        overlaps, sizes, true_sizes = _shared_content(candidates, choices, candidates.edges[listed])
        self._recall_weight, self._sizes = recall_weight, sizes
        squares, covered = overlaps**2, np.maximum(true_sizes @ truths, _TINY)
        self._precise = np.minimum(squares @ truths / sizes[:, :, None], sizes[:, :, None])
        self._recalled = squares @ (truths / true_sizes[:, :, None]) / covered[:, None, :]

    def climb(
        self, starts: Iterable[Floats], choose: Callable[[Floats], list[int]], bonuses: Floats | None = None
    ) -> tuple[list[int], Floats]:
        """The best choice that `choose` makes, and the gains around it. Each start climbs to a local best."""
        bonuses = np.zeros(self._sizes.shape[1]) if bonuses is None else bonuses
        best: tuple[float, list[int], Floats] = (-1.0, [], bonuses)
        tried = []
        for start in starts:
            gains = start
            for _ in range(_ROUNDS):
                if (chosen := choose(gains + bonuses)) in tried:
                    break
                tried.append(chosen)
                score, gains = self._around(chosen)
                if (score := score + bonuses[chosen].sum()) > best[0]:
                    best = score, chosen, gains
        return best[1:]

    def _around(self, chosen: list[int]) -> tuple[float, Floats]:
        """The expected score of a choice, and its derivative by each possible block."""
        covered = self._sizes[:, chosen].sum(axis=1, keepdims=True)
        precision = self._precise[:, chosen].sum(axis=1) / covered
        recall = np.minimum(self._recalled[:, chosen].sum(axis=1), 1)
        total = self._recall_weight * precision + recall + _TINY
        by_precision, by_recall = (recall / total) ** 2 / covered, self._recall_weight * (precision / total) ** 2
        gains = (self._precise @ by_precision[:, :, None] + self._recalled @ by_recall[:, :, None]).sum(axis=(0, 2))
        gains -= (by_precision * precision).sum(axis=1) @ self._sizes
        return float((precision * recall / total).sum()) / _TRUTHS, gains / _TRUTHS


def shortlist(candidates: Candidates, chances: Floats, most: int = SHORTLIST) -> tuple[Indices, Tree]:
    """The candidates that matter most, and how they nest."""
    listed = np.union1d([0], np.argsort(-chances * np.sqrt(candidates.shares), kind="stable")[:most])
    parents = candidates.tree.parents
    above = nearest_marked(parents, np.isin(np.arange(len(parents)), listed))[parents[listed[1:]]]
    return listed, Tree(np.concatenate([[-1], listed.searchsorted(above)]))


def _shared_content(candidates: Candidates, first: Floats, second: Floats) -> tuple[Floats, Floats, Floats]:
    """The pixels, nodes and characters that each box of `first` shares with each of `second`, and those of each."""
    edges, count = np.vstack([first, second]), len(first)
    overlaps, sizes = np.zeros((3, count, len(second))), np.zeros((3, len(edges)))
    overlaps[0], sizes[0] = shared_areas(first[:, None], second), areas(edges)
    for start in range(0, len(candidates.node_edges), _NODES_AT_ONCE):
        part = slice(start, start + _NODES_AT_ONCE)
        left, top, right, bottom = np.ascontiguousarray(candidates.node_edges[part].T)
        holds = (left >= edges[:, :1]) & (top >= edges[:, 1:2]) & (right <= edges[:, 2:3]) & (bottom <= edges[:, 3:])
        # Nodes that follow each other mostly lie in the same boxes, so each run of them is one column.
        runs = np.flatnonzero(np.concatenate([[True], (holds[:, 1:] != holds[:, :-1]).any(axis=0)]))
        inside = holds[:, runs].astype(np.float64)
        counts = np.stack([np.diff(runs, append=len(left)), np.add.reduceat(candidates.node_characters[part], runs)])
        overlaps[1:] += (inside[:count] * counts[:, None, :]) @ inside[count:].T
        sizes[1:] += counts @ inside.T
    sizes = np.maximum(sizes, _TINY)
    return overlaps, sizes[:, :count], sizes[:, count:]


def _draw_truths(tree: Tree, chances: Floats, shares: Floats) -> Floats:
    """Candidates × truths, 1 for a block. The same page always gets the same draws."""
    # Nested candidates exclude each other, so the chances on a path from the root may sum to 1 at most.
    below = (tree.sum_below(chances * shares) - chances * shares) / shares
    chances = chances / np.maximum(tree.sum_above(chances) + chances + np.minimum(below, 1), 1)
    stops = chances / np.maximum(1 - tree.sum_above(chances), _TINY)
    stopped = (_dice(len(chances)) < stops[:, None]).astype(np.float64)
    return stopped * (tree.sum_above(stopped) == 0)


@lru_cache(maxsize=8)
def _dice(count: int) -> Floats:
    evenly = np.tile((np.arange(_TRUTHS) + 0.5) / _TRUTHS, (count, 1))
    return np.random.default_rng(0).permuted(evenly, axis=1)
