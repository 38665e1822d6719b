"""Stored captures and segmentations as the library's records."""

from collections.abc import Iterable

from pageseg.formats.records import BEST, REFERENCE, PageRecord, SegmentationRecord
from repository.captures import load_snapshot
from repository.models import Capture
from segmentations.models import Best, Kind, Segmentation
from segmentations.truth import TRUTH_NAME, Truth


def page_record(
    capture: Capture, parts: tuple[str, ...], segmentations: Iterable[SegmentationRecord] = ()
) -> PageRecord:
    page = capture.page
    category = page.category.name if page.category else ""
    snapshot, nested = load_snapshot(capture, parts), page.collection.nested_blocks
    return PageRecord(page.source_id, snapshot, tuple(segmentations), category, str(capture.pk), nested_blocks=nested)


def maker_name(segmentation: Segmentation) -> str:
    """As exports write it: an algorithm's version stands apart."""
    return segmentation.title if segmentation.kind == Kind.MANUAL else segmentation.name


def segmentation_record(segmentation: Segmentation, *, with_score: bool = True) -> SegmentationRecord:
    return SegmentationRecord(
        segmentation.kind,
        maker_name(segmentation),
        segmentation.as_blocks(),
        segmentation.granularity,
        segmentation.version,
        score=segmentation.score if with_score else None,
        created=segmentation.created_at.isoformat(),
        assisted_by=tuple(segmentation.assisted_by),
    )


def best_record(best: Best) -> SegmentationRecord:
    votes = tuple((block["geometric_score"], block["semantic_score"]) for block in best.blocks)
    return SegmentationRecord(
        BEST,
        best.method,
        best.as_blocks(),
        best.granularity,
        votes=votes,
        score=sum(map(sum, votes)),
        created=best.computed_at.isoformat() if best.computed_at else "",
        assisted_by=tuple(best.assisted_by),
    )


def truth_record(truth: Truth) -> SegmentationRecord:
    granularity = truth.source.granularity
    return SegmentationRecord(REFERENCE, TRUTH_NAME, truth.blocks, granularity, assisted_by=truth.assisted_by)
