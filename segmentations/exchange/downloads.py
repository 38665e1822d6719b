"""The API routes that export one segmentation, or a best segmentation."""

from dataclasses import asdict, replace
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.views import APIView

from pageseg.formats.exports import FORMATS
from pageseg.formats.palette import Colours
from pageseg.formats.records import LabelRecord, SegmentationRecord, file_stem
from pageseg.geometry import Block
from repository.models import Capture
from repository.page_weight import is_heavy
from repository.page_work import NotReady, PageWork
from segmentations.api.best import BestQuery, asked_best
from segmentations.best.best_read import current_best, stored_best
from segmentations.best.methods import MAJORITY
from segmentations.exchange.label_map import named_label_records
from segmentations.exchange.records import best_record, page_record, segmentation_record
from segmentations.previews import label_colours
from segmentations.truth import catch_up_if_small
from segmentations.visibility import is_blind, segmentation_or_404

_FORMAT = OpenApiParameter("format_name", str, OpenApiParameter.PATH, enum=list(FORMATS))
_FILE = {(200, "*/*"): OpenApiTypes.BINARY}


class SegmentationExport(APIView):
    @extend_schema(parameters=[_FORMAT], responses=_FILE)
    def get(self, request: Request, segmentation_id: UUID, format_name: str) -> HttpResponse:
        """A segmentation as a file."""
        segmentation = segmentation_or_404(request.user, segmentation_id)
        capture = segmentation.capture
        record = segmentation_record(segmentation, with_score=not is_blind(request.user, capture.page_id))
        return _download(capture, record, format_name)


class BestExport(APIView):
    @extend_schema(parameters=[_FORMAT, BestQuery], responses=_FILE)
    def get(self, request: Request, capture_id: UUID, format_name: str) -> HttpResponse:
        """The best segmentation as a file, with every upload so far counted."""
        capture, granularity, method = asked_best(request, capture_id)
        if not capture.is_ready:
            raise NotFound(_("The capture is not ready, so it has no best segmentation. Try again when it is."))
        if method != MAJORITY and is_heavy(capture, ("layout",)) and stored_best(capture, granularity, method).is_stale:
            # Its lane is at work on it.
            raise NotReady
        catch_up_if_small(capture.page.collection, method)
        return _download(capture, best_record(current_best(capture, granularity, method)), format_name)


def _download(capture: Capture, segmentation: SegmentationRecord, format_name: str) -> HttpResponse:
    chosen = FORMATS.get(format_name.lower())
    if chosen is None:
        raise NotFound(_("There is no such format. Choose one of: %(formats)s.") % {"formats": ", ".join(FORMATS)})
    fields = asdict(replace(segmentation, blocks=()))
    content = _exported.answer(
        chosen.parts,
        capture,
        format_name=format_name.lower(),
        blocks=[block.to_json() for block in segmentation.blocks],
        fields=fields,
        colours=label_colours() if chosen.is_coloured else None,
        labels={each.name: each.number for each in named_label_records(block.label for block in segmentation.blocks)},
        # As an argument, it keeps a large page's stored answer from outliving the setting.
        nested=capture.page.collection.nested_blocks,
    )
    page = capture.page
    name = f"{file_stem(page.source_id or page.url)}-{file_stem(segmentation.name)}-g{segmentation.granularity}"
    headers = {
        "Content-Disposition": content_disposition_header(True, name + chosen.suffix),
        # It holds a captured page's content, which must never run with MoB's origin.
        "Content-Security-Policy": "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'",
        "Cache-Control": "private, no-cache",
    }
    return HttpResponse(content, content_type=chosen.media_type, headers=headers)


@PageWork
def _exported(
    capture: Capture,
    format_name: str,
    blocks: list[dict[str, Any]],
    fields: dict[str, Any],
    colours: Colours | None,
    labels: dict[str, int | None],
    nested: bool,
) -> bytes:
    chosen = FORMATS[format_name]
    segmentation = replace(SegmentationRecord(**fields), blocks=tuple(map(Block.from_json, blocks)))
    page = replace(page_record(capture, chosen.parts), nested_blocks=nested)
    return chosen.write(page, segmentation, colours, [LabelRecord(name, number=each) for name, each in labels.items()])
