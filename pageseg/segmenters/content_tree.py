"""The part of a layout that shows something, as the classic segmenters walk it."""

from collections import defaultdict

import numpy as np

from pageseg.boxes import area, enclosing
from pageseg.layout import TEXT, Layout, is_inline_tag

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

REPLACED_TAGS = frozenset(
    {"IMG", "SVG", "CANVAS", "VIDEO", "AUDIO", "EMBED", "OBJECT", "IFRAME", "FRAME"}
    | {"INPUT", "SELECT", "TEXTAREA", "BUTTON"}
)
# Anything thinner is a spacer or a tracking pixel.
_LEAST_SIDE = 3


class ContentTree:
    """Keeps the layout's indices, and adds a root for the page at index `root`."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.root = len(layout.nodes)
        self.page_area = layout.width * layout.height
        self.tags = [node.tag for node in layout.nodes] + ["HTML"]
        lefts, tops, rights, bottoms = np.clip(layout.edges, 0, [layout.width, layout.height] * 2).T.tolist()
        self.boxes: list[Box] = [*zip(lefts, tops, rights, bottoms, strict=True), (0, 0, layout.width, layout.height)]
        # Tuples, because a list for each node of a huge page keeps the garbage collector busy.
        self.children: list[tuple[int, ...]] = [()] * len(self.tags)
        """Those that show text or an object, or hold a node that does."""
        self.characters = [node.characters for node in layout.nodes] + [0]
        self.link_characters = [0] * len(self.tags)
        self._gather()

    def is_inline(self, index: int) -> bool:
        display, tag = self.style(index, "display"), self.tags[index]
        return display == "inline" if display else is_inline_tag(tag) and tag not in REPLACED_TAGS

    def style(self, index: int, name: str) -> str:
        return self.layout.nodes[index].style.get(name, "") if 0 <= index < self.root else ""

    def share(self, index: int) -> float:
        """Of the page's area."""
        return area(self.boxes[index]) / self.page_area

    def overflows(self, index: int) -> bool:
        """True where the node's box says little of where its content is, as around floats."""
        box = self.boxes[index]
        return area(enclosing([box, *(self.boxes[child] for child in self.children[index])])) > 1.5 * area(box)

    def _gather(self) -> None:
        found: defaultdict[int, list[int]] = defaultdict(list)
        for index in reversed(range(self.root)):
            tag, children = self.tags[index], found.pop(index, [])
            left, top, right, bottom = self.boxes[index]
            if tag in REPLACED_TAGS:
                children.clear()
            is_content = (
                tag == TEXT or tag in REPLACED_TAGS or self.style(index, "background-image") not in ("", "none")
            )
            if not children and not (is_content and min(right - left, bottom - top) >= _LEAST_SIDE):
                continue
            self.children[index] = tuple(reversed(children))
            if tag == "A":
                self.link_characters[index] = self.characters[index]
            # A parent of -1 is the root, which is last.
            parent = self.layout.nodes[index].parent
            found[parent].append(index)
            self.characters[parent] += self.characters[index]
            self.link_characters[parent] += self.link_characters[index]
        self.children[self.root] = tuple(reversed(found[-1]))
