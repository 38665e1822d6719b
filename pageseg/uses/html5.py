"""Migrating a page to HTML5's structural elements, with its rendering unchanged.

A block's div takes the new tag, and the style sheets are rewritten to match. A block with no div of its own gets a new
element that has no box, unless that would change what a selector matches.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from selectolax.lexbor import LexborNode

from pageseg.default_labels import default_label
from pageseg.dom.document import children_of
from pageseg.formats.standalone_page import embed_resources
from pageseg.geometry import Block
from pageseg.segmenters.content_tree import REPLACED_TAGS
from pageseg.snapshot import Snapshot
from pageseg.uses.document import PageDocument
from pageseg.uses.selectors import MARK, NEW_TAGS, Selectors, matches

Outcome = Literal["renamed", "wrapped", "present", "left"]

DOCTYPE = "<!DOCTYPE html>"
_TAGS = {tag: tag for tag in NEW_TAGS} | {"ad": "aside", "comments": "section"}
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
_WRAP_INSIDE = frozenset({"td", "th", "li", "dd"})
_ALIGNMENTS = {"left": "-webkit-left", "right": "-webkit-right", "center": "-webkit-center", "justify": "justify"}
_STANDARDS_MODE = re.compile(r"<!doctype html\s*>|.*DTD (HTML 4\.01?|XHTML 1\.0 Strict|XHTML 1\.1)//", re.IGNORECASE)
# Selectors × nodes × wrappers. Past this, checking the wrappers would take too long, and none is added.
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
    """One file that holds its archived resources."""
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
    plans = [planner.plan(block) for block in ordered]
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
        shown = [node.is_text or node.tag in REPLACED_TAGS for node in document.layout.nodes]
        self._shown_before = np.concatenate([[0], np.cumsum(shown)])
        self._planned: dict[int, str] = {}
        self._has_main = document.tree.css_first("main") is not None

    def plan(self, block: Block) -> _Plan:
        tag = _TAGS[default_label(block.label) or ""]
        found = [index for index in self._document.outermost(block) if self._shown(index)]
        if not found:
            return _Plan(block, tag, "left", [])
        holders = [node for index in self._holders(found) if (node := self._document.nodes[index]) is not None]
        if present := next((self._tag_of(node) for node in holders if self._tag_of(node) in NEW_TAGS), None):
            return _Plan(block, present, "present", [])
        division = next((node for node in holders if node.tag == "div"), None)
        nodes = [division] if division else self._to_wrap(holders, found)
        above = self._tags_above(nodes[0]) if nodes else set()
        if tag == "article" and not self._has_main and above.isdisjoint(NEW_TAGS):
            tag = "main"
        if not nodes or above & _NOT_INSIDE.get(tag, set()) or (not division and above & _BAR_DESCENDANTS):
            return _Plan(block, tag, "left", [])
        self._has_main |= tag == "main"
        self._planned.update((node.mem_id, tag) for node in nodes)
        return _Plan(block, tag, "renamed" if division else "wrapped", nodes)

    def _shown(self, index: int) -> int:
        return self._shown_before[self._document.ends[index]] - self._shown_before[index]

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
        members = [node for index in found if (node := self._document.nodes[index]) is not None]
        parent = members[0].parent
        shown_between = self._shown_before[self._document.ends[found[-1]]] - self._shown_before[found[0]]
        if parent is None or parent.tag in _TAKE_NO_WRAPPER or shown_between != sum(map(self._shown, found)):
            return []
        siblings = children_of(parent)
        places = {sibling.mem_id: place for place, sibling in enumerate(siblings)}
        if any(member.mem_id not in places or member.mem_id in self._planned for member in members):
            return []
        return siblings[places[members[0].mem_id] : places[members[-1].mem_id] + 1]

    def _tag_of(self, node: LexborNode) -> str:
        return self._planned.get(node.mem_id) or node.tag or ""

    def _tags_above(self, node: LexborNode) -> set[str]:
        """Both the present and the planned tags."""
        tags, ancestor = {self._planned.get(node.mem_id, "")}, node.parent
        while ancestor is not None:
            tags |= {self._tag_of(ancestor), ancestor.tag or ""}
            ancestor = ancestor.parent
        return tags


def _wrap(document: PageDocument, plans: list[_Plan], selectors: Selectors) -> None:
    """Each plan is left with its wrapper as its node, or is given up."""
    tree = document.tree
    is_affordable = len(selectors.structural) * len(document.nodes) * len(plans) <= _MOST_CHECKS
    expected = matches(tree, selectors.structural) if plans and is_affordable else {}
    for plan in plans:
        parents = {node.parent.mem_id for node in plan.nodes if node.parent is not None}
        if not is_affordable or len(parents) != 1:
            plan.outcome = "left"
            continue
        wrapper = tree.create_node("mob-wrapper")
        wrapper.attrs[MARK] = ""
        wrapper.attrs["style"] = "all:inherit;display:contents"
        plan.nodes[0].insert_before(wrapper, move=True)
        for node in plan.nodes:
            wrapper.insert_child(node, move=True)
        if matches(tree, expected) != expected:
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
