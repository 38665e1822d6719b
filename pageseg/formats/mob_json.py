"""MoB's JSON: `{"page", "seg"}` for one segmentation, in the original MoB's shape, and `{"pages"}` for a data set."""

import base64
import dataclasses
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pageseg.errors import InputError
from pageseg.formats import fields, folder, layout_json
from pageseg.formats.destination import Destination, write_json_list
from pageseg.formats.json_stream import JsonFile
from pageseg.formats.json_text import json_bytes
from pageseg.formats.records import (
    ALGORITHM,
    BEST,
    MANUAL,
    REFERENCE,
    DataSet,
    DescribedBlock,
    Item,
    LabelRecord,
    PageRecord,
    SegmentationRecord,
    attempt,
    block_id,
    named_pages,
)
from pageseg.formats.stated_parents import UNSAID, with_parents
from pageseg.geometry import plain_number
from pageseg.granularity import own_granularity
from pageseg.layout import Layout
from pageseg.limits import Limits
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _

# The original calls manual work by this type, and its best segmentations by this user.
ORIGINAL = "mob"
# JSON readers refuse deep nesting, so elements below this depth are listed flat.
_DEEPEST_DOM = 40


def write(page: PageRecord, segmentation: SegmentationRecord) -> bytes:
    seg = _write_seg(page, segmentation, with_dom=True)
    return json_bytes({"page": page.description(), "seg": seg}) + b"\n"


def read(record: Any, place: str) -> Iterator[Item]:
    """One export of this MoB or of the original."""
    record = fields.mapping(record, _("The record"))
    yield fields.page(fields.part(record, "page"), [read_seg(fields.part(record, "seg"))], place)


def write_data_set(data_set: DataSet, destination: Destination) -> None:
    """A capture's parts lie in a folder beside the document or, where that is the only file, inside it."""

    def entry(name: str, page: PageRecord) -> dict[str, Any]:
        data = {"page": page.description(), "segs": [_write_seg(page, item) for item in page.segmentations]}
        if not destination.holds_files:
            return {**data, **_embed(page)}
        for file_name, content in folder.files(page.snapshot, page.edge_images):
            destination.add(f"captures/{name}/{file_name}", content)
        return {**data, "folder": f"captures/{name}"}

    labels = [{"name": label.name, **label.definition} for label in data_set.labels]
    with destination.document("mob.json") as file:
        head = {"format": "mob", "version": 1, "collection": data_set.name, "labels": labels}
        file.write(json_bytes(head)[:-1] + b',"pages":')
        write_json_list(file, (entry(name, page) for name, page in named_pages(data_set.pages)))
        file.write(b"}\n")


def read_items(file: JsonFile, name: str, limits: Limits) -> Iterator[Item]:
    for number, label in enumerate(file.members("labels"), 1):
        yield from attempt(_("%(name)s, label %(number)s") % {"name": name, "number": number}, _read_label, label)
    for number, entry in enumerate(file.members("pages"), 1):
        place = _("%(name)s, page %(number)s") % {"name": name, "number": number}
        yield from attempt(place, _read_entry, entry, place, file.path.parent, limits)


def read_seg(seg: dict[str, Any]) -> SegmentationRecord:
    user, tool = fields.text(seg, "user"), fields.text(seg, "type") or ORIGINAL
    name, kind = (tool, ALGORITHM) if tool != ORIGINAL else (user, REFERENCE if user == ORIGINAL else MANUAL)
    blocks, listed = [], fields.items(fields.part(seg, "blocks"), "block")
    for number, item in enumerate(listed, 1):
        with fields.within(_("block %(number)s") % {"number": number}):
            blocks.append(fields.block(fields.mapping(item), "left", "top", "tag"))
    work = fields.segmentation({**seg, "granularity": seg.get("gran")}, blocks, name or "anonymous", kind)
    return with_parents(work, [item.get("parent", UNSAID) for item in listed], [item.get("id") for item in listed])


def _write_seg(page: PageRecord, segmentation: SegmentationRecord, *, with_dom: bool = False) -> dict[str, Any]:
    blocks, areas, layout = [], [], page.snapshot.layout
    for item in page.described_blocks(segmentation):
        blocks.append(_write_block(item, page.snapshot))
        if with_dom:
            blocks[-1]["dom"] = _dom(layout, item.nodes) if layout else {}
        if item.level == 1 or not page.nested_blocks:
            areas.append(item.block.area)
    area = plain_number(sum(areas))
    return {
        "kind": segmentation.kind,
        "author": segmentation.name,
        "version": segmentation.version,
        **segmentation.assistance(),
        "user": ORIGINAL if segmentation.kind == BEST else segmentation.name,
        "type": segmentation.name if segmentation.kind == ALGORITHM else ORIGINAL,
        "gran": segmentation.granularity,
        "score": segmentation.score,
        "date": segmentation.created or None,
        "browser": None,
        "id_page": page.id,
        "blocks": {"meta": {"cantblock": len(blocks), "areablock": area}, "block": blocks},
    }


def _write_block(item: DescribedBlock, snapshot: Snapshot) -> dict[str, Any]:
    shape, content = item.block.to_json(), item.content
    return {
        "id": item.id,
        **item.parent_field(block_id),
        "tag": shape.pop("label"),
        "left": shape.pop("x"),
        "top": shape.pop("y"),
        **shape,
        "gran": own_granularity(item.block.area, snapshot.width * snapshot.height),
        "elems": content.elements if content else 0,
        "words": len(content.text.split()) if content else 0,
        **item.details(),
    }


def _dom(layout: Layout, nodes: Sequence[int]) -> dict[str, Any]:
    """The tree of all that lies in the block, under a root without attributes if there are several."""
    root: dict[str, Any] = {"meta": {}, "content": []}
    homes: dict[int, tuple[dict[str, Any], int]] = {}
    for index in nodes:
        node = layout.nodes[index]
        parent, depth = homes.get(node.parent, (root, 0))
        if node.text:
            parent["meta"]["textvalue"] = f"{parent['meta'].get('textvalue', '')} {node.text}".lstrip()
        if not node.is_text:
            element = {"meta": {**node.attributes, "tagname": node.tag}, "content": []}
            parent["content"].append(element)
            homes[index] = (element, depth + 1) if depth < _DEEPEST_DOM else (parent, depth)
    return root["content"][0] if len(root["content"]) == 1 and not root["meta"] else root


def _read_label(label: Any) -> Iterator[Item]:
    definition = fields.mapping(label, _("The label"))
    yield LabelRecord(fields.text(definition, "name"), definition)


def _read_entry(entry: Any, place: str, root: Path, limits: Limits) -> Iterator[Item]:
    entry = fields.mapping(entry, _("The page"))
    segmentations = []
    for number, seg in enumerate(fields.items(entry, "segs"), 1):
        with fields.within(_("segmentation %(number)s") % {"number": number}):
            segmentations.append(read_seg(fields.mapping(seg)))
    page = fields.page(fields.part(entry, "page"), segmentations, place, **_embedded(entry, limits))
    edges = {name: png for name in folder.EDGE_IMAGES if (png := _embedded_png(entry, name, limits))}
    name = fields.text(entry, "folder")
    if name and not (root / name).resolve().is_relative_to(root.resolve()):
        raise InputError(
            _('The folder "%(name).200s" lies outside the data set. Move it beside this file.') % {"name": name}
        )
    if name and (root / name).is_dir():
        parts = folder.read(root / name, limits)
        snapshot = dataclasses.replace(
            page.snapshot, screenshot=parts.screenshot, layout=parts.layout, html=parts.html, warc=parts.warc
        )
        page, edges = dataclasses.replace(page, snapshot=snapshot), folder.read_edge_images(root / name, limits)
    yield dataclasses.replace(page, edge_images=edges)


def _embed(page: PageRecord) -> dict[str, Any]:
    snapshot = page.snapshot
    binary = {"screenshot": snapshot.screenshot, "warc": snapshot.warc, **page.edge_images}
    parts = {
        **{key: base64.b64encode(content).decode() for key, content in binary.items() if content},
        "layout": snapshot.layout and layout_json.to_json(snapshot.layout),
        "html": snapshot.html,
    }
    return {key: value for key, value in parts.items() if value}


def _embedded(entry: dict[str, Any], limits: Limits) -> dict[str, Any]:
    parts: dict[str, Any] = {"screenshot": _embedded_png(entry, "screenshot", limits), "warc": _decoded(entry, "warc")}
    if entry.get("layout") is not None:
        parts["layout"] = layout_json.from_json(entry["layout"], limits)
    if isinstance(entry.get("html"), str):
        parts["html"] = entry["html"]
    return parts


def _embedded_png(entry: dict[str, Any], key: str, limits: Limits) -> bytes | None:
    if png := _decoded(entry, key):
        folder.check_size(*folder.png_size(png, f'"{key}"'), limits)
    return png


def _decoded(entry: dict[str, Any], key: str) -> bytes | None:
    try:
        return base64.b64decode(fields.text(entry, key), validate=True) or None
    except ValueError as error:
        raise InputError(_('"%(key)s" is not Base64. Export the data set again.') % {"key": key}) from error
