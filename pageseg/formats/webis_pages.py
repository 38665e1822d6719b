"""Webis files and folders as page records.

What Webis JSON cannot say (address, labels, kinds, content) stands under the extra key "mob", which its tools ignore.
"""

import dataclasses
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pageseg.errors import InputError
from pageseg.files.folder_walk import MHTML
from pageseg.formats import fields, folder, webis
from pageseg.formats.destination import Destination
from pageseg.formats.json_text import json_bytes, parse_json
from pageseg.formats.records import (
    ALGORITHM,
    BEST,
    MANUAL,
    REFERENCE,
    DataSet,
    Item,
    PageRecord,
    SegmentationRecord,
    named_pages,
    named_work,
)
from pageseg.formats.stated_parents import UNSAID, with_parents
from pageseg.geometry import Block
from pageseg.limits import DEFAULT_LIMITS, Limits
from pageseg.translation import gettext as _

_FILE_KINDS = {
    "annotations.json": (MANUAL,),
    "ground-truth.json": (REFERENCE, BEST),
    "algorithms.json": (ALGORITHM,),
    "segmentations.json": (MANUAL,),
}
FILES = tuple(_FILE_KINDS)
_Named = Sequence[tuple[str, SegmentationRecord]]


def write(page: PageRecord, segmentation: SegmentationRecord) -> bytes:
    return _document(page, [(segmentation.name, segmentation)])


def write_cut(page: PageRecord, cut: SegmentationRecord, inner: Sequence[Block]) -> bytes:
    """A tree that Webis tools take for its flat top level. MoB's readers add the `inner` blocks."""
    return _document(dataclasses.replace(page, nested_blocks=True), [(cut.name, cut)], inner)


def write_data_set(data_set: DataSet, destination: Destination) -> None:
    """A folder for each capture or, in one plain file, a line."""
    if not destination.holds_files:
        with destination.document("webis.jsonl") as file:
            for page in data_set.pages:
                file.write(_document(page, list(named_work(page))))
        return
    for name, page in named_pages(data_set.pages):
        for file_name, content in folder_files(page):
            destination.add(f"{name}/{file_name}", content)


def folder_files(page: PageRecord) -> Iterator[tuple[str, bytes]]:
    yield from folder.files(page.snapshot, page.edge_images)
    named = list(named_work(page))
    for file_name in FILES[:3]:
        chosen = [pair for pair in named if pair[1].kind in _FILE_KINDS[file_name]]
        # Every folder has annotations.json, which also describes a page that nobody has segmented.
        if chosen or file_name == FILES[0]:
            yield file_name, _document(page, chosen)
    yield "labels.json", json_bytes({name: [block.label for block in item.blocks] for name, item in named})


def read(record: Any, path: Path, place: str, is_alone: bool, limits: Limits) -> Iterator[Item]:
    """One document of a file. Alone in a page's folder, it takes the labels and the capture from there."""
    description, named = _read_document(record, _("The record"), _FILE_KINDS.get(path.name, (MANUAL,))[0])
    description["id"] = description["id"] or (path.resolve().parent.name if path.name in FILES else path.stem)
    beside = folder.read(path.parent, limits) if is_alone and _belongs_to_folder(path, description, limits) else None
    if beside and (beside.width, beside.height) == (description["width"], description["height"]):
        yield _in_folder(path.parent, description, named, place, limits, is_published=path.name in FILES)
    else:
        yield fields.page(description, [item for _, item in named], place)


def read_labelled(data: bytes, path: Path) -> webis.WebisPage:
    """One document, with its own labels or those that the files beside it give. The capture is not read."""
    kind = _FILE_KINDS.get(path.name, (MANUAL,))[0]
    description, named = _read_document(parse_json(data, str(path)), str(path), kind)
    # Those files describe the folder's own segmentations, and not fitted copies of them under the same names.
    if path.name in FILES:
        named = list(_labelled(path.parent, named, DEFAULT_LIMITS, is_published=True))
    blocks = {title: list(item.blocks) for title, item in named}
    size = description["width"], description["height"]
    marks = {title: item.assisted_by for title, item in named if item.assisted_by}
    is_nested, capture = fields.flag(description, "nested_blocks"), fields.text(description, "capture")
    return webis.WebisPage(fields.text(description, "id"), *size, blocks, is_nested, marks, capture)


def comparable_work(data: bytes, path: Path) -> tuple[list[str], int]:
    """The names of those that may vote together, people's if there are any, and the granularity that most chose."""
    named = _read_document(parse_json(data, str(path)), str(path), MANUAL)[1]
    named = [pair for pair in named if pair[1].kind == MANUAL] or named
    levels = Counter(item.granularity for _title, item in named)
    usual = max(sorted(levels), key=levels.__getitem__, default=0)
    return [title for title, item in named if item.granularity == usual], usual


def read_folder(path: Path, place: str, limits: Limits) -> Iterator[Item]:
    description: dict[str, Any] = {}
    named: list[tuple[str, SegmentationRecord]] = []
    for file_name, kinds in _FILE_KINDS.items():
        if (content := folder.read_file(path / file_name, limits)) is not None:
            found, segmentations = _read_document(parse_json(content, file_name), file_name, kinds[0])
            if description and (found["width"], found["height"]) != (description["width"], description["height"]):
                raise InputError(
                    _("%(file_name)s gives the page another size than the other files. Make them agree.")
                    % {"file_name": file_name}
                )
            description = description or found
            named.extend(segmentations)
    yield _in_folder(path, {**description, "id": description.get("id") or path.resolve().name}, named, place, limits)


def _belongs_to_folder(path: Path, description: dict[str, Any], limits: Limits) -> bool:
    if path.name in FILES:
        return True
    for name in FILES:
        if (content := folder.read_file(path.parent / name, limits)) is not None:
            other = parse_json(content, name)
            return isinstance(other, dict) and str(other.get("id")) == description["id"]
    return False


def _document(page: PageRecord, named: _Named, inner: Sequence[Block] = ()) -> bytes:
    snapshot, shapes = page.snapshot, {name: item.blocks for name, item in named}
    plain = webis.to_json(webis.WebisPage(page.id or snapshot.url, snapshot.width, snapshot.height, shapes))
    details = {
        name: {
            **item.identity(),
            "blocks": [
                {**_unshaped(each.block), **each.parent_field(), **each.details()}
                for each in page.described_blocks(item)
            ],
            **({"inner_blocks": [block.to_json() for block in inner]} if inner else {}),
        }
        for name, item in named
    }
    return json_bytes({**plain, "mob": {"page": page.description(), "details": details}}) + b"\n"


def _unshaped(block: Block) -> dict[str, Any]:
    return {"label": block.label, **({} if block.confidence is None else {"confidence": block.confidence})}


def _read_document(record: Any, name: str, kind: str) -> tuple[dict[str, Any], _Named]:
    page = webis.from_json(record, name)
    own = fields.part(record, "mob")
    named = []
    for title, blocks in page.segmentations.items():
        with fields.within(_('%(name)s, segmentation "%(title)s"') % {"name": name, "title": title}):
            details = fields.part(fields.part(own, "details"), title)
            listed = [fields.mapping(item) for item in fields.items(details, "blocks")]
            labelled = _with_labels(blocks, [item.get("label") for item in listed]) if listed else list(blocks)
            for index, item in enumerate(listed):
                if (confidence := fields.confidence(item)) is not None:
                    labelled[index] = dataclasses.replace(labelled[index], confidence=confidence)
            inner = [fields.mapping(item) for item in fields.items(details, "inner_blocks")]
            work = fields.segmentation(details, [*labelled, *map(fields.block, inner)], title, kind)
            stated_parents = [item.get("parent", UNSAID) for item in listed and [*listed, *inner]]
            named.append((title, with_parents(work, stated_parents)))
    stated = {"id": fields.text(record, "id"), "url": record.get("url"), "title": record.get("title")}
    return {**stated, **fields.part(own, "page"), "width": page.width, "height": page.height}, named


def _in_folder(
    path: Path, description: dict[str, Any], named: _Named, place: str, limits: Limits, is_published: bool = True
) -> PageRecord:
    snapshot = folder.read(path, limits)
    segmentations = [item for _title, item in _labelled(path, named, limits, is_published)]
    stated = {key: value for key, value in description.items() if value}
    found = {"url": snapshot.url, "title": snapshot.title, **stated, "width": snapshot.width, "height": snapshot.height}
    parts = {part: getattr(snapshot, part) for part in ("screenshot", "layout", "html", "warc")}
    page = fields.page(found, segmentations, place, **parts)
    edges = folder.read_edge_images(path, limits)
    return dataclasses.replace(page, mhtml=folder.read_file(path / MHTML, limits), edge_images=edges)


def _labelled(
    path: Path, named: _Named, limits: Limits, is_published: bool
) -> Iterator[tuple[str, SegmentationRecord]]:
    """The types in blocks.json are people's. An algorithm that found the same rectangle must not get them."""
    labels, marked = _side_file(path / "labels.json", limits), _side_file(path / "blocks.json", limits)
    for title, item in named:
        blocks = _as_listed(labels, title, item.blocks)
        if title not in labels and marked and is_published and item.kind != ALGORITHM:
            with fields.within("blocks.json"):
                blocks = _with_marked_labels(blocks, fields.items(marked, "blocks"), outermost=title == "coarse")
        yield title, dataclasses.replace(item, blocks=tuple(blocks))


def _side_file(path: Path, limits: Limits) -> dict[str, Any]:
    content = folder.read_file(path, limits)
    return {} if content is None else fields.mapping(parse_json(content, path.name), path.name)


def _as_listed(labels: dict[str, Any], title: str, blocks: Sequence[Block]) -> list[Block]:
    with fields.within(f'labels.json, "{title}"'):
        return _with_labels(blocks, fields.items(labels, title)) if title in labels else list(blocks)


def _with_labels(blocks: Sequence[Block], labels: list[Any]) -> list[Block]:
    if len(labels) != len(blocks):
        raise InputError(
            _("There are %(labels)s labels for %(blocks)s segments. Give one for each, or null.")
            % {"labels": len(labels), "blocks": len(blocks)}
        )
    names = (fields.text({"label": label}, "label") or None for label in labels)
    return [dataclasses.replace(block, label=name) for block, name in zip(blocks, names, strict=True)]


def _with_marked_labels(blocks: list[Block], marked: list[Any], outermost: bool) -> list[Block]:
    """Each block takes the type of the marked block with its rectangle. A parent and its child may share one."""
    types: dict[tuple[float, ...], list[tuple[float, str | None]]] = {}
    for number, entry in enumerate(marked, 1):
        with fields.within(_("block %(number)s") % {"number": number}):
            box = fields.block(fields.mapping(entry), label="type")
            types.setdefault(_box(box), []).append((fields.number(entry, "level", 0), box.label))
    for candidates in types.values():
        candidates.sort(key=lambda pair: pair[0] if outermost else -pair[0])
    labelled = []
    for block in blocks:
        candidates = types.get(_box(block), [(0, block.label)])
        label = (candidates.pop(0) if len(candidates) > 1 else candidates[0])[1]
        labelled.append(dataclasses.replace(block, label=label))
    return labelled


def _box(block: Block) -> tuple[float, ...]:
    return block.x, block.y, block.width, block.height
