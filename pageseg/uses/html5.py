"""Migrating a page to HTML5's structural elements, with its rendering unchanged.

A block's div takes the new tag, and the style sheets are rewritten to match. A block with no div of its own gets a new
element that has no box, unless that would change what a selector matches.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from selectolax.lexbor import LexborNode

from pageseg.content import nodes_inside_each
from pageseg.default_labels import default_label
from pageseg.dom.document import children_of
from pageseg.formats.standalone_page import embed_resources
from pageseg.geometry import Block
from pageseg.nesting import TOP, parents
from pageseg.snapshot import Snapshot
from pageseg.uses.document import PageDocument
from pageseg.uses.selectors import MARK, NEW_TAGS, Selectors, matches

Outcome = Literal["renamed", "wrapped", "present", "left"]

DOCTYPE = "<!DOCTYPE html>"
_TAGS = {tag: tag for tag in NEW_TAGS} | {"ad": "aside", "comments": "section", "item": "article"}
_NOT_INSIDE = {
    "header": {"header", "footer"},
    "footer": {"header", "footer"},
    "nav": {"nav"},
    "main": set(NEW_TAGS),
}
# A parser moves an element that it does not expect out of these, or ends them early.
_TAKE_NO_WRAPPER = frozenset(
    {"table", "tbody", "thead", "tfoot", "tr", "ul", "ol", "dl", "select", "picture", "details"}
)
_BAR_DESCENDANTS = frozenset({"p", "svg", "math", "button", "object"})
_PASSAGES = frozenset({"p", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "blockquote", "ul", "ol", "dl"})
_WRAP_INSIDE = frozenset({"td", "th", "li", "dd"})
_ALIGNMENTS = {"left": "-webkit-left", "right": "-webkit-right", "center": "-webkit-center", "justify": "justify"}
_STANDARDS_MODE = re.compile(r"<!doctype html\s*>|.*DTD (HTML 4\.01?|XHTML 1\.0 Strict|XHTML 1\.1)//", re.IGNORECASE)
# Selectors × nodes × wrappers. Past this, checking would take too long, and the smaller blocks get no wrapper.
_MOST_CHECKS = 2e9


@dataclass(frozen=True, slots=True)
class Step:
    block: Block
    tag: str
    outcome: Outcome

    def to_json(self) -> dict[str, Any]:
        return {**self.block.to_json(), "element": self.tag, "outcome": self.outcome}


@dataclass(frozen=True, slots=True)
class Migration:
    html: str
    """One file that holds its archived resources, and asks for no others."""
    steps: tuple[Step, ...]
    has_new_doctype: bool
    """False where the page may rely on the layout rules that its old doctype, or the lack of one, brings."""


def migrate(
    snapshot: Snapshot, blocks: Sequence[Block], renders_alike: Callable[[str, str], bool] | None = None
) -> Migration:
    """Blocks may nest. `renders_alike` compares two pages, so that a legacy doctype can go where it is idle."""
    # The sheets of frames and shadow roots are not rewritten, so their elements keep their tags.
    document, selectors = PageDocument(snapshot, is_deep=False), Selectors()
    embed_resources(document, snapshot, selectors.rewrite)
    planner = _Planner(document)
    ordered = sorted((block for block in blocks if default_label(block.label) in _TAGS), key=lambda block: -block.area)
    are_inner = [parent != TOP for parent in parents(ordered)]
    plans = list(filter(None, map(planner.plan, ordered, nodes_inside_each(document.layout, ordered), are_inner)))
    _wrap(document, [plan for plan in plans if plan.outcome == "wrapped"], selectors)
    _rename(document, [plan for plan in plans if plan.outcome in ("renamed", "wrapped")])
    steps = tuple(Step(plan.block, plan.tag, plan.outcome) for plan in sorted(plans, key=lambda plan: plan.block.y))
    html = document.html()
    modern = DOCTYPE + html.removeprefix(document.doctype)
    is_safe = bool(_STANDARDS_MODE.match(document.doctype) or (renders_alike and renders_alike(html, modern)))
    return Migration(modern if is_safe else html, steps, is_safe)


@dataclass(slots=True)
class _Plan:
    block: Block
    tag: str
    outcome: Outcome
    nodes: list[LexborNode]
    """The element to rename, or the siblings to wrap."""


class _Planner:
    """Takes the blocks from the largest to the smallest."""

    def __init__(self, document: PageDocument) -> None:
        self._document = document
        self._shown_before, self._shown = document.shown_before, document.shown_in
        self._renamed: dict[int, str] = {}
        self._wrapped: dict[int, set[str]] = {}
        """The tags of the new elements around a node."""
        self._stretches: dict[tuple[int, int], str] = {}
        """The tag that a stretch of what the page shows has got, by its start and its length."""
        self._has_main = document.tree.css_first("main") is not None

    def plan(self, block: Block, inside: NDArray[np.intp], is_inner: bool) -> _Plan | None:
        """None for a passage of a larger block, which needs no element of its own."""
        label = default_label(block.label) or ""
        tag = _TAGS[label]
        found = [index for index in self._document.outermost(inside) if self._shown(index)]
        if not found:
            return _Plan(block, tag, "left", [])
        stretch = int(self._shown_before[found[0]]), sum(map(self._shown, found))
        holders = [node for index in self._holders(found) if (node := self._document.nodes[index]) is not None]
        tags = (*map(self._tag_of, holders), self._stretches.get(stretch, ""))
        if present := next((each for each in tags if each in NEW_TAGS), None):
            return _Plan(block, present, "present", [])
        division = next((node for node in holders if node.tag == "div"), None)
        nodes = [division] if division else self._to_wrap(holders, found)
        above = self._tags_above(nodes) if nodes else set()
        if label in ("article", "section") and holders and holders[0].tag in _PASSAGES and is_inner:
            return None
        if label == "article" and not self._has_main and above.isdisjoint(NEW_TAGS):
            tag = "main"
        if not nodes or above & _NOT_INSIDE.get(tag, set()) or (not division and above & _BAR_DESCENDANTS):
            return _Plan(block, tag, "left", [])
        if _holds_barred(nodes, tag):
            return _Plan(block, tag, "left", [])
        self._has_main |= tag == "main"
        self._stretches[stretch] = tag
        if division:
            self._renamed[division.mem_id] = tag
        for node in () if division else nodes:
            self._wrapped.setdefault(node.mem_id, set()).add(tag)
        return _Plan(block, tag, "renamed" if division else "wrapped", nodes)

    def _holders(self, found: list[int]) -> list[int]:
        """The elements that show just what the block shows: its own first, then those within, then those around."""
        layout, shown = self._document.layout, sum(map(self._shown, found))
        within = found[:1] if len(found) == 1 else []
        while within and (inner := [child for child in layout.children[within[-1]] if self._shown(child) == shown]):
            within += inner
        around, index = [], layout.nodes[found[0]].parent
        while index >= 0 and self._shown(index) <= shown and layout.nodes[index].tag not in ("BODY", "HTML"):
            if self._document.ends[index] > found[-1]:
                around.append(index)
            index = layout.nodes[index].parent
        return within + around

    def _to_wrap(self, holders: list[LexborNode], found: list[int]) -> list[LexborNode]:
        for holder in holders:
            if holder.tag in _WRAP_INSIDE:
                return children_of(holder)
            if holder.parent is not None and holder.parent.tag not in _TAKE_NO_WRAPPER:
                return [holder]
        return self._run_around(found)

    def _run_around(self, found: list[int]) -> list[LexborNode]:
        """The siblings that show just what the block shows. It may hold only the insides of the first and the last."""
        nodes, ends = self._document.layout.nodes, self._document.ends
        first, last = found[0], found[-1]
        while (above := nodes[first].parent) >= 0 and ends[above] <= last:
            first = above
        while last >= 0 and nodes[last].parent != nodes[first].parent:
            last = nodes[last].parent
        node, end = self._document.nodes[first], self._document.nodes[last]
        if last < 0 or node is None or end is None or node.parent is None or node.parent.tag in _TAKE_NO_WRAPPER:
            return []
        if self._shown_before[ends[last]] - self._shown_before[first] != sum(map(self._shown, found)):
            return []
        run = [node]
        while run[-1].mem_id != end.mem_id:
            if (following := run[-1].next) is None:
                return []
            run.append(following)
        return run

    def _tag_of(self, node: LexborNode) -> str:
        return self._renamed.get(node.mem_id) or node.tag or ""

    def _tags_above(self, siblings: list[LexborNode]) -> set[str]:
        """Both the present and the planned tags."""
        tags, ancestor = set(self._wrapped.get(siblings[0].mem_id, ())), siblings[0].parent
        while ancestor is not None:
            tags |= {self._tag_of(ancestor), ancestor.tag or "", *self._wrapped.get(ancestor.mem_id, ())}
            ancestor = ancestor.parent
        return tags


def _holds_barred(nodes: list[LexborNode], tag: str) -> bool:
    """Whether they have an element of the page's own, such as its `main`, that may not lie in that tag."""
    barred = ", ".join(inner for inner, outer in _NOT_INSIDE.items() if tag in outer)
    return any(node.is_element_node and node.css_first(barred) is not None for node in nodes)


def _wrap(document: PageDocument, plans: list[_Plan], selectors: Selectors) -> None:
    """Each plan is left with its wrapper as its node, or is given up."""
    tree = document.tree
    affordable = _MOST_CHECKS // max(len(selectors.structural) * len(document.nodes), 1)
    expected = matches(tree, selectors.structural) if plans and affordable else {}
    for number, plan in enumerate(plans):
        if number >= affordable or len({node.parent.mem_id for node in plan.nodes if node.parent is not None}) != 1:
            plan.outcome = "left"
            continue
        wrapper = tree.create_node("mob-wrapper")
        wrapper.attrs[MARK] = ""
        wrapper.attrs["style"] = "all:inherit;display:contents"
        plan.nodes[0].insert_before(wrapper, move=True)
        for node in plan.nodes:
            wrapper.insert_child(node, move=True)
        if expected and matches(tree, expected) != expected:
            for node in plan.nodes:
                wrapper.insert_before(node, move=True)
            wrapper.decompose()
            plan.outcome = "left"
        plan.nodes = [wrapper]


def _rename(document: PageDocument, plans: list[_Plan]) -> None:
    tree = document.tree
    alignments = set()
    for plan in plans:
        old, new = plan.nodes[0], tree.create_node(plan.tag)
        for name, value in {**old.attributes, MARK: "div" if plan.outcome == "renamed" else ""}.items():
            new.attrs[name] = value or ""
        alignments.add((old.attributes.get("align") or "").lower())
        old.insert_before(new, move=True)
        for child in children_of(old):
            new.insert_child(child, move=True)
        old.decompose()
    # The align attribute works on a div, and not on the new elements.
    rules = [
        f":where([{MARK}=div][align={name} i]){{text-align:{value}}}"
        for name, value in _ALIGNMENTS.items()
        if name in alignments
    ]
    if rules and tree.head is not None:
        style = tree.create_node("style")
        style.insert_child("".join(rules))
        first = tree.css_first("head style")
        first.insert_before(style) if first else tree.head.insert_child(style)
