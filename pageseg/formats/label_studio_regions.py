"""Label Studio's regions, which are measured in percent of the picture."""

import math
from collections.abc import Iterable
from typing import Any

from pageseg.errors import InputError
from pageseg.formats import fields
from pageseg.formats.json_text import is_number
from pageseg.formats.records import DescribedBlock, block_id
from pageseg.formats.stated_parents import UNSAID, as_drawn
from pageseg.geometry import Block
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _

_LABEL_KEYS = ("rectanglelabels", "polygonlabels", "labels")
_SHAPE_KEYS = ("x", "y", "width", "height", "rotation", "points")


def write(item: DescribedBlock, page: Snapshot) -> dict[str, Any]:
    """The block's rectangle. Under "mob" are its exact shape and its content."""
    block = item.block
    value = {
        "x": block.x / page.width * 100,
        "y": block.y / page.height * 100,
        "width": block.width / page.width * 100,
        "height": block.height / page.height * 100,
        "rotation": 0,
        "rectanglelabels": [block.label] if block.label else [],
    }
    # The short form keeps no ids but those under "mob".
    names = {} if item.parent is None else {"id": item.id, **item.parent_field(block_id)}
    return {
        "id": item.id,
        **({"parentID": item.parent_id} if item.parent_id else {}),
        "from_name": "label",
        "to_name": "image",
        "type": "rectanglelabels",
        "original_width": page.width,
        "original_height": page.height,
        "image_rotation": 0,
        "value": value,
        "mob": {**names, **block.to_json(), **item.details()},
    }


def flatten(results: list[Any], *, with_ids: bool = False) -> list[dict[str, Any]]:
    """Results as the short form has them. A shape and its labels, which share an id, become one region."""
    regions: dict[Any, dict[str, Any]] = {}
    keys = ("original_width", "original_height", "mob", *(("id", "parentID") if with_ids else ()))
    for number, result in enumerate(results, 1):
        with fields.within(_("region %(number)s") % {"number": number}):
            result = fields.mapping(result)
            kept: dict[str, Any] = {key: result[key] for key in keys if key in result}
            region = kept | fields.part(result, "value")
            place = (fields.text(result, "id") or number, *(str(region.get(key)) for key in ("x", "y", "points")))
            regions.setdefault(place, {}).update(region)
    return list(regions.values())


def join_controls(controls: Iterable[list[Any]]) -> list[dict[str, Any]]:
    """The short form has no ids, and lists a region under each control that describes it, with the same shape."""
    joined: list[dict[str, Any]] = []
    by_shape: dict[tuple[str, ...], list[dict[str, Any]]] = {}
    for control in controls:
        earlier = {shape: list(found) for shape, found in by_shape.items()}
        for region in filter(is_drawn, control):
            shape = tuple(str(region.get(key) or 0) for key in _SHAPE_KEYS)
            # Two controls that each draw and label have drawn two regions.
            own_keys = region.keys() & {"rectanglelabels", "polygonlabels"}
            twins = earlier.get(shape, [])
            index = next((index for index, twin in enumerate(twins) if not own_keys & twin.keys()), None)
            if index is None:
                joined.append(dict(region))
                by_shape.setdefault(shape, []).append(joined[-1])
            else:
                twins.pop(index).update(region)
    return joined


def is_drawn(region: Any) -> bool:
    """False for choices, notes and the like, which have no place on the picture."""
    return isinstance(region, dict) and any(key in region for key in ("x", "points", "rle", *_LABEL_KEYS))


def is_block(region: dict[str, Any]) -> bool:
    """False for key points, ellipses and brush strokes."""
    return not any(key in region for key in ("keypointlabels", "radiusX", "rle"))


def id_and_parent(region: dict[str, Any]) -> tuple[Any, Any]:
    """A region that was never dragged into another in Label Studio's outline has no parent, wherever it lies."""
    if "id" in region:
        return region["id"], region.get("parentID") or UNSAID
    own = region["mob"] if isinstance(region.get("mob"), dict) else {}
    return own.get("id"), own.get("parent", UNSAID)


def read(region: dict[str, Any], width: float, height: float) -> tuple[Block, Block]:
    """As `as_drawn` gives it."""
    names = next((fields.items(region, key) for key in _LABEL_KEYS if region.get(key)), [None])
    label = fields.text({"label": names[0]}, "label") or None
    if "points" in region:
        points = fields.items(region, "points")
        if not all(isinstance(point, list) and len(point) == 2 and all(map(is_number, point)) for point in points):
            raise InputError(_('"points" is malformed. Give a list of [x, y] in percent.'))
        return as_drawn([[(x * width / 100, y * height / 100) for x, y in points]], label)
    share = fields.block({**region, "label": label})
    x, y = share.x * width / 100, share.y * height / 100
    across, down = share.width * width / 100, share.height * height / 100
    angle = math.radians(fields.number(region, "rotation", 0))
    if region.get("mob") and not angle:
        exact = fields.block({**fields.part(region, "mob"), "label": label})
        # The exact shape holds only while nobody has moved the region in Label Studio.
        if math.dist((exact.x, exact.y, exact.width, exact.height), (x, y, across, down)) < 1e-3:
            return exact, exact
    # A rectangle turns clockwise about its top left corner.
    cos, sin = math.cos(angle), math.sin(angle)
    corners = ((0, 0), (across, 0), (across, down), (0, down))
    return as_drawn([[(x + a * cos - d * sin, y + a * sin + d * cos) for a, d in corners]], label)
