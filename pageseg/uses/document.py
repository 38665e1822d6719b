"""A captured page's HTML as a tree to edit, joined to its layout."""

import bisect
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pageseg.dom.document import Document
from pageseg.dom.xpath import NodeFinder
from pageseg.errors import InputError
from pageseg.layout import Layout
from pageseg.segmenters.content_tree import REPLACED_TAGS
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
        self.is_shown = np.array([node.is_text or node.tag in REPLACED_TAGS for node in self.layout.nodes], np.bool_)
        """Texts, pictures and controls, as against the elements that only hold them."""
        self.shown_before = np.concatenate([[0], np.cumsum(self.is_shown)])

    def shown_in(self, index: int) -> int:
        return int(self.shown_before[self.ends[index]] - self.shown_before[index])

    def outermost(self, inside: NDArray[np.intp], spared: Sequence[int] = ()) -> list[int]:
        """Of a block's nodes, the outermost below the body that lie in it with most of what they hold.

        None of them is or holds one of `spared`. Both are in document order.
        """
        ends = self.ends[inside]
        is_mostly_inside = 2 * (inside.searchsorted(ends) - np.arange(len(inside))) > ends - inside
        found, skip_to = [], 0
        for index in inside[is_mostly_inside].tolist():
            end, node = self.ends[index], self.nodes[index]
            if index < skip_to or node is None or node.tag in ("html", "body"):
                continue
            if bisect.bisect_left(spared, index) == bisect.bisect_left(spared, end):
                found.append(index)
                # What a shadow root shows in a slot lies in another tree, and must be found by itself.
                skip_to = end if node.parser is self.tree else skip_to
        return found
