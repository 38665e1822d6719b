"""HTML as a tree, built the way browsers build it."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pageseg.addresses import absolute_address
from pageseg.dom.node_limit import NodeBudget

SPLINT = "data-mob-splint"
"""Marks an element that a capture's HTML has only to keep a nesting together. See `static/capture/splints.js`."""
FRAME_HTML = "data-mob-document"
"""Holds the document of a same-origin frame that has an address, as `srcdoc` holds that of one that has none."""
MAX_FRAME_DEPTH = 5
SHADOW_ROOTS = "template[shadowrootmode], template[shadowmode]"
"""Chromium's MHTML has the second spelling."""

_SPLINT_TAGS = frozenset({"applet", "table", "tbody", "tr", "td"})
_FILLED_FRAMES = f"iframe[srcdoc], iframe[{FRAME_HTML}], frame[{FRAME_HTML}]"


def parse_html(html: str, *, keep_splints: bool = False) -> LexborHTMLParser:
    """A tree to read: a frame's `html` element is its child, and a shadow root's nodes are those of its `template`.

    A tree that is to be written out again must keep its splints. Its frames and shadow roots stay as they were written.
    """
    return NodeBudget().build(html) if keep_splints else _tree_to_read(html, NodeBudget(), MAX_FRAME_DEPTH)


def is_splint(node: LexborNode) -> bool:
    return node.tag in _SPLINT_TAGS and SPLINT in node.attrs


def _tree_to_read(html: str, budget: NodeBudget, frame_levels: int) -> LexborHTMLParser:
    tree = budget.build(html)
    written = tree.raw_html.lower()
    templates = tree.css(SHADOW_ROOTS) if b"<template" in written else []
    for template in templates:
        for content in template.template_fragments()[:1]:
            templates += content.css(SHADOW_ROOTS)
            for child in content.iter(include_text=True):
                template.insert_child(child, move=True)
    if SPLINT in html:
        for splint in filter(is_splint, tree.css(f"[{SPLINT}]")):
            splint.unwrap(delete_empty=True)
    may_have_frames = b"srcdoc" in written or FRAME_HTML.encode() in written
    for frame in tree.css(_FILLED_FRAMES) if frame_levels and may_have_frames else ():
        inner = _tree_to_read(frame.attrs.get(FRAME_HTML) or frame.attrs.get("srcdoc") or "", budget, frame_levels - 1)
        if root := _as_part_of_a_page(inner):
            frame.insert_child(root)
    return tree


def _as_part_of_a_page(frame: LexborHTMLParser) -> LexborNode | None:
    """Its title and its base address must not be taken for the page's."""
    if base := frame.css_first("base[href]"):
        for name in ("href", "src", "action"):
            for element in frame.css(f"body [{name}]"):
                if not (address := element.attrs[name] or "").startswith("#"):
                    element.attrs[name] = absolute_address(base.attrs["href"] or "", address)
    frame.strip_tags(["base", "head"])
    return frame.root
