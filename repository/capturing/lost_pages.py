"""A finished list's job holds its addresses and its report, so it goes when one of its pages leaves the collection."""

from typing import Any
from uuid import UUID

from jobs.models import Job, State
from repository.capturing.list_jobs import LIST_JOB
from repository.models import Collection, Page


def on_pages_moved(source: Collection, page_ids: list[UUID], **_: Any) -> None:
    on_captures_erasing(source, page_ids)


def on_captures_erasing(collection: Collection, page_ids: list[UUID], **_: Any) -> None:
    """A list that failed is kept for its retry, with the other addresses."""
    lost = set(Page.objects.filter(pk__in=page_ids).values_list("url", flat=True)) - {""}
    if not lost:
        return
    for job in Job.objects.filter(kind=LIST_JOB, collection=collection, state__in=[State.DONE, State.FAILED]):
        addresses = job.arguments["addresses"]
        if lost.isdisjoint(addresses):
            continue
        if job.state == State.DONE:
            job.delete()
            continue
        lines = job.arguments.get("lines") or range(1, len(addresses) + 1)
        kept = {address: line for address, line in zip(addresses, lines, strict=True) if address not in lost}
        job.arguments |= {"addresses": list(kept), "lines": list(kept.values()), "skipped": []}
        job.save(update_fields=["arguments"])
