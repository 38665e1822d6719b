"""The blocks drawn on thumbnails, for a whole list in a constant number of queries."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import OuterRef, Subquery
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from accounts.permissions import Viewer
from repository import thumbnails
from repository.labels import UNLABELLED_COLOUR
from repository.models import Capture, Label
from segmentations.best.methods import MAJORITY
from segmentations.models import Best, Kind, Segmentation
from segmentations.visibility import captures_with_visible_blocks

_MOST_BLOCKS = 40


@dataclass(frozen=True)
class Preview:
    contributors: int
    paths: SafeString


def previews(viewer: Viewer, captures: Iterable[Capture]) -> dict[UUID, Preview]:
    """The majority where people have agreed on something, and else a reference."""
    by_id = {capture.pk: capture for capture in captures}
    best = Best.objects.filter(capture=OuterRef("pk"), method=MAJORITY).order_by("-contributors", "granularity")
    reference = Segmentation.objects.filter(capture=OuterRef("pk"), kind=Kind.REFERENCE, is_current=True).order_by(
        "-pk"
    )
    rows = (
        captures_with_visible_blocks(viewer)
        .filter(pk__in=by_id)
        .values_list(
            "pk",
            Subquery(best.values("contributors")[:1]),
            Subquery(best.values("blocks")[:1]),
            Subquery(reference.values("blocks")[:1]),
        )
    )
    colours = label_colours()
    return {
        pk: Preview(contributors or 0, thumbnail_paths(by_id[pk], agreed or published or [], colours))
        for pk, contributors, agreed, published in rows
    }


def label_colours() -> dict[str, str]:
    return dict(Label.objects.values_list("slug", "colour"))


def thumbnail_paths(capture: Capture, blocks: list[dict[str, Any]], colours: Mapping[str, str]) -> SafeString:
    """One SVG path for each colour, in the thumbnail's pixels. A template would take ten times as long."""
    scale = thumbnails.WIDTH / (capture.width or 1)
    # With no picture to match, the whole page is fitted into the frame.
    scale_down = scale if capture.screenshot or capture.layout else thumbnails.HEIGHT / (capture.height or 1)
    outlines: dict[str, str] = defaultdict(str)
    for block in [block for block in blocks if block["y"] * scale_down < thumbnails.HEIGHT][:_MOST_BLOCKS]:
        x, width = block["x"] * scale, block["width"] * scale
        y, height = block["y"] * scale_down, block["height"] * scale_down
        outlines[colours.get(block["label"], UNLABELLED_COLOUR)] += (
            f"M{x:.0f} {y:.0f}h{width:.0f}v{height:.0f}H{x:.0f}Z"
        )
    return format_html_join("", '<path fill="{0}" stroke="{0}" d="{1}"/>', outlines.items())
