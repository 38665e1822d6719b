"""Adding a list of addresses in a job, which reports every line that it leaves out."""

import hashlib
import json
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import audit
from jobs.double_clicks import just_made, under_way
from jobs.kinds import job_kind
from jobs.models import Job
from jobs.progress import Progress
from jobs.service import start_job
from jobs.stored_text import storable
from pageseg.errors import InputError
from pageseg.files.address_list import AddressList, Skip
from repository.capturing.capture_order import LIST_PRIORITY, Order, known_captures, order_address
from repository.capturing.controls import Controls
from repository.locks import locked_collection
from repository.models import Capture
from repository.page_batches import actor_of
from repository.pages import with_url
from repository.versions import in_view

LIST_JOB = "capturing.list"


@dataclass(frozen=True)
class ListReport:
    added: int
    skipped: dict[Skip, list[tuple[int, str]]]
    """The number and the text of each line."""


@transaction.atomic
def order_list(order: Order, listed: AddressList, *, again: bool) -> Job:
    """`again` also captures the pages that the collection has in this view. The same list twice is one job."""
    arguments = {
        "addresses": listed.addresses,
        "lines": listed.lines,
        "skipped": [(line, storable(text), reason) for line, text, reason in listed.skipped],
        "category_id": order.category and order.category.pk,
        "again": again,
        **order.controls.to_json(),
    }
    collection = locked_collection(order.collection)
    digest = hashlib.sha256(json.dumps([order.supplier.pk, collection.pk, arguments]).encode()).hexdigest()
    same = Job.objects.filter(under_way() | just_made(), kind=LIST_JOB, subject=digest)
    if job := same.first():
        return job
    audit.record(order.supplier, "capture.list", collection.slug, addresses=len(listed.addresses))
    return start_job(LIST_JOB, arguments, owner=order.supplier, collection=collection, subject=digest)


def report_of(job: Job) -> ListReport:
    skipped = defaultdict(list)
    for line, text, reason in sorted(job.result.get("skipped", [])):
        skipped[Skip(reason)].append((line, text))
    return ListReport(job.result.get("added", 0), {reason: skipped[reason] for reason in Skip if reason in skipped})


@job_kind(LIST_JOB, _("Adding a list of pages"))
def add_list(progress: Progress, addresses: list[str], category_id: int | None, **asked: Any) -> dict[str, Any]:
    job = progress.job
    assert job.collection is not None
    category = job.collection.categories.filter(pk=category_id).first() if category_id else None
    lines = asked.get("lines") or range(1, len(addresses) + 1)
    skipped, added = list(asked.get("skipped", [])), 0
    for line, address in progress.track(zip(lines, addresses, strict=True), len(addresses)):
        # Anew for each address, since the right to add may end while a long list runs.
        order = Order(actor_of(job), job.collection, category, Controls.among(asked), LIST_PRIORITY)
        if reason := _add(order, address, job, again=asked.get("again", True)):
            skipped.append((line, address, reason))
        else:
            added += 1
    url = reverse("manage-captures", query={"collection": job.collection.slug, "list": str(job.pk)})
    return {"url": url, "added": added, "skipped": skipped}


def _add(order: Order, address: str, job: Job, *, again: bool) -> Skip | None:
    page = with_url(order.collection.pages.all(), address)
    # A second run of this job finds the captures of the first.
    own = Capture.objects.filter(in_view(order.view), supplier=order.supplier, created_at__gte=job.created_at)
    if own.filter(page__in=page.filter(taken_down=False)).exists():
        return None
    if not again and known_captures(order, [address]).exists():
        return Skip.KNOWN
    try:
        order_address(order, address)
    except InputError:
        if page.filter(taken_down=True).exists():
            return Skip.TAKEN_DOWN
        raise
    return None
