"""MoB HTML: the captured page with its blocks' elements marked, and a rectangle over each block."""

from html import escape
from itertools import zip_longest

from selectolax.lexbor import LexborNode

from pageseg.css_values import css_number
from pageseg.dom.document import Document
from pageseg.dom.parser import parse_html
from pageseg.dom.xpath import NodeFinder
from pageseg.errors import InputError
from pageseg.files import mhtml, warc
from pageseg.files.archive import Archive
from pageseg.formats.captions import Offset, caption_offsets
from pageseg.formats.frozen_page import STILL_STYLE, freeze, is_pinned
from pageseg.formats.images import data_address
from pageseg.formats.json_text import json_bytes
from pageseg.formats.palette import Colours, colour_of
from pageseg.formats.records import DescribedBlock, PageRecord, SegmentationRecord, block_id, outer_first
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _

# A downloaded file runs with no sandbox around it, so it must bar the page's scripts and requests itself.
_POLICY = (
    "default-src 'none'; script-src 'none'; form-action 'none'; style-src 'unsafe-inline' data:; "
    "img-src data:; font-src data:; frame-src data:"
)
# What is important in the first layer wins over every rule of the page.
_BLOCK_STYLE = (
    "mob-blocks{all:initial!important;position:absolute!important;z-index:2147483647!important;"
    "left:var(--mob-left)!important;top:var(--mob-top)!important;pointer-events:none!important}"
    "mob-blocks>img{all:initial!important;position:absolute!important;pointer-events:none!important;"
    "width:var(--mob-width)!important;background:#fff!important}"
    ".MobBlock{box-sizing:border-box!important;pointer-events:none!important;border:2px solid var(--mob)!important;"
    "background:color-mix(in srgb,var(--mob) 14%,transparent)!important;margin:0!important;padding:0!important}"
    ".MobBlock::before{all:initial!important;content:attr(data-mobtag)!important;position:absolute!important;"
    "padding:0 6px!important;font:600 13px/20px sans-serif!important;color:#fff!important;background:#1b1f27!important}"
    ".MobBlock[data-mobtag='']::before,.MobBlock::after{content:none!important}"
)
# Tints would add up until the page is hidden, and captions in one corner would cover each other.
_TREE_STYLE = (
    ".MobBlock[data-mobholder]{background:none!important;border-width:5px!important}"
    ".MobBlock::before{margin:var(--mob-caption)!important;white-space:pre!important}"
    ".MobBlock[data-mobcrowded]::before{content:none!important}"
)


def write(page: PageRecord, segmentation: SegmentationRecord, colours: Colours | None = None) -> bytes:
    """Where the archive cannot dress the page, the screenshot lies over it, so that the rectangles still fit."""
    snapshot = page.snapshot
    if snapshot.html is None:
        raise InputError(_("This capture has no HTML. Choose another format, such as json or svg."))
    # Where blocks share an element, the innermost marks it.
    items = outer_first(page.described_blocks(segmentation))
    try:
        archive = warc.read(snapshot.warc) if snapshot.warc else mhtml.read(page.mhtml) if page.mhtml else None
        document, is_dressed = _marked_page(snapshot, items, archive)
    except InputError:
        if not snapshot.screenshot:
            raise
        document, is_dressed = _marked_page(snapshot, items, None)
    cover = f'<img alt="" src="{data_address(snapshot.screenshot)}">' if snapshot.screenshot and not is_dressed else ""
    left, top = _origin(snapshot)
    place = f"--mob-left:{-left}px;--mob-top:{-top}px;--mob-width:{snapshot.width}px"
    holders = {item.parent for item in items} - {None}
    offsets = caption_offsets((item.block for item in items if holders), lambda name: 8 * len(name) + 16, 23)
    rectangles = "".join(
        _rectangle(item, colours, item.index in holders, offset) for item, offset in zip_longest(items, offsets)
    )
    facts = _facts(page, segmentation)
    _add(document.tree.body, f'<mob-blocks style="{place}"{facts}>{cover}{rectangles}</mob-blocks>', first=False)
    _add(document.tree.head, _head(document, snapshot, _BLOCK_STYLE + (_TREE_STYLE if holders else "")), first=True)
    return document.html().encode(errors="replace")


def _facts(page: PageRecord, segmentation: SegmentationRecord) -> str:
    mark = json_bytes(segmentation.assisted_by).decode() if segmentation.assisted_by else ""
    facts = {"data-assisted-by": mark, "data-split": page.split}
    return "".join(f' {name}="{escape(value)}"' for name, value in facts.items() if value)


def _marked_page(snapshot: Snapshot, items: list[DescribedBlock], archive: Archive | None) -> tuple[Document, bool]:
    """The page, and whether it looks as it did."""
    document = Document(snapshot.html or "")
    if is_frameset := document.tree.css_first("frameset") is not None:
        # It has no body to hold the rectangles.
        document = Document(f"<!DOCTYPE html><title>{escape(snapshot.title)}</title>")
    finder = NodeFinder(document)
    for item in items:
        held = map(finder.find, item.content.nodes if item.content else ())
        for element in (node for node in held if node and node.is_element_node):
            element.attrs["data-mobid"] = item.id
            element.attrs["data-mobdomtag"] = item.block.label or ""
    nodes = enumerate(snapshot.layout.nodes if snapshot.layout else ())
    pinned = {index: found for index, node in nodes if is_pinned(node) and (found := finder.find(node.xpath))}
    has_styles = freeze(document, snapshot, archive or Archive(snapshot.url, ()), pinned)
    return document, archive is not None and has_styles and not is_frameset


def _head(document: Document, snapshot: Snapshot, style: str) -> str:
    for element in document.tree.css("meta[name=viewport i]"):
        element.decompose()
    head = f'<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    head += f'<meta name="viewport" content="width={snapshot.width}">'
    if snapshot.url.startswith(("http://", "https://")) and not document.tree.css_first("base[href]"):
        head += f'<base href="{escape(snapshot.url)}">'
    return f"{head}<style>@layer mob-html{{{STILL_STYLE}{style}}}</style>"


def _add(parent: LexborNode | None, markup: str, first: bool) -> None:
    additions = parse_html(f"<body>{markup}").body
    assert parent is not None and additions is not None  # noqa: PT018
    follower = parent.child if first else None
    for element in list(additions.iter()):
        if follower is None:
            parent.insert_child(element)
        else:
            follower.insert_before(element)


def _origin(snapshot: Snapshot) -> tuple[float, float]:
    """Where absolute positions start: inside the body's border if it is positioned, else at the document's corner."""
    for node in snapshot.layout.nodes[:3] if snapshot.layout else ():
        if node.tag == "BODY" and node.style.get("position", "static") != "static":
            left, top = (css_number(node.style.get(f"border-{side}-width", "")) for side in ("left", "top"))
            return node.x + left, node.y + top
    return 0, 0


def _rectangle(item: DescribedBlock, colours: Colours | None, is_holder: bool, caption: Offset | None) -> str:
    shape, label = item.block.to_json(), item.block.label or ""
    style = (
        f"all: initial; left: {shape['x']}px; top: {shape['y']}px; width: {shape['width']}px; "
        f"height: {shape['height']}px; position: absolute; display: block; "
        f"--mob: {colour_of(item.block.label, colours)};"
    )
    if caption:
        style += f" --mob-caption: {caption[1]:g}px 0 0 {caption[0]:g}px;"
    attributes = {
        "class": "MobBlock",
        "id": item.id,
        "data-mobid": item.id,
        "data-mobtag": label,
        "data-mobblock": json_bytes({**shape, **item.parent_field(block_id), **item.details()}).decode(),
        "style": style,
    }
    if item.parent is not None:
        attributes["data-mobparent"] = item.parent_id or ""
        flags = {"data-mobholder": is_holder, "data-mobcrowded": label and not caption}
        attributes |= {name: "" for name, is_set in flags.items() if is_set}
    return "<div " + " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items()) + "></div>"
