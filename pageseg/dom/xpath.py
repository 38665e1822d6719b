"""The paths by which a layout names nodes, such as `/HTML/BODY[1]/MY-CARD[2]/#shadow-root/P[1]/text()[1]`."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from selectolax.lexbor import LexborNode

from pageseg.dom.document import Document, children_of, framed_html
from pageseg.dom.parser import is_splint

_SHADOW_ROOT = "#SHADOW-ROOT[1]"
_FRAMED_PAGE = "HTML[1]"
# Each level is parsed again for those around it.
_MAX_NESTING = 40

_Place = tuple[Document, LexborNode, int]
"""A node, with its document and the number of those around that."""


class NodeFinder:
    """Case does not matter, and a step with no position is the first. With `is_deep`, paths lead on into shadow roots
    and into the frames that the HTML holds."""

    def __init__(self, document: Document, *, is_deep: bool = True) -> None:
        self._most_nesting = _MAX_NESTING if is_deep else 0
        root = (document, document.tree.root, 0) if document.tree.root else None
        self._found: dict[str, _Place | None] = {"/HTML": root}
        self._steps: dict[int, dict[str, LexborNode]] = {}

    def find(self, xpath: str) -> LexborNode | None:
        parent, _slash, last = xpath.rpartition("/")
        if parent in self._found:
            place, steps = self._found[parent], [last]
        else:
            first, *steps = xpath.strip("/").split("/")
            place = self._found["/HTML"] if _spelled(first) == _FRAMED_PAGE else None
        for step in steps:
            place = place and self._follow(place, _spelled(step))
        self._found[xpath] = place
        return place[1] if place else None

    def _follow(self, place: _Place, step: str) -> _Place | None:
        document, node, nesting = place
        if node.mem_id not in self._steps:
            self._steps[node.mem_id] = _children_by_step(node)
        is_frame = step == _FRAMED_PAGE and node.tag in ("iframe", "frame")
        child = node if is_frame else self._steps[node.mem_id].get(step)
        if child is None or not (is_frame or step == _SHADOW_ROOT):
            return (document, child, nesting) if child else None
        if nesting >= self._most_nesting or (is_frame and not framed_html(node)):
            return None
        inner = document.inner(child)
        top = inner.tree.root if is_frame else inner.tree.body
        return (inner, top, nesting + 1) if top else None


def xpath_of(node: LexborNode) -> str:
    """The path of an element or text node, spelled as layouts spell it."""
    steps = []
    current: LexborNode | None = node
    while current is not None and not current.is_document_node:
        position, sibling = 1, current.prev
        while sibling is not None:
            position += sibling.tag_id == current.tag_id
            sibling = sibling.prev
        steps.append(_step_to(current, position))
        current = current.parent
    return "/".join(["", *reversed(steps)])


@dataclass(slots=True)
class PathTree:
    """The paths of many nodes, in time and space that grow with the page alone. Each node and ancestor has a number."""

    parents: list[int] = field(default_factory=list)
    """The root's is -1."""
    steps: list[str] = field(default_factory=list)

    def add_nodes(self, nodes: Iterable[LexborNode]) -> list[int]:
        """Their numbers."""
        numbers: dict[int, int] = {}
        positions: dict[int, int] = {}
        added = []
        for node in nodes:
            missing = []
            current: LexborNode | None = node
            while current is not None and not current.is_document_node and current.mem_id not in numbers:
                missing.append(current)
                current = current.parent
            number = -1 if current is None else numbers.get(current.mem_id, -1)
            for each in reversed(missing):
                if each.mem_id not in positions and each.parent is not None:
                    counts: Counter[int] = Counter()
                    for sibling in children_of(each.parent):
                        counts[sibling.tag_id] += 1
                        positions[sibling.mem_id] = counts[sibling.tag_id]
                number = numbers[each.mem_id] = self._add(number, _step_to(each, positions.get(each.mem_id, 1)))
            added.append(number)
        return added

    def add_xpaths(self, xpaths: Iterable[str]) -> list[int]:
        """Their numbers."""
        numbers: dict[tuple[int, str], int] = {}
        added = []
        for xpath in xpaths:
            number = -1
            for step in xpath.strip("/").split("/"):
                if (number, step) not in numbers:
                    numbers[number, step] = self._add(number, step)
                number = numbers[number, step]
            added.append(number)
        return added

    def xpath(self, number: int) -> str:
        steps = []
        while number >= 0:
            steps.append(self.steps[number])
            number = self.parents[number]
        return "/".join(["", *reversed(steps)])

    def _add(self, parent: int, step: str) -> int:
        self.parents.append(parent)
        self.steps.append(step)
        return len(self.steps) - 1


def _step_to(node: LexborNode, position: int) -> str:
    if node.tag in ("html", "template"):
        return "HTML" if node.tag == "html" else "#shadow-root"
    return f"{'text()' if node.is_text_node else (node.tag or '').upper()}[{position}]"


def _spelled(step: str) -> str:
    return step.upper() if step.endswith("]") else f"{step.upper()}[1]"


def _children_by_step(parent: LexborNode) -> dict[str, LexborNode]:
    """Those that it had in the page: a splint stands for what it holds."""
    counts: Counter[str] = Counter()
    children, waiting = {}, children_of(parent)[::-1]
    while waiting:
        if is_splint(child := waiting.pop()):
            waiting += children_of(child)[::-1]
            continue
        name = "TEXT()" if child.is_text_node else (child.tag or "").upper()
        if name == "TEMPLATE" and ("shadowrootmode" in child.attrs or "shadowmode" in child.attrs):
            name = "#SHADOW-ROOT"
        counts[name] += 1
        children[f"{name}[{counts[name]}]"] = child
    return children
