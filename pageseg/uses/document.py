"""A captured page's HTML as a tree to edit, joined to its layout."""

import re
import secrets
from collections import Counter
from collections.abc import Sequence

import numpy as np
from selectolax.lexbor import LexborNode

from pageseg.content import nodes_inside
from pageseg.dom.parser import SPLINT, is_splint, parse_html
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _

_DOCTYPE = re.compile(r"\s*+(?:<(?:\?|!--)[^>]*+>\s*+)*+(<!doctype[^>]*>)", re.IGNORECASE)


class Document:
    def __init__(self, html: str) -> None:
        self.tree = parse_html(html, keep_splints=True)
        # The parser forgets which doctype it read, and that decides how a browser lays the page out.
        self.doctype = match[1] if (match := _DOCTYPE.match(html)) else ""
        self._mark = secrets.token_hex(16)
        self._markups: list[str] = []

    def replace_with_markup(self, element: LexborNode, markup: str) -> None:
        """For what the tree cannot take in, such as a template with its content."""
        element.replace_with(self._placeholder(markup))

    def html(self) -> str:
        """Call it once, when the edits are done."""
        for element in self.tree.css("pre, textarea, listing"):
            # A parser drops one line break at the start of these.
            if (first := element.first_child) and (first.text_content or "").startswith("\n"):
                first.insert_before("\n")
        for form in self.tree.css(f"[{SPLINT}] form form"):
            # A parser skips a form until it has seen the end of the last one.
            form.insert_before(self._placeholder("</form>"))
        html = (self.tree.root and self.tree.root.html) or ""
        return self.doctype + re.sub(rf"{self._mark}:(\d+);", lambda match: self._markups[int(match[1])], html)

    def _placeholder(self, markup: str) -> str:
        self._markups.append(markup)
        return f"{self._mark}:{len(self._markups) - 1};"


class PageDocument(Document):
    def __init__(self, snapshot: Snapshot) -> None:
        if snapshot.html is None or snapshot.layout is None:
            raise InputError(
                _("The capture lacks its HTML or its layout. Capture the page from its address or a file.")
            )
        super().__init__(snapshot.html)
        if self.tree.body is None or self.tree.css_first("frameset"):
            raise InputError(_("The page is a frameset, and has no content of its own. Give the page of one frame."))
        self.layout: Layout = snapshot.layout
        self.ends = self.layout.anchors.ends
        self.nodes = self._resolve()
        """For each node of the layout, the tree's node. None in frames and shadow roots."""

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
                skip_to = end
        return found

    def _resolve(self) -> list[LexborNode | None]:
        steps: dict[int, dict[str, LexborNode]] = {}
        resolved: list[LexborNode | None] = []
        for item in self.layout.nodes:
            if item.parent >= 0:
                node, path = resolved[item.parent], item.xpath[len(self.layout.nodes[item.parent].xpath) :]
            else:
                node, path = self.tree.root, re.sub(r"^/HTML(\[1\])?", "", item.xpath)
            for step in path.split("/")[1:]:
                if node is None:
                    break
                if node.mem_id not in steps:
                    steps[node.mem_id] = _children_by_step(node)
                node = steps[node.mem_id].get(step)
            resolved.append(node)
        return resolved


def force_style(element: LexborNode | None, style: dict[str, str]) -> None:
    """Over the element's own style, and the page's rules."""
    if element is not None:
        rules = "".join(f";{name}:{value}!important" for name, value in style.items())
        element.attrs["style"] = (element.attributes.get("style") or "") + rules


def children_of(node: LexborNode) -> list[LexborNode]:
    """Elements, texts and comments."""
    children, child = [], node.first_child
    while child is not None:
        children.append(child)
        child = child.next
    return children


def captured_children(node: LexborNode) -> list[LexborNode]:
    """Those that it had in the page, and that a layout's paths count: a splint stands for what it holds."""
    children, waiting = [], children_of(node)[::-1]
    while waiting:
        if is_splint(child := waiting.pop()):
            waiting += children_of(child)[::-1]
        else:
            children.append(child)
    return children


def _children_by_step(parent: LexborNode) -> dict[str, LexborNode]:
    counts: Counter[str] = Counter()
    children = {}
    for child in captured_children(parent):
        name = "text()" if child.is_text_node else (child.tag or "").upper()
        counts[name] += 1
        children[f"{name}[{counts[name]}]"] = child
    return children
