"""Imports and exports that run as jobs, and the files that they keep for a day."""

import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from accounts.permissions import Action, may
from pageseg.errors import InputError
from pageseg.formats.fields import storable
from pageseg.formats.records import PageRecord
from pageseg.formats.webis_pages import FILES as WEBIS_FILES
from repository.ids import new_id
from repository.jobs.models import Job, State
from repository.jobs.progress import Progress
from repository.jobs.service import start_job
from repository.models import Collection, Page
from segmentations.exchange.exporting import ExportOptions, export_collection
from segmentations.exchange.importing import Importer, ImportOptions

IMPORT, EXPORT = "exchange.import", "exchange.export"
KEPT_FOR = timedelta(days=1)
MOST_WAITING_EXPORTS = 3
MOST_KEPT_EXPORTS = 10
_FINISHED = (State.DONE, State.FAILED)


def start_import(owner: User, collection: Collection, upload: UploadedFile, options: Mapping[str, Any]) -> Job:
    """`options` are those of `ImportOptions`, but for the collection and the actor."""
    subject = str(new_id())
    default_storage.save(file_of(subject), upload)
    arguments = {"name": storable(upload.name or "upload"), "options": dict(options)}
    return start_job(IMPORT, arguments, owner=owner, collection=collection, subject=subject)


def confirm_import(owner: User, dry_run: Job) -> Job:
    """Imports the file of a dry run, with the same options."""
    arguments = {**dry_run.arguments, "options": {**dry_run.arguments["options"], "dry_run": False}}
    return start_job(IMPORT, arguments, owner=owner, collection=dry_run.collection, subject=dry_run.subject)


def start_export(owner: User, collection: Collection, options: ExportOptions) -> Job:
    own = Job.objects.filter(kind=EXPORT, owner=owner)
    if own.exclude(state__in=_FINISHED).count() >= MOST_WAITING_EXPORTS:
        message = _("You have %(count)d exports under way. Wait for one to end.")
        raise InputError(message % {"count": MOST_WAITING_EXPORTS})
    _forget(own.filter(state__in=_FINISHED).order_by("-pk")[MOST_KEPT_EXPORTS - 1 :])
    return start_job(EXPORT, {"options": asdict(options)}, owner=owner, collection=collection, subject=new_id())


def run_import(progress: Progress, name: str, options: dict[str, Any]) -> dict[str, Any]:
    from pageseg.formats.reading import read_items

    job = progress.job
    owner, collection = _owner_and_collection(job, Action.IMPORT_DATA_SET)
    importer = Importer(ImportOptions(collection=collection.slug, actor=owner, **options))
    with tempfile.TemporaryDirectory(prefix="mob-import-") as temporary:
        # A Webis file's name says whose work it holds. No other name reaches the disk.
        path = Path(temporary) / (name if name in WEBIS_FILES else "upload")
        with default_storage.open(file_of(job.subject)) as stored, path.open("wb") as copy:
            shutil.copyfileobj(stored, copy)
        done = 0
        for item in read_items(path, settings.MOB_LIMITS, name):
            importer.add(item)
            done += isinstance(item, PageRecord)
            progress.update(done, 0)
    report = importer.finish()
    if not report.dry_run:
        audit.record(owner, "collection.import", collection.slug, file=name, **report.counts)
    return {**report.to_json(), "url": reverse("import-report", args=[job.pk])}


def run_export(progress: Progress, options: dict[str, Any]) -> dict[str, Any]:
    job = progress.job
    owner, collection = _owner_and_collection(job, Action.EXPORT_DATA_SET)
    chosen, left_out = ExportOptions(**{**options, "kinds": tuple(options["kinds"])}), _taken_down_digest(job)
    with tempfile.TemporaryDirectory(prefix="mob-export-") as temporary:
        path = Path(temporary) / "export.zip"
        captures = export_collection(collection, owner, chosen, path, progress.track)
        default_storage.delete(file_of(job.subject))
        with path.open("rb") as file:
            default_storage.save(file_of(job.subject), File(file))
        size = path.stat().st_size
    return {
        "name": f"{collection.slug}-{chosen.format}.zip",
        "captures": captures,
        "bytes": size,
        "taken_down": left_out,
        "download": reverse("api:export-file", args=[job.pk]),
        "url": reverse("export", args=[collection.slug]),
    }


def ensure_nothing_taken_down(export: Job) -> None:
    """A finished file may hold a page that was taken down after the export began."""
    if export.result["taken_down"] != _taken_down_digest(export):
        raise InputError(_("A page of the collection was taken down or restored since this export. Start a new one."))


def forget_expired() -> None:
    finished = Job.objects.filter(kind__in=(IMPORT, EXPORT), state__in=_FINISHED)
    _forget(finished.filter(seen_at__lt=timezone.now() - KEPT_FOR)[:20])


def file_of(subject: str) -> str:
    """The upload of an import, or the result of an export."""
    return f"exchange/{subject}"


def _taken_down_digest(job: Job) -> str:
    pages = Page.objects.filter(collection=job.collection_id, taken_down=True).order_by("pk")
    return salted_hmac(EXPORT, ",".join(map(str, pages.values_list("pk", flat=True))), algorithm="sha256").hexdigest()


def _forget(jobs: QuerySet[Job]) -> None:
    for job in jobs:
        # A dry run shares its upload with the import that followed it.
        if not Job.objects.filter(kind=job.kind, subject=job.subject).exclude(pk=job.pk).exists():
            default_storage.delete(file_of(job.subject))
        job.delete()


def _owner_and_collection(job: Job, action: Action) -> tuple[User, Collection]:
    if job.owner is None or job.collection is None or not may(job.owner, action):
        raise InputError(_("The person who started this may no longer do it. Start it again."))
    return job.owner, job.collection
