"""Where the texts of an outline stand in their page and on its screenshot. It outlives the tree, and pickles."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pageseg.boxes import enclosing
from pageseg.dom.elements import BLOCKS
from pageseg.dom.xpath import PathTree
from pageseg.geometry import Rect
from pageseg.layout import Layout
from pageseg.mining.outline import Outline
from pageseg.mining.outline.boxes import Box, areas_around, node_boxes
from pageseg.mining.outline.readers import TextNodes
from pageseg.mining.places import Locator

_WHOLE_BLOCKS = BLOCKS - {"thead", "tbody", "tfoot"}
_ROOTS = ("HTML", "#shadow-root")
"""The element around one of these does not have its text."""


class Places:
    """Its methods take the numbers that are in `Chunk.nodes`."""

    def __init__(self, paths: PathTree, numbers: Sequence[int], texts: list[str], boxes: Sequence[Box | None]) -> None:
        self.texts = texts
        self._paths, self._numbers, self._boxes = paths, numbers, boxes
        self._children = Counter(paths.parents)

    def xpaths(self, nodes: Iterable[int]) -> list[str]:
        """An element stands for its texts where it has no other, so a paragraph or a table has one path."""
        parents, steps = self._paths.parents, self._paths.steps
        # For each node that is covered, the place of its first text.
        covered = {self._numbers[node]: place for place, node in enumerate(nodes)}
        waiting = list(covered)
        children: dict[int, list[int]] = {}
        while waiting:
            number = waiting.pop()
            parent = parents[number]
            if parent < 0 or steps[parent] in _ROOTS:
                continue
            (found := children.setdefault(parent, [])).append(number)
            is_wrapper = self._children[parent] == 1 and steps[number].partition("[")[0].lower() in _WHOLE_BLOCKS
            if len(found) == self._children[parent] and not is_wrapper and parent not in covered:
                covered[parent] = min(map(covered.pop, found))
                waiting.append(parent)
        return [self._paths.xpath(number) for number in sorted(covered, key=covered.__getitem__)]

    def box(self, nodes: Iterable[int]) -> Rect | None:
        """None where there is no layout, or where none of them shows."""
        if (edges := self._edges(nodes)) is None:
            return None
        left, top, right, bottom = edges
        return Rect(left, top, right - left, bottom - top)

    def areas(self, outline: Outline, kept: Iterable[int]) -> list[Box]:
        """As `areas_around`, of the outline's chunks that show."""
        shown = {index: edges for index, chunk in enumerate(outline.chunks) if (edges := self._edges(chunk.nodes))}
        ranks = {index: rank for rank, index in enumerate(shown)}
        return areas_around(list(shown.values()), [ranks[index] for index in kept if index in shown])

    def _edges(self, nodes: Iterable[int]) -> Box | None:
        boxes = [box for node in nodes if (box := self._boxes[node])] if self._boxes else []
        return enclosing(boxes) if boxes else None


def places_in_tree(nodes: TextNodes, layout: Layout | None) -> Places:
    paths = PathTree()
    numbers, texts = paths.add_nodes(node for node, _ in nodes), [text for _, text in nodes]
    if layout is None:
        return Places(paths, numbers, texts, ())
    boxes, found = node_boxes(layout), nodes_in_layout(layout, list(map(paths.xpath, numbers)), texts)
    return Places(paths, numbers, texts, [None if index is None else boxes[index] for index in found])


def nodes_in_layout(layout: Layout, xpaths: Sequence[str], texts: Sequence[str]) -> list[int | None]:
    """For each text of the HTML, its node. None where it does not show."""
    found = list(map(Locator(layout).index, xpaths, texts))
    # A text that a style sheet hides must not take the box of its twin that shows.
    claims = Counter(found)
    return [
        index if index is not None and (claims[index] == 1 or layout.nodes[index].xpath == xpath) else None
        for index, xpath in zip(found, xpaths, strict=True)
    ]


def places_in_layout(layout: Layout) -> Places:
    """For the layout's own outline."""
    paths = PathTree()
    with_text = iter(paths.add_xpaths(node.xpath for node in layout.nodes if node.text.strip()))
    numbers = [next(with_text) if node.text.strip() else -1 for node in layout.nodes]
    return Places(paths, numbers, [node.text for node in layout.nodes], node_boxes(layout))
