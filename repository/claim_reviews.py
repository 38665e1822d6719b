"""Judging people's claims again when what they rest on has changed, as when their sender is suspended."""

from itertools import groupby
from operator import itemgetter
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from jobs.kinds import job_kind
from jobs.progress import Progress
from jobs.service import start_job
from repository.claims import IS_SENT
from repository.locks import lock_collections
from repository.models import Capture, Page, Trust
from repository.removal import BATCH, ERASURE_PRIORITY
from repository.versions import renew_covers

REVIEW_CLAIMS = "repository.review_claims"


def on_suspension_changed(user: User, **_: Any) -> None:
    """The person's own claims, and those that only their work kept in sight."""
    start_job(REVIEW_CLAIMS, {"supplier_id": user.pk}, subject=user.pk, priority=ERASURE_PRIORITY)


def on_work_withdrawn(capture: Capture, **_: Any) -> None:
    if capture.trust == Trust.DISOWNED and capture.supplier:
        on_suspension_changed(capture.supplier)


@job_kind(REVIEW_CLAIMS, _("Choose pages' covers again"))
def review_claims(progress: Progress, supplier_id: int | None = None) -> None:
    """With no supplier, everybody's."""
    concerned = Q(supplier=supplier_id) | Q(trust__gte=Trust.DISOWNED) if supplier_id else Q()
    captures = Capture.objects.filter(IS_SENT, concerned)
    page_ids = list(captures.order_by("page_id").values_list("page_id", flat=True).distinct())
    starts = range(0, len(page_ids), BATCH)
    for start in progress.track(starts, len(starts)):
        _review(page_ids[start : start + BATCH])


def _review(page_ids: list[UUID]) -> None:
    """A page that is moved meanwhile is judged by its move."""
    places = Page.objects.filter(pk__in=page_ids).order_by("collection_id").values_list("collection_id", "pk")
    for collection_id, own in groupby(list(places), itemgetter(0)):
        with transaction.atomic():
            if collection := lock_collections(collection_id).get(collection_id):
                renew_covers(collection, collection.pages.filter(pk__in=[pk for _collection, pk in own]))
