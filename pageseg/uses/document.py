"""A captured page's HTML as a tree to edit, joined to its layout."""

from collections.abc import Sequence

import numpy as np

from pageseg.content import nodes_inside
from pageseg.dom.document import Document
from pageseg.dom.xpath import NodeFinder
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _


class PageDocument(Document):
    def __init__(self, snapshot: Snapshot, *, is_deep: bool = True) -> None:
        if snapshot.html is None or snapshot.layout is None:
            raise InputError(
                _("The capture lacks its HTML or its layout. Capture the page from its address or a file.")
            )
        super().__init__(snapshot.html)
        if self.tree.body is None or self.tree.css_first("frameset"):
            raise InputError(_("The page is a frameset, and has no content of its own. Give the page of one frame."))
        self.layout: Layout = snapshot.layout
        self.ends = self.layout.anchors.ends
        finder = NodeFinder(self, is_deep=is_deep)
        self.nodes = [finder.find(node.xpath) for node in self.layout.nodes]
        """For each node of the layout, the tree's node. Without `is_deep`, None in frames and shadow roots."""

    def outermost(self, block: Block, others: Sequence[Block] = ()) -> list[int]:
        """The layout's outermost nodes below the body that lie in the block with most of what they hold."""
        inside = np.zeros(len(self.nodes))
        inside[nodes_inside(self.layout, block, others)] = 1
        running = np.concatenate([[0], np.cumsum(inside)])
        found, skip_to = [], 0
        for index in np.flatnonzero(inside).tolist():
            end, node = self.ends[index], self.nodes[index]
            is_mostly_inside = 2 * (running[end] - running[index]) > end - index
            if index >= skip_to and is_mostly_inside and node is not None and node.tag not in ("html", "body"):
                found.append(index)
                # What a shadow root shows in a slot lies in another tree, and must be found by itself.
                skip_to = end if node.parser is self.tree else skip_to
        return found
