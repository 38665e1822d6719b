"""COCO object detection JSON: an image for each capture, and an annotation for each block."""

import io
import itertools
import math
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import IO, Any

import shapely

from pageseg.errors import InputError
from pageseg.formats import fields, folder
from pageseg.formats.annotators import listing_name
from pageseg.formats.destination import Destination, write_json_list
from pageseg.formats.json_stream import JsonFile
from pageseg.formats.json_text import is_number, json_bytes
from pageseg.formats.picture_finder import PictureFinder, size_unknown
from pageseg.formats.picture_names import page_name
from pageseg.formats.records import (
    Annotator,
    DataSet,
    DescribedBlock,
    Item,
    Notice,
    PageRecord,
    SegmentationRecord,
    attempt,
    named_pages,
)
from pageseg.formats.spool import Spool
from pageseg.formats.stated_parents import UNSAID, as_drawn, in_whole_pixels, names_a_parent, with_parents
from pageseg.geometry import Block, plain_number
from pageseg.translation import gettext as _

_Numbered = tuple[int, dict[str, Any]]
_Labels = dict[str, str | None]


def write(page: PageRecord, segmentation: SegmentationRecord) -> bytes:
    file = io.BytesIO()
    alone = replace(page, segmentations=(segmentation,))
    _write(DataSet(page.snapshot.title, [alone]), file, lambda name, content: None)
    return file.getvalue()


def write_data_set(data_set: DataSet, destination: Destination) -> None:
    with destination.document("coco.json") as file:
        _write(data_set, file, destination.add)


def read_items(file: JsonFile, name: str, pictures: PictureFinder) -> Iterator[Item]:
    """An image that is listed several times, as Label Studio does, is one page with several segmentations."""
    labels = {}
    for number, category in enumerate(file.members("categories"), 1):
        with fields.within(_("category %(number)s") % {"number": number}):
            category = fields.mapping(category)
            labels[fields.text(category, "id")] = None if category.get("unlabelled") else fields.text(category, "name")
    image_place, annotation_place = _("%(name)s, image %(number)s"), _("%(name)s, annotation %(number)s")
    with Spool() as listings, Spool() as annotations:
        for spool, member, key, where in (
            (listings, "images", "file_name", image_place),
            (annotations, "annotations", "image_id", annotation_place),
        ):
            for number, record in enumerate(file.members(member), 1):
                if isinstance(record, dict) and isinstance(record.get(key), str | int | float):
                    spool.add(str(record[key]), (number, record))
                else:
                    message = _('It has no "%(key)s". Give it one.') % {"key": key}
                    yield Notice(where % {"name": name, "number": number}, message, is_error=True)
        for group in listings.groups():
            place = image_place % {"name": name, "number": group[0][0]}
            drawn = [annotations.pop(str(image.get("id"))) for _, image in group]
            image = next((image for _, image in group if _has_size(image)), group[0][1])
            yield from attempt(place, _read_image, image, drawn, place, labels, pictures)
        for (number, annotation), *_others in annotations.groups():
            place = annotation_place % {"name": name, "number": number}
            message = _('No image has the id %(id).40r. Correct "image_id", or list the image.')
            yield Notice(place, message % {"id": annotation["image_id"]}, is_error=True)
    yield from pictures.notices()


def _write(data_set: DataSet, file: IO[bytes], add_file: Callable[[str, bytes], None]) -> None:
    categories: dict[str | None, int] = {label.name: number for number, label in enumerate(data_set.labels, 1)}

    def list_images(annotations: IO[bytes]) -> Iterator[dict[str, Any]]:
        first_id = 1
        for image_id, (name, page) in enumerate(named_pages(data_set.pages), 1):
            file_name = f"{name}.png"
            if page.snapshot.screenshot:
                add_file(f"images/{file_name}", page.snapshot.screenshot)
            for segmentation in page.segmentations:
                for item in page.described_blocks(segmentation):
                    category = categories.setdefault(item.block.label, len(categories) + 1)
                    ids = {"id": first_id + item.index, "image_id": image_id, "category_id": category}
                    annotation = {**ids, **item.parent_field(first_id.__add__), **_write_block(item)}
                    annotation |= segmentation.identity()
                    annotations.write((b",\n" if ids["id"] > 1 else b"\n") + json_bytes(annotation))
                first_id += len(segmentation.blocks)
            yield {**page.description(), "id": image_id, "page": page.id, "file_name": file_name}

    info = {"description": data_set.name, "contributor": "MoB", "version": "1"}
    file.write(json_bytes({"info": info, "licenses": []})[:-1] + b',"images":')
    with tempfile.TemporaryFile() as annotations:
        write_json_list(file, list_images(annotations))
        file.write(b',"annotations":[')
        annotations.seek(0)
        shutil.copyfileobj(annotations, file)
    file.write(b'\n],"categories":')
    write_json_list(file, itertools.starmap(_write_category, categories.items()))
    file.write(b"}\n")


def _write_category(label: str | None, number: int) -> dict[str, Any]:
    category = {"id": number, "name": label or "unlabelled", "supercategory": "block"}
    return category if label else {**category, "unlabelled": True}


def _write_block(item: DescribedBlock) -> dict[str, Any]:
    block, shape = item.block, item.block.to_json()
    return {
        "bbox": [shape[key] for key in ("x", "y", "width", "height")],
        "area": plain_number(block.to_shape().area if block.polygons else block.area),
        "iscrowd": 0,
        "segmentation": [[value for point in ring[:-1] for value in point] for ring in _outlines(block)],
        **({"polygons": shape["polygons"]} if block.polygons else {}),
        **item.details(),
    }


def _outlines(block: Block) -> list[Any]:
    """COCO's polygons have no holes, so a shape with holes is cut into triangles."""
    if all(len(rings) == 1 and len(rings[0]) > 3 for rings in block.to_polygons()):
        return [rings[0] for rings in block.to_polygons()]
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(block.to_shape()))
    return [list(triangle.exterior.coords) for triangle in triangles]


def _read_image(
    image: dict[str, Any], drawn: list[list[_Numbered]], place: str, labels: _Labels, pictures: PictureFinder
) -> Iterable[Item]:
    is_nested = fields.flag(image, "nested_blocks")
    segmentations = [
        work for listing, each in enumerate(drawn, 1) for work in _read_listing(each, listing, labels, is_nested)
    ]
    reference = fields.text(image, "file_name")
    picture = pictures.find(reference)
    if picture and not _has_size(image):
        width, height = folder.png_size(picture, reference)
        image = {**image, "width": width, "height": height}
    elif not (segmentations or _has_size(image)):
        return [size_unknown(place)]
    if "page" in image:
        return pictures.page({**image, "id": fields.text(image, "page")}, segmentations, place, picture, None)
    # Other tools' "url" is the picture's address and not the page's.
    description = {"id": page_name(reference), "width": image.get("width"), "height": image.get("height")}
    description["nested_blocks"] = is_nested or any(map(names_a_parent, segmentations))
    return pictures.page(description, segmentations, place, picture, reference)


def _read_listing(
    annotations: list[_Numbered], listing: int, labels: _Labels, is_nested: bool
) -> Iterator[SegmentationRecord]:
    by_author: dict[SegmentationRecord, list[tuple[Any, Any, Block, Block]]] = {}
    for number, annotation in annotations:
        with fields.within(_("annotation %(number)s") % {"number": number}):
            author = fields.segmentation(annotation, [], listing_name(listing))
            if not fields.text(annotation, "author"):
                author = replace(author, annotator=Annotator())
            names = annotation.get("id"), annotation.get("parent", UNSAID)
            by_author.setdefault(author, []).append((*names, *_read_block(annotation, labels)))
    for author, drawn in by_author.items():
        ids, parents, exact, rounded = zip(*drawn, strict=True)
        yield in_whole_pixels(with_parents(replace(author, blocks=exact), parents, ids), rounded, is_nested)


def _has_size(image: dict[str, Any]) -> bool:
    """Label Studio gives none for a picture that it could not open."""
    return image.get("width") is not None or image.get("height") is not None


def _read_block(annotation: dict[str, Any], labels: _Labels) -> tuple[Block, Block]:
    """As `as_drawn` gives it."""
    category = fields.text(annotation, "category_id")
    if category and category not in labels:
        raise InputError(
            _('No category has the id %(category).40s. Correct "category_id", or list the category.')
            % {"category": category}
        )
    label, box = labels.get(category) or None, annotation.get("bbox")
    if not isinstance(box, list) or len(box) != 4:
        raise InputError(_('"bbox" is not four numbers. Give [x, y, width, height] in pixels.'))
    shape = dict(zip(("x", "y", "width", "height"), box, strict=True))
    block = fields.block({**shape, "label": label, "polygons": annotation.get("polygons")})
    if "granularity" in annotation:
        return block, block
    # Other tools write pixels with the noise of their own arithmetic. A run-length mask keeps its box.
    outlines = annotation.get("segmentation")
    outlines = outlines if isinstance(outlines, list) else []
    if not all(isinstance(flat, list) and len(flat) % 2 == 0 and all(map(is_number, flat)) for flat in outlines):
        raise InputError(_('"segmentation" is malformed. Give lists of x, y, x, y… in pixels.'))
    rings = [list(zip(flat[::2], flat[1::2], strict=True)) for flat in outlines if len(flat) >= 6]
    rings = rings or [_corners(block, annotation.get("attributes"))]
    return as_drawn(rings, label)


def _corners(box: Block, attributes: Any) -> list[tuple[float, float]]:
    """CVAT gives a turned rectangle as it was before, with the degrees by which it turns clockwise about its centre."""
    corners = [(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)]
    degrees = attributes.get("rotation") if isinstance(attributes, dict) else None
    if not is_number(degrees) or not degrees:
        return corners
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    centre_x, centre_y = box.x + box.width / 2, box.y + box.height / 2
    offsets = ((x - centre_x, y - centre_y) for x, y in corners)
    return [(centre_x + x * cos - y * sin, centre_y + x * sin + y * cos) for x, y in offsets]
