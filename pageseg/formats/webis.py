"""The segmentation JSON of Webis-WebSeg-20 (Kiesel et al., CIKM 2020)."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pageseg.assistance import read_mark
from pageseg.errors import InputError
from pageseg.formats.json_text import is_number, parse_json
from pageseg.geometry import Block
from pageseg.translation import gettext as _


@dataclass(frozen=True)
class WebisPage:
    id: str
    width: int
    height: int
    segmentations: Mapping[str, Sequence[Block]]
    nested_blocks: bool = False
    """The file says that its segmentations are trees. Published data has blocks that merely overlap, and is silent."""
    assisted_by: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The mark of each segmentation that began from a segmenter's blocks, by its name."""
    capture: str = ""
    """Only `read_labelled` gives it."""


def read(data: bytes | str, name: str = "The file") -> WebisPage:
    return from_json(parse_json(data, name), name)


def write(page: WebisPage) -> bytes:
    """One line of JSON."""
    return json.dumps(to_json(page)).encode() + b"\n"


def from_json(data: Any, name: str = "The file") -> WebisPage:
    if not isinstance(data, dict) or not isinstance(data.get("segmentations"), dict):
        raise InputError(
            _('%(name)s is not Webis JSON. It needs "id", "width", "height" and "segmentations".') % {"name": name}
        )
    width, height = data.get("width"), data.get("height")
    if not (is_number(width) and is_number(height) and width >= 1 and height >= 1):
        raise InputError(_('%(name)s needs a "width" and a "height" that are positive numbers.') % {"name": name})
    segmentations = {
        title: _read_segments(segments, _('%(name)s, segmentation "%(title)s"') % {"name": name, "title": title})
        for title, segments in data["segmentations"].items()
    }
    marks = {title: read_mark(_own(data, "details", title, "assisted_by")) for title in segmentations}
    marks = {title: mark for title, mark in marks.items() if mark}
    is_nested = _own(data, "page", "nested_blocks") is True
    return WebisPage(str(data.get("id", "")), round(width), round(height), segmentations, is_nested, marks)


def to_json(page: WebisPage) -> dict[str, Any]:
    segmentations = {name: [block.to_polygons() for block in blocks] for name, blocks in page.segmentations.items()}
    own: dict[str, Any] = {"page": {"nested_blocks": True}} if page.nested_blocks else {}
    if marks := {name: {"assisted_by": list(mark)} for name, mark in page.assisted_by.items() if name in segmentations}:
        own["details"] = marks
    said = {"mob": own} if own else {}
    return {"id": page.id, "height": page.height, "width": page.width, "segmentations": segmentations, **said}


def is_segment(value: Any) -> bool:
    """True for a list of polygons, each a list of rings, each a list of [x, y]."""
    return isinstance(value, list) and all(
        isinstance(polygon, list) and all(isinstance(ring, list) and all(map(_is_point, ring)) for ring in polygon)
        for polygon in value
    )


def _own(data: dict[str, Any], *keys: str) -> Any:
    """What MoB wrote there under its extra key, or None."""
    found = data.get("mob")
    for key in keys:
        found = found.get(key) if isinstance(found, dict) else None
    return found


def _read_segments(segments: Any, place: str) -> tuple[Block, ...]:
    if not isinstance(segments, list):
        raise InputError(_("%(place)s: give a list of segments.") % {"place": place})
    for number, segment in enumerate(segments, 1):
        if not is_segment(segment):
            raise InputError(
                _("%(place)s, segment %(number)s: give a list of polygons, each a list of rings of [x, y] numbers.")
                % {"place": place, "number": number}
            )
    return tuple(Block.from_polygons(segment) for segment in segments)


def _is_point(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2 and is_number(value[0]) and is_number(value[1])
