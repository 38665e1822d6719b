"""The elements that may become blocks, as a tree of arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pageseg.boxes import areas
from pageseg.geometry import Block
from pageseg.layout import TEXT, Layout, Node
from pageseg.learners.arrays import Floats, Indices
from pageseg.segmenters.learned.arrays import Tree
from pageseg.segmenters.learned.screen_tree import nearest_marked, preorder, visible_parents

MOST_CANDIDATES = 2_000
_LEAST_AREA = 2_000
_LEAST_SIDE = 10
_SENTENCE = 60
_FEW_LINKS = 0.15


@dataclass(frozen=True)
class Candidates:
    """Candidate 0 is the page. Nested elements with one box are one candidate."""

    layout: Layout
    items: list[Node]
    """The page, and then the layout's nodes in the order of `node_tree`."""
    order: Indices
    """For each item, its index among the layout's nodes, plus 1."""
    node_tree: Tree
    """The items as they nest on the screen."""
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

    def block(self, index: int, label: str | None) -> Block:
        left, top, right, bottom = self.edges[index].tolist()
        return Block.from_edges(left, top, right, bottom, label)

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
        return np.array([item.characters for item in self.items], dtype=float)

    @cached_property
    def in_link(self) -> NDArray[np.bool_]:
        return self.node_tree.sum_above(np.array([tag == "A" for tag in self.tags], dtype=float)) > 0

    @cached_property
    def is_unlinked_text(self) -> NDArray[np.bool_]:
        """For each candidate, whether it holds a sentence or more, and hardly any of that in links."""
        characters = self.node_tree.sum_below(self.node_characters, self.nodes)
        linked = self.node_tree.sum_below(self.node_characters * self.in_link, self.nodes)
        return (characters >= _SENTENCE) & (linked < _FEW_LINKS * characters)


def find_candidates(layout: Layout, *, stays_home: bool = True) -> Candidates:
    """On a huge page, the largest elements only. Models in the first format learned without `stays_home`."""
    size = [layout.width, layout.height]
    items = [Node(0, 0, layout.width, layout.height, "HTML", "", -1), *layout.nodes]
    edges = np.vstack([[0, 0, *size], np.clip(layout.edges, 0, size * 2)])
    is_element = np.array([item.tag != TEXT for item in items])
    parents = np.concatenate([[-1], layout.parents + 1])
    large = _large(edges, is_element & ~_repeats_parent(edges, parents))
    parents = visible_parents(edges, parents, large, stays_home=stays_home)
    order = preorder(parents)
    parents = np.concatenate([[-1], np.argsort(order)[parents[order[1:]]]])
    items, edges, is_element = [items[index] for index in order.tolist()], edges[order], is_element[order]
    repeats = is_element & _repeats_parent(edges, parents)
    nodes = _large(edges, is_element & ~repeats)
    numbers = np.full(len(items), -1)
    numbers[nodes] = np.arange(len(nodes))
    owners = numbers[nearest_marked(parents, numbers >= 0)]
    is_own = numbers[nearest_marked(parents, ~repeats)] >= 0
    tree = Tree(np.concatenate([[-1], owners[parents[nodes[1:]]]]))
    tags = [item.tag for item in items]
    return Candidates(layout, items, order, Tree(parents), edges, tags, owners, is_own, nodes, tree)


def _repeats_parent(edges: Floats, parents: Indices) -> NDArray[np.bool_]:
    return (edges == edges[parents]).all(axis=1) & (parents >= 0)


def _large(edges: Floats, is_allowed: NDArray[np.bool_]) -> Indices:
    area = areas(edges)
    is_large = (area >= _LEAST_AREA) & ((edges[:, 2:] - edges[:, :2]).min(axis=1) >= _LEAST_SIDE)
    eligible = np.flatnonzero(is_allowed & is_large)
    return np.union1d([0], eligible[np.argsort(-area[eligible], kind="stable")[:MOST_CANDIDATES]])
