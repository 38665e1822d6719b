"""Carrying blocks from one capture of a page to another, through the elements that they hold."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pageseg.content import nodes_inside
from pageseg.geometry import Block, edges_of
from pageseg.layout import Layout
from pageseg.matching.structure import UNPAIRED, Pairing, pair_nodes
from pageseg.nesting import parents
from pageseg.rules import Rules, check

Edges = NDArray[np.float64]

_SLACK = 1
_PLAIN_TAGS = ("DIV", "SPAN")
_LEAST_PAIRED_AREA = 0.5
_LEAST_SAME_CONTENT = 0.9


def carry_over(blocks: Sequence[Block], source: Layout, target: Layout) -> tuple[Block, ...] | None:
    """The same blocks on the target, nested alike. None where its structure differs, or a block has no place on it."""
    if any(block.polygons for block in blocks) or not _fit(blocks, source):
        return None
    pairing = pair_nodes(source, target)
    if not pairing.is_same_structure:
        return None
    carrier = _Carrier(pairing)
    # The room that a person left around the elements is kept, unless the blocks then run into each other.
    for keep_margins in (True, False):
        carried = [found for block in blocks if (found := carrier.carry(block, keep_margins))]
        if len(carried) == len(blocks) and _fit(carried, target) and parents(carried) == parents(blocks):
            return tuple(carried)
    return None


def _fit(blocks: Sequence[Block], layout: Layout) -> bool:
    return not check(blocks, Rules(layout.width, layout.height, 0, most_blocks=len(blocks), nested=True)).errors


class _Carrier:
    def __init__(self, pairing: Pairing) -> None:
        self.source, self.target, self.partners = pairing.source, pairing.target, pairing.partners
        self.is_paired = self.partners != UNPAIRED
        self.sizes = self.source.edges[:, 2:] - self.source.edges[:, :2]
        self.areas = self.sizes.prod(axis=1)
        is_leaf = np.array([not children for children in self.source.children])
        self.leaves = np.flatnonzero(is_leaf & self.is_paired)

    def carry(self, block: Block, keep_margins: bool) -> Block | None:
        own, inside = edges_of([block])[0], nodes_inside(self.source, block)
        edges = self._as_element(own, inside)
        if edges is None:
            edges = self._around_content(block, own, inside, keep_margins)
        if edges is None:
            edges = self._within_element(own, inside)
        return None if edges is None else self._on_target(edges, block.label)

    def _as_element(self, own: Edges, inside: NDArray[np.intp]) -> Edges | None:
        same = inside[self.is_paired[inside] & (np.abs(self.source.edges[inside] - own) <= _SLACK).all(axis=1)]
        if not same.size:
            return None

        def rank(index: int) -> tuple[bool, float, bool]:
            # Of equal boxes, the one whose name the editor showed.
            node = self.source.nodes[index]
            return node.is_text, np.abs(self.source.edges[index] - own).sum(), node.tag in _PLAIN_TAGS

        return self.target.edges[self.partners[min(same.tolist(), key=rank)]]

    def _around_content(self, block: Block, own: Edges, inside: NDArray[np.intp], keep_margins: bool) -> Edges | None:
        outermost = inside[~np.isin(self.source.parents[inside], inside)]
        held = outermost[self.is_paired[outermost]]
        if not held.size or self.areas[held].sum() < _LEAST_PAIRED_AREA * self.areas[outermost].sum():
            return None
        edges = _bounding(self.target.edges[self.partners[held]])
        if keep_margins:
            margins = own - _bounding(self.source.edges[held])
            edges = edges + margins
            # A side drawn along the edge of what encloses the block stays on that edge.
            for host in self._hosts(own):
                along = (np.abs(self.source.edges[host] - own) <= _SLACK) & (np.abs(margins) > _SLACK)
                edges = np.where(along, self.target.edges[self.partners[host]], edges)
        return edges if self._holds_the_same(inside, self._on_target(edges, block.label)) else None

    def _within_element(self, own: Edges, inside: NDArray[np.intp]) -> Edges | None:
        """For a part of a picture, say. It has a place only in an element that kept its size."""
        hosts = self._hosts(own)
        if not hosts.size:
            return None
        shift = self.target.edges[self.partners[hosts[-1]]] - self.source.edges[hosts[-1]]
        kept_size = (np.abs(shift[2:] - shift[:2]) <= _SLACK).all()
        edges = own + np.tile(shift[:2], 2)
        return edges if kept_size and self._holds_the_same(inside, self._on_target(edges, None)) else None

    def _hosts(self, own: Edges) -> NDArray[np.intp]:
        """The paired nodes that enclose a box, from the largest to the smallest."""
        edges = self.source.edges
        encloses = (edges[:, :2] <= own[:2] + _SLACK).all(axis=1) & (edges[:, 2:] >= own[2:] - _SLACK).all(axis=1)
        hosts = np.flatnonzero(encloses & self.is_paired)
        return hosts[np.argsort(-self.areas[hosts], kind="stable")]

    def _holds_the_same(self, inside: NDArray[np.intp], carried: Block) -> bool:
        """Elements that lay side by side may have wrapped, and the box around them then takes in others."""
        before = np.isin(self.leaves, inside)
        after = np.isin(self.partners[self.leaves], nodes_inside(self.target, carried))
        areas = self.areas[self.leaves]
        return bool(areas[before & after].sum() >= _LEAST_SAME_CONTENT * areas[before | after].sum())

    def _on_target(self, edges: Edges, label: str | None) -> Block:
        left, top, right, bottom = np.clip(edges, 0, [self.target.width, self.target.height] * 2).tolist()
        return Block.from_edges(left, top, right, bottom, label)


def _bounding(edges: Edges) -> Edges:
    return np.concatenate([edges[:, :2].min(axis=0), edges[:, 2:].max(axis=0)])
