"""The blocks drawn on thumbnails, for a whole list in a constant number of queries."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from accounts.permissions import Viewer
from pageseg.formats.palette import UNLABELLED_COLOUR
from pageseg.geometry import Block
from pageseg.nesting import from_the_top, parents
from repository import thumbnails
from repository.models import Capture, Label
from segmentations.models import Best, Segmentation
from segmentations.truth import Source, sources_of
from segmentations.visibility import captures_with_visible_blocks

_MOST_BLOCKS = 40
_MOST_TRIED = 3


@dataclass(frozen=True)
class Preview:
    contributors: int
    paths: SafeString


def previews(viewer: Viewer, captures: Iterable[Capture]) -> dict[UUID, Preview]:
    """The ground truth as it was last computed, or else the first stand-in that has blocks."""
    by_id = {capture.pk: capture for capture in captures}
    found = sources_of(captures_with_visible_blocks(viewer).filter(pk__in=by_id))
    wanted = {pk: [*filter(None, [each.truth]), *each.stand_ins][:_MOST_TRIED] for pk, each in found.items()}
    blocks, colours = _stored_blocks(wanted), label_colours()
    drawn = {pk: next(filter(None, (blocks.get((pk, each)) for each in wanted[pk])), []) for pk in found}
    return {pk: Preview(found[pk].people, thumbnail_paths(by_id[pk], drawn[pk], colours)) for pk in found}


def _stored_blocks(wanted: Mapping[UUID, list[Source]]) -> dict[tuple[UUID, Source], list[dict[str, Any]]]:
    pairs = [(pk, source) for pk, sources in wanted.items() for source in sources]
    named = {source.reference_id: (pk, source) for pk, source in pairs if source.reference_id}
    references = Segmentation.objects.filter(pk__in=named).values_list("pk", "blocks") if named else ()
    voted = [(pk, source) for pk, source in pairs if not source.reference_id]
    bests = Best.objects.filter(
        capture__in={pk for pk, _ in voted},
        method__in={source.name for _, source in voted},
        granularity__in={source.granularity for _, source in voted},
    ).values_list("capture", "method", "granularity", "blocks")
    return {named[pk]: blocks for pk, blocks in references} | {
        (pk, Source(method, granularity)): blocks for pk, method, granularity, blocks in bests
    }


def label_colours() -> dict[str, str]:
    return dict(Label.objects.values_list("slug", "colour"))


def thumbnail_paths(capture: Capture, blocks: list[dict[str, Any]], colours: Mapping[str, str]) -> SafeString:
    """One SVG path for each colour, in the thumbnail's pixels. A template would take ten times as long."""
    scale = thumbnails.WIDTH / (capture.width or 1)
    # With no picture to match, the whole page is fitted into the frame.
    scale_down = scale if capture.screenshot or capture.layout else thumbnails.HEIGHT / (capture.height or 1)
    outlines: dict[str, str] = defaultdict(str)
    for block in _outermost([block for block in blocks if block["y"] * scale_down < thumbnails.HEIGHT]):
        x, width = block["x"] * scale, block["width"] * scale
        y, height = block["y"] * scale_down, block["height"] * scale_down
        outlines[colours.get(block["label"], UNLABELLED_COLOUR)] += (
            f"M{x:.0f} {y:.0f}h{width:.0f}v{height:.0f}H{x:.0f}Z"
        )
    return format_html_join("", '<path fill="{0}" stroke="{0}" d="{1}"/>', outlines.items())


def _outermost(blocks: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """As many as a thumbnail shows. The cards of one grid must not crowd out the sections below it."""
    if len(blocks) <= _MOST_BLOCKS:
        return blocks
    order = from_the_top(parents([Block.from_json(block) for block in blocks]))
    return [blocks[index] for index in order[:_MOST_BLOCKS]]
