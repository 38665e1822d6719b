"""The elements that may become blocks, as a tree of arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pageseg.layout import TEXT, Layout

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]

MOST_CANDIDATES = 2_000
_LEAST_AREA = 2_000
_LEAST_SIDE = 10


@dataclass(frozen=True)
class Tree:
    """Items in document order, where each one's descendants follow it up to `ends`."""

    parents: Indices

    @cached_property
    def ends(self) -> Indices:
        parents = self.parents.tolist()
        ends = list(range(1, len(parents) + 1))
        for index in reversed(range(len(parents))):
            parent = parents[index]
            if parent >= 0 and ends[index] > ends[parent]:
                ends[parent] = ends[index]
        return np.array(ends, dtype=np.int64)

    def sum_below(self, values: Floats, items: Indices | slice = slice(None)) -> Floats:
        """Over each item and its descendants."""
        running = np.concatenate([np.zeros((1, *values.shape[1:])), np.cumsum(values, axis=0)])
        return running[self.ends[items]] - running[:-1][items]

    def sum_above(self, values: Floats) -> Floats:
        """Over each item's ancestors."""
        changes = np.zeros((len(values) + 1, *values.shape[1:]))
        changes[1:] = values
        np.subtract.at(changes, self.ends, values)
        return np.cumsum(changes[:-1], axis=0)


@dataclass(frozen=True)
class Candidates:
    """Candidate 0 is the page. Nested elements with one box are one candidate."""

    layout: Layout
    node_tree: Tree
    """Over the page, at 0, and the layout's nodes, each one place later."""
    node_edges: Floats
    tags: list[str]
    owners: Indices
    """For each item of `node_tree`, the nearest candidate that it is or lies in."""
    is_own: NDArray[np.bool_]
    """For each item of `node_tree`, whether it is one of a candidate's own elements."""
    nodes: Indices
    """Each candidate's outermost item of `node_tree`."""
    tree: Tree

    def __len__(self) -> int:
        return len(self.nodes)

    @cached_property
    def edges(self) -> Floats:
        return self.node_edges[self.nodes]

    @cached_property
    def shares(self) -> Floats:
        """Each candidate's share of the page's nodes plus its share of the page's area."""
        sizes = self.node_tree.ends[self.nodes] - self.nodes
        return sizes / sizes[0] + areas(self.edges) / areas(self.edges[0])

    @cached_property
    def node_characters(self) -> Floats:
        return np.concatenate([[0.0], self.layout.characters])


def areas(edges: Floats) -> Floats:
    return (edges[..., 2] - edges[..., 0]) * (edges[..., 3] - edges[..., 1])


def shared_areas(first: Floats, second: Floats) -> Floats:
    """Of each box of `first` with each box of `second`."""
    width = np.minimum(first[:, None, 2], second[:, 2]) - np.maximum(first[:, None, 0], second[:, 0])
    height = np.minimum(first[:, None, 3], second[:, 3]) - np.maximum(first[:, None, 1], second[:, 1])
    return np.maximum(width, 0) * np.maximum(height, 0)


def find_candidates(layout: Layout) -> Candidates:
    """On a huge page, the largest elements only."""
    size = [layout.width, layout.height]
    edges = np.vstack([[0, 0, *size], np.clip(layout.edges, 0, size * 2)])
    parents = np.concatenate([[-1], layout.parents + 1])
    tags = ["HTML", *(node.tag for node in layout.nodes)]
    is_element = np.array([tag != TEXT for tag in tags])
    repeats_parent = is_element & (edges == edges[parents]).all(axis=1)
    repeats_parent[0] = False
    area = areas(edges)
    is_large = (area >= _LEAST_AREA) & ((edges[:, 2:] - edges[:, :2]).min(axis=1) >= _LEAST_SIDE)
    eligible = np.flatnonzero(is_element & is_large & ~repeats_parent)
    nodes = np.union1d([0], eligible[np.argsort(-area[eligible], kind="stable")[:MOST_CANDIDATES]])
    numbers = np.full(len(tags), -1)
    numbers[nodes] = np.arange(len(nodes))
    owners, is_own = numbers.tolist(), (numbers >= 0).tolist()
    for index, (parent, repeats) in enumerate(zip(parents.tolist(), repeats_parent.tolist(), strict=True)):
        if owners[index] < 0:
            owners[index], is_own[index] = owners[parent], repeats and is_own[parent]
    owner_array = np.array(owners)
    tree = Tree(np.concatenate([[-1], owner_array[parents[nodes[1:]]]]))
    return Candidates(layout, Tree(parents), edges, tags, owner_array, np.array(is_own), nodes, tree)
