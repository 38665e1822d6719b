"""Taking values out of untrusted records, with errors that name the field."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pageseg.assistance import joined, read_mark
from pageseg.errors import InputError
from pageseg.formats import webis
from pageseg.formats.json_text import is_number
from pageseg.formats.records import MANUAL, PageRecord, SegmentationRecord
from pageseg.geometry import Block, plain_number
from pageseg.granularity import GRANULARITIES
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _

# Databases hold neither NUL nor half of a surrogate pair.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_YES, _NO = ("true", "yes", "1", "1.0"), ("false", "no", "0", "0.0", "")


@contextmanager
def within(place: str) -> Iterator[None]:
    """Puts the place before the message of an error."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def storable(value: str) -> str:
    return _UNSTORABLE.sub("\ufffd", value)


def number(record: Mapping[str, Any], key: str, default: float | None = None) -> float:
    """A number, which may be written as text, as tables and XML write it."""
    given = record.get(key)
    if given in (None, "") and default is not None:
        return default
    try:
        value = float(given) if isinstance(given, str) else given
    except ValueError:
        value = None
    if not is_number(value):
        found = _("missing") if given is None else f"{given!r:.40}"
        raise InputError(
            _('"%(key)s" is %(found)s. Give a plain number, such as 1200 or 12.5.') % {"key": key, "found": found}
        )
    return plain_number(value)


def text(record: Mapping[str, Any], key: str) -> str:
    value = record.get(key)
    if isinstance(value, bool | list | dict):
        raise InputError(_('"%(key)s" is not text. Give it in quotes.') % {"key": key})
    return "" if value is None else storable(str(value)).strip()


def flag(record: Mapping[str, Any], key: str) -> bool:
    """Which may be missing, or written as text."""
    given = "" if record.get(key) is None else str(record[key]).strip().lower()
    if given not in (*_YES, *_NO):
        raise InputError(_('"%(key)s" is %(found)s. Give true or false.') % {"key": key, "found": f"{given!r:.40}"})
    return given in _YES


def mapping(value: Any, name: str = "") -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(_("%(name)s is not an object. Give one in braces.") % {"name": name or _("The record")})
    return value


def part(record: Mapping[str, Any], key: str) -> dict[str, Any]:
    """An object that may be missing."""
    return {} if record.get(key) is None else mapping(record[key], f'"{key}"')


def items(record: Mapping[str, Any], key: str) -> list[Any]:
    """A list that may be missing."""
    if not isinstance(record.get(key), list | None):
        raise InputError(_('"%(key)s" is not a list. Give one in square brackets.') % {"key": key})
    return record.get(key) or []


def assisted_by(record: Mapping[str, Any]) -> tuple[str, ...]:
    return joined(map(storable, read_mark(record.get("assisted_by"))))


def confidence(record: Mapping[str, Any]) -> float | None:
    given = None if record.get("confidence") in (None, "") else number(record, "confidence")
    if given is not None and not 0 <= given <= 1:
        message = _("It has a confidence of %(score)s. Give them from 0 to 1: divide percentages by 100.")
        raise InputError(message % {"score": given})
    return given


def block(record: Mapping[str, Any], x: str = "x", y: str = "y", label: str = "label") -> Block:
    """A block from its rectangle, or from "polygons" where it has them. The arguments name its keys."""
    name, sure = text(record, label) or None, confidence(record)
    if record.get("polygons"):
        if not webis.is_segment(record["polygons"]):
            raise InputError(_('"polygons" is malformed. Give a list of polygons, each a list of rings of [x, y].'))
        return replace(Block.from_polygons(record["polygons"], name), confidence=sure)
    width, height = number(record, "width"), number(record, "height")
    if min(width, height) < 0:
        raise InputError(_('It has a negative size. Give a positive "width" and "height".'))
    return Block(number(record, x), number(record, y), width, height, name, confidence=sure)


def segmentation(identity: Mapping[str, Any], blocks: list[Block], name: str, kind: str = MANUAL) -> SegmentationRecord:
    """The inverse of `SegmentationRecord.identity`. `name` and `kind` stand in for what it leaves out."""
    kind = text(identity, "kind").lower() or kind
    granularity = number(identity, "granularity", 0)
    if granularity not in GRANULARITIES:
        raise InputError(
            _("The granularity is %(granularity)s. Give a whole number from 0 to 10.") % {"granularity": granularity}
        )
    author = text(identity, "author") or storable(name).strip()
    version, mark = text(identity, "version"), assisted_by(identity)
    return SegmentationRecord(kind, author, tuple(blocks), int(granularity), version, assisted_by=mark)


def page(
    description: Mapping[str, Any], segmentations: list[SegmentationRecord], place: str, **parts: Any
) -> PageRecord:
    """The inverse of `PageRecord.description`. `parts` go to the snapshot."""
    width, height = round(number(description, "width")), round(number(description, "height"))
    if min(width, height) < 1:
        raise InputError(
            _('The page is %(width)s × %(height)s px. Give a positive "width" and "height".')
            % {"width": width, "height": height}
        )
    snapshot = Snapshot(width, height, text(description, "url"), text(description, "title"), **parts)
    name, category, capture = (text(description, key) for key in ("id", "category", "capture"))
    if not name and not snapshot.url:
        raise InputError(_('The page has no name. Give it a "url" or an "id".'))
    nested = flag(description, "nested_blocks") or None
    return PageRecord(name, snapshot, tuple(segmentations), category, capture, place=place, nested_blocks=nested)
