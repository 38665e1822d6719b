"""SVG: the blocks over the screenshot, in one file."""

from xml.etree.ElementTree import Element

from pageseg.formats.captions import Offset, caption_offsets
from pageseg.formats.images import data_address
from pageseg.formats.json_text import json_bytes
from pageseg.formats.palette import Colours, colour_of
from pageseg.formats.records import DescribedBlock, PageRecord, SegmentationRecord, outer_first
from pageseg.formats.xml_text import NestedElements, add, xml_bytes
from pageseg.geometry import Block, plain_number


def write(page: PageRecord, segmentation: SegmentationRecord, colours: Colours | None = None) -> bytes:
    snapshot = page.snapshot
    size = {"width": str(snapshot.width), "height": str(snapshot.height)}
    view = f"0 0 {snapshot.width} {snapshot.height}"
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", **size, "viewBox": view, "style": "background:#fff"})
    add(root, "title", text=snapshot.title or snapshot.url or page.id)
    add(root, "metadata", text=json_bytes({"page": page.description(), **segmentation.identity()}).decode())
    if snapshot.screenshot:
        add(root, "image", {**size, "preserveAspectRatio": "xMinYMin meet", "href": data_address(snapshot.screenshot)})
    items, homes = outer_first(page.described_blocks(segmentation)), NestedElements(root)
    holders, groups = {item.parent for item in items}, []
    for item in items:
        groups.append(_write_block(homes.home_of(item), item, colour_of(item.block.label, colours), holders))
        if page.nested_blocks:
            homes.note(item, groups[-1])
    blocks = [item.block for item in items]
    offsets = [(0, 0)] * len(items) if None in holders else caption_offsets(blocks, lambda name: 9 * len(name) + 8, 20)
    # Last in its group, so that the blocks inside do not cover it.
    for group, block, offset in zip(groups, blocks, offsets, strict=True):
        if block.label and offset:
            _write_caption(group, block, offset)
    return xml_bytes(root)


def _write_block(home: Element, item: DescribedBlock, colour: str, holders: set[int | None]) -> Element:
    block, shape = item.block, item.block.to_json()
    group = add(home, "g", {"id": item.id, "class": "block", "data-label": block.label, "data-parent": item.parent_id})
    if item.content and item.content.text:
        add(group, "desc", text=item.content.text)
    if details := item.details():
        add(group, "metadata", text=json_bytes(details).decode())
    paint = {"fill": colour, "fill-opacity": 0.16, "stroke": colour, "stroke-width": 3}
    if item.index in holders:
        # Tints would add up until the page is hidden. The wider line shows beside a child's on the same edge.
        paint |= {"fill-opacity": 0, "stroke-width": 7}
    if block.polygons:
        rings = (
            "M" + "L".join(f"{x},{y}" for x, y in ring) + "Z" for rings in block.polygons for ring in rings if ring
        )
        add(group, "path", {"d": "".join(rings), "fill-rule": "evenodd", **paint})
    else:
        add(group, "rect", {**{key: shape[key] for key in ("x", "y", "width", "height")}, **paint})
    return group


def _write_caption(group: Element, block: Block, offset: Offset) -> None:
    font = {"font-family": "sans-serif", "font-size": 15, "font-weight": 700, "fill": "#1b1f27"}
    halo = {"stroke": "#fff", "stroke-width": 4, "stroke-linejoin": "round", "paint-order": "stroke"}
    x, y = plain_number(block.x + offset[0]) + 7, plain_number(block.y + offset[1]) + 19
    add(group, "text", {"x": x, "y": y, **font, **halo}, block.label)
