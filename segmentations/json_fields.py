"""Fields that take JSON's types strictly, and name the block that is wrong."""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from jobs.stored_text import storable
from pageseg.addresses import normalise_url
from pageseg.assistance import LONGEST_NAME
from pageseg.errors import InputError
from pageseg.formats.json_text import is_number
from pageseg.formats.webis import is_segment
from pageseg.geometry import Block
from pageseg.rules import Problem, Refusal, block_name
from pageseg.translation import grouped

_SIDES = ("x", "y", "width", "height")
_MOST_POINTS = 200_000
_POLYGONS = "For a block that is no rectangle: polygons, each a list of rings of [x, y]. The rectangle bounds them."
_ASSISTED_BY = "The segmenters from whose blocks the work began. Empty for unassisted work."
_PARENT = (
    "In a collection with nested blocks: the index of the smallest block that it lies in, from 0, or -1 for none. "
    "The shapes decide it, so an upload may carry it and does not need it."
)


class Number(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        if not is_number(data):
            self.fail("invalid")
        return data


class WholeNumber(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        if not is_number(data):
            self.fail("invalid")
        return super().to_internal_value(data)


class Text(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Id(serializers.UUIDField):
    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Address(Text):
    def to_internal_value(self, data: Any) -> str:
        try:
            return normalise_url(super().to_internal_value(data))
        except InputError as error:
            raise serializers.ValidationError(str(error)) from error


class AssistedBy(serializers.ListField):
    """A plain string is taken as the one name."""

    child = Text(max_length=LONGEST_NAME)

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"help_text": _ASSISTED_BY, **options})

    def to_internal_value(self, data: Any) -> list[Any]:
        return super().to_internal_value([data] if isinstance(data, str) else data)


class BlockSerializer(serializers.Serializer[Any]):
    x = serializers.FloatField()
    y = serializers.FloatField()
    width = serializers.FloatField()
    height = serializers.FloatField()
    label = serializers.CharField(required=False, allow_null=True)  # type: ignore[assignment]
    polygons = serializers.ListField(required=False, help_text=_POLYGONS)
    parent = serializers.IntegerField(required=False, help_text=_PARENT)  # type: ignore[assignment]


@extend_schema_field(BlockSerializer(many=True))
class Blocks(serializers.Field[Any, Any, Any, Any]):
    """Read by hand: a nested serializer would take most of an upload's time."""

    def to_internal_value(self, data: Any) -> list[Block]:
        return read_blocks(data)


def read_blocks(data: Any) -> list[Block]:
    if not isinstance(data, list):
        raise Refusal(Problem("invalid", _("Give the blocks as a list."), field="blocks"))
    if len(data) > settings.MOB_LIMITS.blocks:
        message = _("There are %(count)s blocks and the limit is %(limit)s. Merge some.") % {
            "count": grouped(len(data)),
            "limit": grouped(settings.MOB_LIMITS.blocks),
        }
        raise Refusal(Problem("too_many_blocks", message, field="blocks"))
    problems = [
        Problem("invalid", fault[1] % {"name": block_name(index), "side": fault[0]}, index, fault[0])
        for index, item in enumerate(data)
        if (fault := _fault_of(item))
    ]
    if problems:
        raise Refusal(*problems)
    if sum(len(ring) for item in data for rings in item.get("polygons") or () for ring in rings) > _MOST_POINTS:
        message = _("Simplify the polygons to %(limit)s points.") % {"limit": grouped(_MOST_POINTS)}
        raise Refusal(Problem("too_large", message, field="blocks"))
    return [Block.from_json({**item, "confidence": None}) for item in data]


def _fault_of(item: Any) -> tuple[str, str] | None:
    """The field that is wrong, and the message with its places still to fill."""
    if not isinstance(item, dict):
        return "blocks", _("%(name)s must be an object with x, y, width and height.")
    if item.get("polygons") and not is_segment(item["polygons"]):
        return "polygons", _("%(name)s needs polygons that are lists of rings of [x, y].")
    for side in _SIDES:
        if not is_number(item.get(side)):
            return side, _('%(name)s needs "%(side)s" to be a number of pixels on the page.')
    label = item.get("label")
    if label is not None and not (isinstance(label, str) and len(label) <= 100 and storable(label) == label):
        return "label", _("%(name)s needs a label's slug or null as its label.")
    return None
