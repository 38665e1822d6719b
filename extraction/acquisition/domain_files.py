"""The domain ontology, filled from the rows that a viewer sees. A small one is written on request, others by a job."""

import hashlib
from typing import TYPE_CHECKING

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from accounts.permissions import Viewer
from extraction.acquisition.models import AcquiredPage, Acquisition
from extraction.runs.visibility import finished_rows, visible_rows
from jobs.progress import Progress
from jobs.service import latest_job, start_job
from pageseg.mining.acquisition import read_ontology
from repository.locks import lock_collections
from repository.page_work import NotReady, refuse_if_just_failed

if TYPE_CHECKING:
    from pageseg.mining.acquisition.domain import Domain

JOB = "acquisition.fill"
FORMATS = {"turtle": ("text/turtle", ".ttl"), "json-ld": ("application/ld+json", ".jsonld")}
# What a request may read and write by itself.
SMALL_KNOWN = 50_000
_FEW_ROWS = 50


def known_domain(run: Acquisition) -> "Domain":
    from pageseg.mining.acquisition.domain import Domain  # The door to rdflib.

    return Domain(read_ontology(run.ontology), run.known.encode())


def domain_file(viewer: Viewer, run: Acquisition, format_name: str) -> str:
    rows = finished_rows(viewer, run)
    if _is_small(run, rows):
        return _filled(run, rows).serialize(format_name).decode()
    if run.domain_files.get("rows") == _digest(rows):
        return run.domain_files[format_name]
    last = latest_job(JOB, run.pk)
    refuse_if_just_failed(last)
    if last is None or last.is_finished:
        start_job(JOB, {"run_id": str(run.pk), "viewer_id": viewer.pk}, collection=run.collection, subject=run.pk)
    raise NotReady


def write_again(progress: Progress, run_id: str, viewer_id: int | None) -> None:
    if run := Acquisition.objects.filter(pk=run_id).first():
        write_ahead(run, User.objects.filter(pk=viewer_id or 0).first())


def write_ahead(run: Acquisition, viewer: User | None) -> None:
    """The files are kept with a digest of their rows, so they go only to those who see just these."""
    rows = visible_rows(viewer or AnonymousUser(), run)
    digest = _digest(rows)
    if _is_small(run, rows) or Acquisition.objects.filter(pk=run.pk, domain_files__rows=digest).exists():
        return
    domain = _filled(run, rows)
    files = {name: domain.serialize(name).decode() for name in FORMATS}
    with transaction.atomic():
        lock_collections(run.collection_id)
        if _digest(rows) == digest:
            Acquisition.objects.filter(pk=run.pk).update(domain_files={"rows": digest, **files})


def _is_small(run: Acquisition, rows: QuerySet[AcquiredPage]) -> bool:
    return rows.count() <= _FEW_ROWS and len(run.known) <= SMALL_KNOWN


def _digest(rows: QuerySet[AcquiredPage]) -> str:
    return hashlib.sha256(b"".join(pk.bytes for pk in rows.values_list("pk", flat=True))).hexdigest()


def _filled(run: Acquisition, rows: QuerySet[AcquiredPage]) -> "Domain":
    domain = known_domain(run)
    for row in rows.values("normalised", "url", "capture", "item", "item_url").iterator():
        if row["item"]:
            domain.add(row["normalised"], row["item_url"], listed_on=str(row["capture"] or row["url"]))
        else:
            domain.add(row["normalised"], row["url"])
    return domain
