"""Reading COCO object detection JSON. `coco_write.py` writes it."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from pageseg.errors import InputError
from pageseg.formats import fields, folder
from pageseg.formats.annotators import listing_name
from pageseg.formats.json_stream import JsonFile
from pageseg.formats.json_text import is_number
from pageseg.formats.picture_finder import PictureFinder, size_unknown
from pageseg.formats.picture_names import page_name
from pageseg.formats.records import (
    Annotator,
    Item,
    Notice,
    SegmentationRecord,
    attempt,
)
from pageseg.formats.spool import Spool
from pageseg.formats.stated_parents import UNSAID, as_drawn, in_whole_pixels, names_a_parent, with_parents
from pageseg.geometry import Block
from pageseg.translation import gettext as _
from pageseg.translation import grouped

_Numbered = tuple[int, dict[str, Any]]
_Labels = dict[str, str | None]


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
        tiles = 0
        for group in listings.groups():
            place = image_place % {"name": name, "number": group[0][0]}
            drawn = [annotations.pop(str(image.get("id"))) for _, image in group]
            image = next((image for _, image in group if _has_size(image)), group[0][1])
            if {"page", "tile"} <= image.keys():
                tiles += 1
            else:
                yield from attempt(place, _read_image, image, drawn, place, labels, pictures)
        if tiles:
            message = _(
                "Images that are tiles of pages, and are left out: %(count)s. Export the data set again without tiles."
            )
            yield Notice(name, message % {"count": grouped(tiles)}, is_error=True)
        for (number, annotation), *_others in annotations.groups():
            place = annotation_place % {"name": name, "number": number}
            message = _('No image has the id %(id).40r. Correct "image_id", or list the image.')
            yield Notice(place, message % {"id": annotation["image_id"]}, is_error=True)
    yield from pictures.notices()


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
