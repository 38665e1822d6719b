"""MoB HTML: the captured page with its blocks' elements marked, and a rectangle over each block."""

import re
from html import escape

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pageseg.errors import InputError
from pageseg.formats.json_text import json_bytes
from pageseg.formats.palette import Colours, colour_of
from pageseg.formats.records import DescribedBlock, PageRecord, SegmentationRecord
from pageseg.markup import parse_html
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _

# A downloaded file runs with no sandbox around it, so it must bar the page's scripts itself.
_POLICY = "script-src 'none'; object-src 'none'; form-action 'none'"
_ACTIVE = "script, meta[charset], meta[http-equiv]"
_STEP = re.compile(r"([^\[\]]+)(?:\[(\d{1,9})\])?")
_BLOCK_STYLE = (
    ".MobBlock{box-sizing:border-box;pointer-events:none;z-index:2147483647;border:2px solid var(--mob);"
    "background:color-mix(in srgb,var(--mob) 14%,transparent)}"
    ".MobBlock::before{content:attr(data-mobtag);position:absolute;left:0;top:0;padding:0 6px;"
    "font:600 13px/20px sans-serif;color:#fff;background:#1b1f27}"
)


def write(page: PageRecord, segmentation: SegmentationRecord, colours: Colours | None = None) -> bytes:
    snapshot = page.snapshot
    if snapshot.html is None:
        raise InputError(_("This capture has no HTML. Choose another format, such as json or svg."))
    tree = parse_html(snapshot.html)
    items = list(page.described_blocks(segmentation))
    finder = _ElementFinder(tree)
    for item in items:
        for element in filter(None, map(finder.find, item.content.nodes if item.content else ())):
            element.attrs["data-mobid"] = item.id
            element.attrs["data-mobdomtag"] = item.block.label or ""
    for element in reversed(tree.css(_ACTIVE)):
        element.decompose()
    origin = _origin(snapshot)
    rectangles = "".join(_rectangle(item, origin, colours) for item in items)
    start, body_end, end = (tree.html or "").rpartition("</body>")
    document = f"{start}{rectangles}{body_end}{end}" if body_end else end
    return _with_head(document, snapshot, has_base=tree.css_first("base[href]") is not None).encode(errors="replace")


def _with_head(document: str, snapshot: Snapshot, has_base: bool) -> str:
    head = f'<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    if snapshot.url.startswith(("http://", "https://")) and not has_base:
        head += f'<base href="{escape(snapshot.url)}">'
    head += f"<style>html{{width:{snapshot.width}px}}{_BLOCK_STYLE}</style>"
    # Parsed again, so that the policy comes first in the real head, whatever the page's comments imitate.
    tree, additions = parse_html(document), parse_html(f"<head>{head}</head>")
    assert tree.head is not None and additions.head is not None  # noqa: PT018
    first = tree.head.child
    for element in list(additions.head.iter()):
        if first is None:
            tree.head.insert_child(element)
        else:
            first.insert_before(element)
    return tree.html or ""


def _origin(snapshot: Snapshot) -> tuple[float, float]:
    """Where absolute positions start: at the body's corner if it is positioned, else at the document's."""
    for node in snapshot.layout.nodes[:3] if snapshot.layout else ():
        if node.tag == "BODY" and node.style.get("position", "static") != "static":
            return node.x, node.y
    return 0, 0


def _rectangle(item: DescribedBlock, origin: tuple[float, float], colours: Colours | None) -> str:
    shape, label = item.block.to_json(), item.block.label or ""
    style = (
        f"left: {shape['x']}px; top: {shape['y']}px; width: {shape['width']}px; height: {shape['height']}px; "
        f"position: absolute; display: block; margin: {-origin[1]}px 0 0 {-origin[0]}px; "
        f"--mob: {colour_of(item.block.label, colours)};"
    )
    attributes = {
        "class": "MobBlock",
        "id": item.id,
        "data-mobid": item.id,
        "data-mobtag": label,
        "data-mobblock": json_bytes({**shape, **item.details()}).decode(),
        "style": style,
    }
    return "<div " + " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items()) + "></div>"


class _ElementFinder:
    """Resolves a layout's XPaths, and lists each element's children only once."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        self._children: dict[int, dict[str, list[LexborNode]]] = {0: {"HTML": [tree.root] if tree.root else []}}

    def find(self, xpath: str) -> LexborNode | None:
        element = None
        for step in xpath.strip("/").split("/"):
            match = _STEP.fullmatch(step)
            siblings = self._children_of(element).get(match[1].upper(), []) if match else []
            position = int(match[2] or 1) if match else 0
            if not 1 <= position <= len(siblings):
                return None
            element = siblings[position - 1]
        return element

    def _children_of(self, element: LexborNode | None) -> dict[str, list[LexborNode]]:
        key = element.mem_id if element else 0
        if element and key not in self._children:
            self._children[key] = {}
            for child in element.iter():
                self._children[key].setdefault((child.tag or "").upper(), []).append(child)
        return self._children[key]
