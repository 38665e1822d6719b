"""Which nodes leave a page with its hidden blocks, and which only lie in or beside them."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from pageseg.content import holders, nodes_inside_each
from pageseg.default_labels import default_label
from pageseg.geometry import Block, edges_of
from pageseg.nesting import TOLERANCE, TOP, from_the_top, parents
from pageseg.uses.document import PageDocument

_CONTENT = ("article", "item")
# Content in one of these is the page's, and not theirs. A sidebar, a section or an advert takes its items with it.
_FRAMES = ("header", "nav", "footer", "form")


def hidden_nodes(document: PageDocument, blocks: Sequence[Block], labels: Collection[str]) -> dict[Block, list[int]]:
    """For each block that has one of the labels, the outermost nodes to take out, if there are any."""
    hidden, content = [block for block in blocks if block.label in labels], _Content(document, blocks, labels)
    held = zip(hidden, nodes_inside_each(document.layout, hidden, blocks), strict=True)
    found = {block: document.outermost(inside, content.spared(block, inside)) for block, inside in held if inside.size}
    return {block: nodes for block, nodes in found.items() if nodes}


class _Content:
    """The articles and items that are to stay."""

    def __init__(self, document: PageDocument, blocks: Sequence[Block], hidden: Collection[str]) -> None:
        self._document, self._edges = document, edges_of(blocks)
        layout, parent_of = document.layout, parents(blocks)
        stays = [default_label(block.label) in _CONTENT and block.label not in hidden for block in blocks]
        # The last entry answers for `TOP`.
        nearest = np.full(len(blocks) + 1, TOP)
        for number in from_the_top(parent_of):
            if blocks[number].label not in hidden:
                nearest[number] = number if stays[number] else nearest[parent_of[number]]
        self._owners = nearest[holders(layout, blocks)]
        """For each node, the nearest such block around it, or `TOP` where a hidden one is nearer."""
        self._is_held = holders(layout, [block for block, kept in zip(blocks, stays, strict=True) if kept]) != TOP
        self._texts_before = np.concatenate([[0], np.cumsum(layout.anchors.is_text)])

    def spared(self, block: Block, inside: NDArray[np.intp]) -> list[int]:
        """The nodes that must not go with a hidden block, of those that it holds and those below them."""
        near = np.arange(inside[0], self._document.ends[inside].max())
        is_inside, is_own = np.isin(near, inside), self._in_own_element(block, inside, near)
        margins = (self._edges[self._owners[near]] - edges_of([block])) * (1, 1, -1, -1)
        is_within, is_around = (margins >= -TOLERANCE).all(axis=1), (margins <= TOLERANCE).all(axis=1)
        goes_along = np.where(is_within, default_label(block.label) not in _FRAMES, is_around & is_own)
        is_spared = (self._owners[near] != TOP) & (is_inside | self._document.is_shown[near]) & ~goes_along
        if is_own.any():
            # The block is one element, so the rest lies under it or floats beside it.
            is_spared |= self._is_held[near] & is_inside & ~is_own
        return near[is_spared].tolist()

    def _in_own_element(self, block: Block, inside: NDArray[np.intp], near: NDArray[np.intp]) -> NDArray[np.bool_]:
        """A picture with the block's box may be a mere backdrop, so the element must hold text or hover."""
        layout, is_own = self._document.layout, np.zeros(len(near), dtype=np.bool_)
        for index in inside[(np.abs(layout.edges[inside] - edges_of([block])) <= TOLERANCE).all(axis=1)].tolist():
            end = self._document.ends[index]
            has_text = self._texts_before[end] > self._texts_before[index + 1]
            if has_text or layout.nodes[index].style.get("position") == "fixed":
                is_own[index - near[0] : end - near[0]] = True
        return is_own
