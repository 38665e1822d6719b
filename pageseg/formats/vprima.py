"""V-PRIMA XML: each block with its links, images and texts."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from xml.etree import ElementTree

from pageseg.errors import InputError
from pageseg.formats import fields
from pageseg.formats.json_text import json_bytes, parse_json
from pageseg.formats.records import DescribedBlock, Item, PageRecord, SegmentationRecord, outer_first
from pageseg.formats.stated_parents import UNSAID, with_parents
from pageseg.formats.xml_text import NestedElements, add, xml_bytes
from pageseg.layout import Layout
from pageseg.translation import gettext as _

_PAGE_ATTRIBUTES = {"url": "url", "title": "Title", "id": "Page", "capture": "Capture", "category": "Category"}
_AUTHOR_ATTRIBUTES = {"kind": "Kind", "author": "Author", "version": "AuthorVersion", "granularity": "Granularity"}
_BLOCK_ATTRIBUTES = {"label": "Label", "x": "X", "y": "Y", "width": "Width", "height": "Height"}


def write(page: PageRecord, segmentation: SegmentationRecord) -> bytes:
    root, snapshot = ElementTree.Element("XML"), page.snapshot
    attributes = {
        **_renamed(page.description(), _PAGE_ATTRIBUTES),
        "Version": "1",
        "Pos": f"H:{snapshot.height}-W:{snapshot.width}",
        **_renamed(segmentation.identity(), _AUTHOR_ATTRIBUTES),
        "NestedBlocks": "true" if page.nested_blocks else None,
        "AssistedBy": json_bytes(segmentation.assisted_by).decode() if segmentation.assisted_by else None,
        "Split": page.split or None,
    }
    document = add(root, "Document", attributes)
    items, homes = page.described_blocks(segmentation), NestedElements(document)
    for item in outer_first(items) if page.nested_blocks else items:
        element = _write_block(homes.home_of(item), item, snapshot.layout)
        if page.nested_blocks:
            homes.note(item, element)
    return xml_bytes(root)


def read(data: bytes, place: str) -> Iterator[Item]:
    if b"<!DOCTYPE" in data:
        raise InputError(_("It has a DOCTYPE, which V-PRIMA does not use. Remove that."))
    try:
        document = ElementTree.fromstring(data).find("Document")
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError(_("It is not well-formed XML (%(error)s). Correct it there.") % {"error": error}) from error
    size = re.fullmatch(r"H:(\d+)-W:(\d+)", document.get("Pos", "")) if document is not None else None
    if document is None or size is None:
        raise InputError(_('It has no Document whose Pos is "H:height-W:width". Export it again.'))
    blocks, elements = [], list(document.iter("Block"))
    around = {inner: outer.get("Ref", UNSAID) for outer in elements for inner in outer.findall("Block")}
    if around:
        # Nesting has changed their order, which their numbers still tell.
        elements.sort(key=lambda element: (len(element.get("Ref", "")), element.get("Ref", "")))
    for number, element in enumerate(elements, 1):
        with fields.within(_("block %(number)s") % {"number": number}):
            shape = {key: element.get(name) for key, name in _BLOCK_ATTRIBUTES.items()}
            blocks.append(fields.block({**shape, "polygons": parse_json(element.get("Polygons", "[]"), "Polygons")}))
    identity = {key: document.get(name) for key, name in _AUTHOR_ATTRIBUTES.items()}
    identity["assisted_by"] = document.get("AssistedBy")
    description = {key: document.get(name) for key, name in _PAGE_ATTRIBUTES.items()}
    description["nested_blocks"] = "true" if around else document.get("NestedBlocks")
    parents = [element.get("Parent", around.get(element, UNSAID)) for element in elements]
    ids = [element.get("Ref") for element in elements]
    segmentation = with_parents(fields.segmentation(identity, blocks, "anonymous"), parents, ids)
    yield fields.page({**description, "height": size[1], "width": size[2]}, [segmentation], place)


def _write_block(home: ElementTree.Element, item: DescribedBlock, layout: Layout | None) -> ElementTree.Element:
    shape, content = item.block.to_json(), item.content
    element = add(
        home,
        "Block",
        {
            "Ref": f"Block{item.index}",
            "Parent": None if item.parent is None else f"Block{item.parent}" if item.parent_id else "",
            "internal_id": item.id,
            "ID": "",
            "Pos": f"H:{shape['height']}-W:{shape['width']}",
            **_renamed(shape, _BLOCK_ATTRIBUTES),
            "Polygons": json.dumps(shape["polygons"]) if "polygons" in shape else None,
            "GeometricScore": item.votes and item.votes[0],
            "SemanticScore": item.votes and item.votes[1],
            "Hash": content and content.hash,
        },
    )
    links = [(link.text, link.url) for link in content.links] if content else []
    images = [(image.alt, image.url) for image in content.images] if content else []
    ids = [
        _write_list(element, "Links", "link", "Adr", links),
        _write_list(element, "Imgs", "img", "Src", images),
        _write_list(element, "Txts", "txt", "Value", list(_texts(layout, item.nodes)) if layout else []),
    ]
    # Blocks with the same content, or with none, still get different ids.
    element.set("ID", _md5(",".join([*ids, item.id])))
    nodes = add(element, "Nodes")
    for xpath in content.nodes if content else ():
        add(nodes, "node", {"XPath": xpath})
    return element


def _write_list(block: ElementTree.Element, tag: str, child: str, key: str, entries: list[tuple[str, str]]) -> str:
    ids = [_md5(value) for _, value in entries]
    list_id = _md5(",".join(ids))
    element = add(block, tag, {"ID": list_id, "IDList": ",".join(ids)})
    for entry_id, (name, value) in zip(ids, entries, strict=True):
        add(element, child, {"ID": entry_id, "Name": name, key: value})
    return list_id


def _texts(layout: Layout, nodes: Sequence[int]) -> Iterator[tuple[str, str]]:
    for index in nodes:
        node = layout.nodes[index]
        if node.text:
            yield layout.nodes[node.parent].tag if node.parent >= 0 else "", node.text


def _renamed(values: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    return {name: values[key] for key, name in names.items()}


def _md5(text: str) -> str:
    return hashlib.md5(text.encode(errors="replace"), usedforsecurity=False).hexdigest()
