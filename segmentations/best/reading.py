"""Reading best segmentations and ground truth. Callers check visibility first."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, QuerySet

from accounts.full_disk import unless_disk_full
from pageseg.geometry import Block
from repository.locks import lock_capture
from repository.models import Capture, Collection
from repository.models.collections import GroundTruth
from segmentations.best.computing import recompute, voting
from segmentations.best.methods import MAJORITY, METHODS
from segmentations.best.scheduling import next_due, request_recomputation
from segmentations.models import Best, Kind, Segmentation

APPROVED = "approved"
"""The name of the reference that a reviewer approved."""


@dataclass(frozen=True)
class Truth:
    blocks: tuple[Block, ...]
    granularity: int
    source: str
    """A consensus method, or a reference's name."""


def approved() -> QuerySet[Segmentation]:
    return Segmentation.objects.filter(kind=Kind.REFERENCE, name=APPROVED, is_current=True)


def stored_best(capture: Capture, granularity: int, method: str = MAJORITY) -> Best:
    """As it is now, which may be pending. With no uploads, an empty one that is not stored."""
    key = {"capture": capture, "granularity": granularity}
    if best := Best.objects.filter(**key, method=method).first():
        best.capture = capture
        return best
    if not Best.objects.filter(**key).exists():
        return Best(**key, method=method, requested=0)
    best = Best(**key, method=method, due_at=next_due())
    with unless_disk_full(), transaction.atomic():
        if not lock_capture(capture.pk):
            return Best(**key, method=method, requested=0)
        best = Best.objects.get_or_create(**key, method=method, defaults={"due_at": next_due()})[0]
        request_recomputation(best.pk, 0)
    return best


def current_best(capture: Capture, granularity: int, method: str = MAJORITY) -> Best:
    """With every upload so far counted, here and now if need be."""
    best = stored_best(capture, granularity, method)
    if best.is_stale:
        recompute(best.pk)
        return stored_best(capture, granularity, method)
    return best


def catch_up(collection: Collection) -> None:
    """Call once before reading much of its ground truth: a method may depend on all the collection's pages."""
    if collection.ground_truth in METHODS:
        METHODS[collection.ground_truth].catch_up(collection)


def is_pending(best: Best) -> bool:
    return best.is_stale or (best.pk is not None and METHODS[best.method].awaits_more(best))


def usual_granularity(capture: Capture) -> int | None:
    """The one at which most people worked, or None where nobody has."""
    counts = voting().filter(capture=capture).values("granularity").annotate(people=Count("pk"))
    return counts.order_by("-people", "granularity").values_list("granularity", flat=True).first()


def ground_truth(capture: Capture, granularity: int | None = None, source: str | None = None) -> Truth | None:
    """What the capture's collection takes as true. An approved reference comes before anything else.

    `source` names a method or a reference to take instead. With no granularity, the usual one.
    """
    collection = capture.page.collection
    references = Segmentation.objects.filter(capture=capture, kind=Kind.REFERENCE, is_current=True).order_by("-pk")
    if granularity is not None:
        references = references.filter(granularity=granularity)
    if source is None:
        if references.filter(name=APPROVED).exists():
            source = APPROVED
        elif collection.ground_truth == GroundTruth.REFERENCE:
            source = collection.reference_name
        else:
            source = collection.ground_truth
    if source not in METHODS:
        reference = references.filter(name=source).first()
        return Truth(reference.as_blocks(), reference.granularity, source) if reference else None
    granularity = usual_granularity(capture) if granularity is None else granularity
    if granularity is None:
        return None
    blocks = current_best(capture, granularity, source).as_blocks()
    return Truth(blocks, granularity, source) if blocks else None
