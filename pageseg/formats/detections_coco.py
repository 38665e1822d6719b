"""Detections as COCO: the standard list of results, or a whole file with the ids of MoB's export."""

import re
from collections.abc import Mapping
from typing import Any

from pageseg.errors import InputError
from pageseg.formats import fields
from pageseg.formats.categories import UNLABELLED_NAME
from pageseg.formats.detections import Detection, Detections, UnusableResults, checked_confidence
from pageseg.formats.image_ids import Image, id_in_name
from pageseg.formats.json_stream import JsonFile
from pageseg.formats.json_text import is_number
from pageseg.translation import gettext as _

_SIDES = ("x", "y", "width", "height")
_LISTED_TEXTS = ("file_name", "capture", "page", "url")
_WHOLE_NUMBER = re.compile(r"(\d{1,20})\.0*")


def is_list_of_results(file: JsonFile) -> bool:
    return "image_id" in file.keys and not file.keys.isdisjoint({"bbox", "category_id", "score"})


def recognises(file: JsonFile) -> bool:
    """A whole file with no scores, whose pictures are whole pages with names, is a data set like any other."""
    if is_list_of_results(file):
        return True
    if file.is_list or "annotations" not in file.keys:
        return False
    images = (image for image in file.members("images") if isinstance(image, dict))
    annotations = (each for each in file.members("annotations") if isinstance(each, dict))
    if next(file.members("images"), None) is None:
        return "image_id" in next(annotations, {})
    return any(map(_is_known_only_by_id, images)) or any(_score_key(each) for each in annotations)


def read(file: JsonFile, name: str, found: Detections) -> None:
    is_list = is_list_of_results(file)
    labels = {} if is_list else _labels(file)
    keys = {} if is_list else _open_images(file, name, found)
    where = _("%(name)s, record %(number)s") if is_list else _("%(name)s, annotation %(number)s")
    for number, record in enumerate(file.records() if is_list else file.members("annotations"), 1):
        place = where % {"name": name, "number": number}
        try:
            given = _id_text(fields.mapping(record).get("image_id"))
            if not given:
                raise InputError(_('It has no "%(key)s". Give it one.') % {"key": "image_id"})
            if given not in keys:
                keys[given] = _key(given, record.get("file_name"), name)
                found.open(keys[given], fields.storable(given), name)
            found.add(keys[given], _detection(record, labels, place))
        except UnusableResults:
            raise
        except InputError as error:
            found.pass_over(place, str(error))


def _is_known_only_by_id(image: Mapping[str, Any]) -> bool:
    key = _key(_id_text(image.get("id")), image.get("file_name"), "")
    return isinstance(key, int) and key != Image(fields.storable(str(image.get("capture")))).id


def _id_text(value: Any) -> str:
    """Arrays and tables turn 12 into 12.0."""
    if type(value) is int:
        return str(value)
    text = str(value).strip()[-200:] if isinstance(value, str | float) else ""
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(text)) else text


def _key(given: str, file_name: Any, source: str) -> int | str:
    """Other ids mean something only within their file."""
    return id_in_name(given) or (isinstance(file_name, str) and id_in_name(file_name)) or f"{source}#{given}"


def _labels(file: JsonFile) -> dict[str, str | None]:
    labels = {}
    for number, category in enumerate(file.members("categories"), 1):
        with fields.within(_("category %(number)s") % {"number": number}):
            label = fields.text(fields.mapping(category), "name")
            is_none = category.get("unlabelled") or label in ("", UNLABELLED_NAME)
            labels[_id_text(category.get("id"))] = None if is_none else label
    return labels


def _open_images(file: JsonFile, name: str, found: Detections) -> dict[str, int | str]:
    keys = {}
    for number, image in enumerate(file.members("images"), 1):
        with fields.within(_("%(name)s, image %(number)s") % {"name": name, "number": number}):
            given = _id_text(fields.mapping(image).get("id"))
            listing: dict[str, Any] = {key: fields.text(image, key) for key in _LISTED_TEXTS}
            listing["size"] = [fields.number(image, "width", 0), fields.number(image, "height", 0)]
            listing["nested_blocks"] = fields.flag(image, "nested_blocks")
        keys[given] = _key(given, listing["file_name"], name)
        found.open(keys[given], listing["page"] or listing["file_name"] or given, name).listing = listing
    return keys


def _score_key(record: Mapping[str, Any]) -> str | None:
    return "score" if record.get("score") is not None else "confidence" if "confidence" in record else None


def _detection(record: dict[str, Any], labels: Mapping[str, str | None], place: str) -> Detection:
    box = record.get("bbox")
    if not isinstance(box, list) or len(box) != 4:
        raise InputError(_('"bbox" is not four numbers. Give [x, y, width, height] in pixels.'))
    polygons = None
    if "polygons" in record or not all(map(is_number, box)) or box[2] < 0 or box[3] < 0:
        block = fields.block(dict(zip(_SIDES, box, strict=True), polygons=record.get("polygons")))
        box, polygons = [fields.number(dict(zip(_SIDES, box, strict=True)), side) for side in _SIDES], block.polygons
    category = _category(_id_text(record.get("category_id")), labels)
    score = checked_confidence(fields.number(record, key), place) if (key := _score_key(record)) else None
    maker = [fields.text(record, key) for key in ("author", "version", "granularity")] if "author" in record else None
    return Detection(box[0], box[1], box[2], box[3], category, score, polygons, maker)


def _category(given: str, labels: Mapping[str, str | None]) -> int | str | None:
    if given in labels:
        return labels[given]
    if not (given.isdecimal() and len(given) < 10):
        raise InputError(_('"category_id" is not a whole number. Give the id of a category in MoB\'s export.'))
    if labels and int(given):
        message = _('No category has the id %(category).40s. Correct "category_id", or list the category.')
        raise InputError(message % {"category": given})
    return int(given)
