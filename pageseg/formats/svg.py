"""SVG: the blocks over the screenshot, in one file."""

from xml.etree.ElementTree import Element

from pageseg.formats.images import data_address
from pageseg.formats.json_text import json_bytes
from pageseg.formats.palette import Colours, colour_of
from pageseg.formats.records import DescribedBlock, PageRecord, SegmentationRecord
from pageseg.formats.xml_text import add, xml_bytes


def write(page: PageRecord, segmentation: SegmentationRecord, colours: Colours | None = None) -> bytes:
    snapshot = page.snapshot
    size = {"width": str(snapshot.width), "height": str(snapshot.height)}
    view = f"0 0 {snapshot.width} {snapshot.height}"
    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", **size, "viewBox": view, "style": "background:#fff"})
    add(root, "title", text=snapshot.title or snapshot.url or page.id)
    add(root, "metadata", text=json_bytes({"page": page.description(), **segmentation.identity()}).decode())
    if snapshot.screenshot:
        add(root, "image", {**size, "preserveAspectRatio": "xMinYMin meet", "href": data_address(snapshot.screenshot)})
    for item in page.described_blocks(segmentation):
        _write_block(root, item, colour_of(item.block.label, colours))
    return xml_bytes(root)


def _write_block(root: Element, item: DescribedBlock, colour: str) -> None:
    block, shape = item.block, item.block.to_json()
    group = add(root, "g", {"id": item.id, "class": "block", "data-label": block.label})
    if item.content and item.content.text:
        add(group, "desc", text=item.content.text)
    if details := item.details():
        add(group, "metadata", text=json_bytes(details).decode())
    paint = {"fill": colour, "fill-opacity": 0.16, "stroke": colour, "stroke-width": 3}
    if block.polygons:
        rings = (
            "M" + "L".join(f"{x},{y}" for x, y in ring) + "Z" for rings in block.polygons for ring in rings if ring
        )
        add(group, "path", {"d": "".join(rings), "fill-rule": "evenodd", **paint})
    else:
        add(group, "rect", {**{key: shape[key] for key in ("x", "y", "width", "height")}, **paint})
    if block.label:
        font = {"font-family": "sans-serif", "font-size": 15, "font-weight": 700, "fill": "#1b1f27"}
        halo = {"stroke": "#fff", "stroke-width": 4, "stroke-linejoin": "round", "paint-order": "stroke"}
        add(group, "text", {"x": shape["x"] + 7, "y": shape["y"] + 19, **font, **halo}, block.label)
