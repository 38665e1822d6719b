"""The paths by which a layout names nodes, such as `/HTML/BODY[1]/MY-CARD[2]/#shadow-root/P[1]/text()[1]`."""

from collections import Counter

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
        if current.tag in ("html", "template"):
            steps.append("HTML" if current.tag == "html" else "#shadow-root")
        else:
            steps.append(f"{'text()' if current.is_text_node else (current.tag or '').upper()}[{position}]")
        current = current.parent
    return "/".join(["", *reversed(steps)])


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
