"""Undoing an import: a job that goes through its captures batch by batch, and can be taken up at any point."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from jobs.models import Job, State
from jobs.progress import Progress
from jobs.service import latest_job, retry_jobs, start_job
from pageseg.errors import InputError
from repository.locks import lock_collections
from repository.models import Capture, Collection
from repository.removal import BATCH, ERASURE_PRIORITY
from segmentations.exchange.job_files import lose
from segmentations.exchange.models import UNDO, Cause, Import, ImportedCapture, JobFile, Stage
from segmentations.exchange.undo_captures import MOST_NAMED, undo_captures
from segmentations.exchange.undo_leftovers import remove_leftovers
from segmentations.exchange.undo_plan import COUNTED, UndoPlan

_COLLECTION = "capture__page__collection"


def imports_of(collection: Collection) -> QuerySet[Import]:
    """With those whose own collection is gone and whose pages were moved here."""
    is_here = Exists(ImportedCapture.objects.filter(source=OuterRef("pk"), **{_COLLECTION: collection}))
    return Import.objects.filter(Q(collection=collection) | (Q(collection=None) & is_here)).select_related("actor")


def undo_summary(source: Import) -> dict[str, Any]:
    """What undoing it has removed and kept, or else what it would. Labels and categories that are in use will stay."""
    if source.stage == Stage.UNDONE:
        return {**source.outcome, "counts": {name: source.outcome["counts"].get(name, 0) for name in COUNTED}}
    plan = UndoPlan(source)
    marked = source.segmentations.filter(is_added=True, segmentation__author__data_set=source.data_set)
    staying = Capture.objects.filter(page__collection=source.collection_id).exclude(pk__in=plan.captures.values("pk"))
    return {
        "counts": plan.counts(),
        "kept": [str(pk) for pk in plan.kept.order_by("pk").values_list("capture", flat=True)[:MOST_NAMED]],
        "contributors": marked.values("segmentation__author").distinct().count(),
        "categories": [category.name for category in source.categories.all()],
        "labels": [label.slug for label in source.labels.all()],
        "collection": source.made_collection and source.collection_id is not None and not staying.exists(),
    }


@transaction.atomic
def start_undo(actor: User | None, source: Import) -> Job:
    """Asked again, it gives the same job, which it takes up if that failed."""
    source = Import.objects.select_for_update(no_key=True).get(pk=source.pk)
    if source.state == Stage.RUNNING:
        raise InputError(_("This import is still running. Undo it when it has ended."))
    if job := latest_job(UNDO, source.pk):
        if job.state == State.FAILED:
            retry_jobs(Job.objects.filter(pk=job.pk))
            job.refresh_from_db()
        return job
    if source.stage != Stage.UNDONE:
        moved_to = source.captures.exclude(**{_COLLECTION: source.collection_id}).values_list(_COLLECTION, flat=True)
        outcome = {"counts": {}, "kept": [], "moved_to": list(moved_to.distinct())} | source.outcome
        Import.objects.filter(pk=source.pk).update(stage=Stage.UNDOING, outcome=outcome)
        lose(JobFile.objects.filter(subject=source.subject).values_list("pk", flat=True), Cause.UNDO)
    # The job names no collection, since it may delete that.
    return start_job(UNDO, {"import_id": str(source.pk)}, owner=actor, subject=source.pk, priority=ERASURE_PRIORITY)


def run_undo(progress: Progress, import_id: str) -> dict[str, Any]:
    source = Import.objects.get(pk=import_id)
    links = source.captures.order_by("pk")
    done, total = 0, links.count()
    while collection_id := links.values_list(_COLLECTION, flat=True).first():
        progress.update(min(done, total), total)
        batch = list(links.filter(**{_COLLECTION: collection_id}).values_list("pk", flat=True)[:BATCH])
        undo_captures(source, collection_id, batch)
        for link_id in list(links.filter(pk__in=batch).values_list("pk", flat=True)):
            undo_captures(source, collection_id, [link_id])
        done += len(batch)
    progress.update(total, total)
    _finish(progress.job.owner, source)
    source.refresh_from_db()
    return {**undo_summary(source), "url": source.get_absolute_url()}


@transaction.atomic
def _finish(actor: User | None, source: Import) -> None:
    collections = lock_collections(*filter(None, [source.collection_id, *source.outcome.get("moved_to", [])]))
    source = Import.objects.select_for_update(no_key=True).get(pk=source.pk)
    if source.stage == Stage.UNDONE:
        return
    moved_to = [collections[pk] for pk in source.outcome.pop("moved_to") if pk in collections]
    outcome = source.outcome | remove_leftovers(source, moved_to)
    Import.objects.filter(pk=source.pk).update(stage=Stage.UNDONE, outcome=outcome)
    audit.record(actor, "import.undo", source.data_set, file=source, **outcome["counts"])
