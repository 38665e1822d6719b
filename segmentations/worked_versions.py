"""Which version of a page people are led to: the one with its ground truth, so that a newer one hides no work."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from repository.models import Capture, Status
from repository.versions import first_where, view_by_view
from repository.visibility import is_shown
from segmentations.best.best_compute import voting
from segmentations.models import at_granularity
from segmentations.truth import APPROVED, IS_CHOSEN, references

HAS_PICTURE = ~Q(screenshot="", layout="")


def worked_first(captures: QuerySet[Capture], granularity: int | None = None, *before: Case) -> QuerySet[Capture]:
    """The main view comes first. In each view: the reference that counts, trust, most people, a reference, the newest.

    Each capture gains `people`, their number, and `has_reference`.
    """
    own = Q(at_granularity(granularity), capture=OuterRef("pk"))
    people = voting().filter(own).values("capture").annotate(count=Count("author", distinct=True))
    named = references().filter(own)
    counted = captures.annotate(people=Coalesce(Subquery(people.values("count")), 0), has_reference=Exists(named))
    is_approved, is_chosen = Exists(named.filter(name=APPROVED)), Exists(named.filter(IS_CHOSEN))
    standing = first_where(Q(is_approved), Q(is_chosen), Q(status=Status.READY))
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
    ready = Capture.objects.filter(is_shown(), page__in=list(page_ids))
    return _first_of_each_page(worked_first(ready, granularity, first_where(HAS_PICTURE)))


def _first_of_each_page(captures: Iterable[Capture]) -> dict[UUID, Capture]:
    return {capture.page_id: capture for capture in reversed(list(captures))}
