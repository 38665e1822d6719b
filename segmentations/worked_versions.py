"""Which version of a page people are led to: the one with its ground truth, so that a newer one hides no work."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from repository.models import Capture, Status, Trust
from repository.models.collections import GroundTruth
from repository.versions import first_where, view_by_view
from segmentations.models import Kind, Segmentation
from segmentations.truth import APPROVED, references

HAS_PICTURE = ~Q(screenshot="", layout="")


def worked_first(captures: QuerySet[Capture], granularity: int | None = None, *before: Case) -> QuerySet[Capture]:
    """The main view comes first. In each view: the reference that counts, trust, most people, a reference, the newest.

    Each capture gains `people`, their number, and `has_reference`.
    """
    own = Q(capture=OuterRef("pk")) & (Q() if granularity is None else Q(granularity=granularity))
    votes = Segmentation.objects.filter(own, is_current=True, kind=Kind.MANUAL, author__suspended=False)
    people = votes.values("capture").annotate(count=Count("author", distinct=True))
    named = references().filter(own)
    is_chosen = Q(page__collection__ground_truth=GroundTruth.REFERENCE) & Q(
        Exists(named.filter(name=OuterRef("page__collection__reference_name")))
    )
    counted = captures.annotate(
        people=Coalesce(Subquery(people.values("count")), 0),
        has_reference=Exists(named),
    )
    standing = first_where(Q(Exists(named.filter(name=APPROVED))), is_chosen, Q(status=Status.READY))
    return view_by_view(counted, *before, standing, "trust", "-people", "-has_reference")


def opening_captures(page_ids: Iterable[UUID], among: QuerySet[Capture] | None = None) -> dict[UUID, Capture]:
    """The version on which each of these pages opens. A page with only one capture, as most have, is left out."""
    uncovered = Capture.objects.filter(page__in=list(page_ids)).exclude(pk=F("page__cover"))
    # Writing the ranking's query takes a fifth of a list's time, and most lists need none.
    if not (several := set(uncovered.values_list("page", flat=True))):
        return {}
    return _first_of_each_page(worked_first((Capture.objects if among is None else among).filter(page__in=several)))


def captures_to_segment(page_ids: Iterable[UUID], granularity: int | None = None) -> dict[UUID, Capture]:
    """The version of each page on which new blocks join those that it has, if there is something to see on it."""
    ready = Capture.objects.filter(page__in=list(page_ids), status=Status.READY, trust__lt=Trust.HIDDEN)
    return _first_of_each_page(worked_first(ready, granularity, first_where(HAS_PICTURE)))


def _first_of_each_page(captures: Iterable[Capture]) -> dict[UUID, Capture]:
    return {capture.page_id: capture for capture in reversed(list(captures))}
