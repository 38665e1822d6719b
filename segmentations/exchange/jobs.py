"""Imports and exports that run as jobs."""

import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any, cast

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.permissions import Action, may
from jobs.double_clicks import just_made, under_way
from jobs.models import Job, State
from jobs.progress import Progress
from jobs.service import start_job
from pageseg.errors import InputError
from pageseg.formats.data_set_read import read_items
from pageseg.formats.fields import storable
from pageseg.formats.records import PageRecord
from pageseg.formats.webis_pages import FILES as WEBIS_FILES
from repository import files
from repository.ids import new_id
from repository.locks import locked_collection
from repository.models import Collection
from repository.page_batches import actor_of
from repository.rights import ensure_may_add
from segmentations.exchange.collection_export import ExportOptions, check_export, export_collection
from segmentations.exchange.data_set_import import Importer, ImportOptions
from segmentations.exchange.export_contents import ExportContents
from segmentations.exchange.job_files import loss_of
from segmentations.exchange.models import EXPORT, FINISHED, IMPORT, JobFile

MOST_WAITING_EXPORTS = 3
MOST_KEPT_EXPORTS = 10


def start_import(
    owner: User, collection: Collection, upload: UploadedFile, options: Mapping[str, Any], form_key: str = ""
) -> Job:
    """`options` are those of `ImportOptions` that a form has.

    The same upload gives the same job while that runs, and afterwards too if it comes with the same `form_key`.
    """
    ensure_may_add(owner, collection)
    file = files.store_file(cast(IO[bytes], upload), ".upload")
    asked = {"name": storable(upload.name or "upload"), "options": dict(options)}
    with transaction.atomic():
        _ensure_may_import(owner, collection)
        same_file = JobFile.objects.filter(collection=collection, file=file, losses=None).values("subject")
        for job in Job.objects.filter(kind=IMPORT, owner=owner, subject__in=same_file).order_by("pk"):
            is_repeated = not job.is_finished or (form_key and job.arguments.get("form_key") == form_key)
            if is_repeated and asked.items() <= job.arguments.items():
                return job
        subject = JobFile.objects.create(subject=str(new_id()), collection=collection, file=file).subject
        return start_job(IMPORT, {**asked, "form_key": form_key}, owner=owner, collection=collection, subject=subject)


@transaction.atomic
def confirm_import(owner: User, dry_run: Job) -> Job:
    """Imports the file of a dry run, with the same options, and only once."""
    assert dry_run.collection is not None
    _ensure_may_import(owner, dry_run.collection)
    _upload_of(dry_run)
    for job in Job.objects.filter(kind=IMPORT, subject=dry_run.subject):
        if not job.arguments["options"].get("dry_run"):
            return job
    arguments = {**dry_run.arguments, "options": {**dry_run.arguments["options"], "dry_run": False}}
    return start_job(IMPORT, arguments, owner=owner, collection=dry_run.collection, subject=dry_run.subject)


@transaction.atomic
def start_export(owner: User, collection: Collection, options: ExportOptions, *, clicked: bool = False) -> Job:
    """Where the same is under way, gives that job. If it was `clicked`, also one that has only just ended."""
    locked_collection(collection)
    check_export(collection, options)
    own = Job.objects.filter(kind=EXPORT, owner=owner)
    arguments = {"options": {**asdict(options), "kinds": list(options.kinds)}}
    recent = under_way() | just_made() if clicked else under_way()
    for job in own.filter(recent, collection=collection).exclude(state=State.FAILED):
        if job.arguments == arguments and not loss_of(job.subject):
            return job
    if own.exclude(state__in=FINISHED).count() >= MOST_WAITING_EXPORTS:
        message = _("You have %(count)d exports under way. Wait for one to end.")
        raise InputError(message % {"count": MOST_WAITING_EXPORTS})
    oldest = own.filter(state__in=FINISHED).order_by("-pk").values_list("pk", flat=True)[MOST_KEPT_EXPORTS - 1 :]
    own.filter(pk__in=list(oldest)).delete()
    return start_job(EXPORT, arguments, owner=owner, collection=collection, subject=new_id())


def run_import(progress: Progress, name: str, options: dict[str, Any], **_unused: str) -> dict[str, Any]:
    job = progress.job
    owner, collection = _owner_and_collection(job, Action.IMPORT_DATA_SET)
    chosen = ImportOptions(collection=collection.slug, actor=owner, file_name=name, subject=job.subject, **options)
    with Importer(chosen) as importer, tempfile.TemporaryDirectory(prefix="mob-import-") as temporary:
        # A Webis file's name says whose work it holds. No other name reaches the disk.
        path = Path(temporary) / (name if name in WEBIS_FILES else "upload")
        with files.open_file(_upload_of(job)) as stored, path.open("wb") as copy:
            shutil.copyfileobj(stored, copy)
        done = 0
        for item in read_items(path, settings.MOB_LIMITS, name):
            importer.add(item)
            done += isinstance(item, PageRecord)
            progress.update(done, 0)
        report = importer.finish()
    return {**report.to_json(), "url": reverse("import-report", args=[job.pk])}


def run_export(progress: Progress, options: dict[str, Any]) -> dict[str, Any]:
    job = progress.job
    owner, collection = _owner_and_collection(job, Action.EXPORT_DATA_SET)
    chosen, contents = ExportOptions(**{**options, "kinds": tuple(options["kinds"])}), ExportContents(job)
    with tempfile.TemporaryDirectory(prefix="mob-export-") as temporary:
        path = Path(temporary) / "export.zip"
        written = export_collection(collection, owner, chosen, path, progress.track, contents)
        with path.open("rb") as file:
            contents.keep(files.store_file(file, ".zip"))
        size = path.stat().st_size
    return {
        "name": "-".join(filter(None, (collection.slug, chosen.release, chosen.format))) + ".zip",
        "captures": written.captures,
        "other_truths": written.other_truths,
        "without_text": written.without_text,
        **(asdict(written.rule) | {"splits": written.splits} if written.rule else {}),
        "notices": written.notices,
        "bytes": size,
        "download": reverse("api:export-file", args=[job.pk]),
        "url": reverse("export", args=[collection.slug]),
    }


def _ensure_may_import(owner: User, collection: Collection) -> None:
    """It locks the collection, so that the second of two clicks finds the job of the first."""
    ensure_may_add(owner, locked_collection(collection))


def _upload_of(job: Job) -> str:
    file = JobFile.objects.filter(subject=job.subject).values_list("file", flat=True).first()
    if (loss := loss_of(job.subject)) or not file:
        message = _("The uploaded file is no longer kept. %(reason)s Upload it again.")
        raise InputError(" ".join((message % {"reason": loss or ""}).split()))
    return file


def _owner_and_collection(job: Job, action: Action) -> tuple[User, Collection]:
    owner = actor_of(job)
    if job.collection is None or not may(owner, action):
        raise InputError(_("The person who started this may no longer do it. Start it again."))
    return owner, job.collection
