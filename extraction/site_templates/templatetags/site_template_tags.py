from collections.abc import Sequence
from typing import Any

from django import template

from repository.models import Capture
from repository.thumbnails import HEIGHT, WIDTH

register = template.Library()

_MARGIN = 8


@register.inclusion_tag("site_templates/dimming.html")
def dimming(capture: Capture, areas: Sequence[Sequence[int]], thumbnail: bool = False) -> dict[str, Any]:
    """SVG, in the capture's pixels, that darkens all but the areas."""
    height = capture.width * HEIGHT // WIDTH if thumbnail else capture.height
    lit = "".join(
        f"M{left - _MARGIN} {top - _MARGIN}H{right + _MARGIN}V{bottom + _MARGIN}H{left - _MARGIN}Z"
        for left, top, right, bottom in areas
        if top < height
    )
    return {"capture": capture, "height": height, "lit": lit, "thumbnail": thumbnail}
