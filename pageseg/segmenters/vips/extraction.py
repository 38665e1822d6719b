"""Phase 1: dividing nodes into visual blocks by tag, colour, text and size."""

from pageseg.css_values import css_number, is_painted
from pageseg.layout import TEXT
from pageseg.segmenters.content_tree import ContentTree

Font = tuple[float, float]
"""Size and weight."""

_TABLE_TAGS = frozenset({"TABLE", "TBODY", "THEAD", "TFOOT", "TR", "TD", "TH"})
_UNIT_TAGS = frozenset({"UL", "OL", "DL", "P", "FORM", "LI", "NAV", "FIGURE", "BLOCKQUOTE"})
# A node under this share of the page is "small" in the size rules.
_SMALL = 0.1
# The least share of the page for each degree of coherence of a block that mixes content.
_COHERENCE_BY_SHARE = ((0.5, 3), (0.25, 4), (0.12, 5), (0.05, 6), (0.015, 7), (0.0, 8))


class Extractor:
    def __init__(self, tree: ContentTree) -> None:
        self.tree = tree
        nodes = tree.layout.nodes
        self.backgrounds = [""] * len(tree.tags)
        for index, node in enumerate(nodes):
            colour = node.style.get("background-color", "")
            self.backgrounds[index] = colour if is_painted(colour) else self.backgrounds[node.parent]
        self._ruled = {node.parent for node in nodes if node.tag == "HR"}
        self.fonts: list[Font | None] = [None] * len(tree.tags)
        """The font of each node's first text."""
        self._one_font = [True] * len(tree.tags)
        self._only_text = [tag == TEXT for tag in tree.tags]
        """The paper's text nodes and virtual text nodes."""
        for index in reversed(range(tree.root)):
            self._gather_text(index)

    def visual_blocks(self, root: int) -> list[tuple[int, int]]:
        """One round: the nodes below `root` that stay whole, each with its degree of coherence."""
        tree = self.tree
        while len(tree.children[root]) == 1:
            root = tree.children[root][0]
        pool = []
        waiting = [(child, root) for child in reversed(tree.children[root])]
        while waiting:
            index, parent = waiting.pop()
            if self._divides(index, parent):
                waiting.extend((child, index) for child in reversed(tree.children[index]))
            else:
                pool.append((index, self.coherence(index)))
        return pool

    def coherence(self, index: int) -> int:
        tree = self.tree
        if not tree.children[index]:
            return 10
        if self._holds_only_text(index):
            return 10 if self._one_font[index] else 9
        share = tree.share(index)
        by_size = next(coherence for least, coherence in _COHERENCE_BY_SHARE if share >= least)
        return by_size + (tree.tags[index] in _UNIT_TAGS)

    def _divides(self, index: int, parent: int) -> bool:
        tree = self.tree
        children, tag = tree.children[index], tree.tags[index]
        if not children:
            return False
        if tree.overflows(index):
            return True
        if self._holds_only_text(index) or self.backgrounds[index] != self.backgrounds[parent]:
            return False
        if tree.is_inline(index):
            return not all(tree.is_inline(child) for child in children)
        if tree.share(index) < _SMALL:
            return False
        if len(children) == 1 or index in self._ruled:
            return True
        if tag in _TABLE_TAGS:
            return any(self.backgrounds[child] != self.backgrounds[index] for child in children)
        return max(tree.share(child) for child in children) >= 5 * _SMALL

    def _holds_only_text(self, index: int) -> bool:
        return all(self._only_text[child] for child in self.tree.children[index])

    def _gather_text(self, index: int) -> None:
        tree = self.tree
        children = tree.children[index]
        if tree.tags[index] == TEXT:
            parent = tree.layout.nodes[index].parent
            self.fonts[index] = (
                css_number(tree.style(parent, "font-size")),
                css_number(tree.style(parent, "font-weight")),
            )
        elif children:
            fonts = [self.fonts[child] for child in children if self.fonts[child]]
            self.fonts[index] = fonts[0] if fonts else None
            self._one_font[index] = len(set(fonts)) <= 1 and all(self._one_font[child] for child in children)
            self._only_text[index] = tree.is_inline(index) and self._holds_only_text(index)
