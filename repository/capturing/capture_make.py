"""Making captures in the worker's one browser, which stops when no page has come for a while."""

from dataclasses import replace

from django.conf import settings
from django.db import transaction

from jobs.models import Job
from pageseg.capture import missing_parts
from pageseg.capture.browser import Browser
from pageseg.capture.options import CaptureOptions, OnStage
from pageseg.capture.origins import of_page
from pageseg.files.page_read import FilePage, read_page
from repository import files
from repository.captures import fill_capture, load_snapshot, store_snapshot
from repository.capturing.controls import Controls
from repository.capturing.idle import IdleTimer
from repository.capturing.upload_unpack import Upload
from repository.locks import lock_pages
from repository.models import Capture, Page, Status

browser = Browser()
idle_timer = IdleTimer(20, browser.close)


def make(capture: Capture, job: Job, on_stage: OnStage) -> bool:
    """Makes a pending or failed capture ready. True if its file held other pages too."""
    Capture.objects.filter(pk=capture.pk, status=Status.FAILED).update(status=Status.PENDING, reason="")
    options = Controls.among(job.arguments).options(capture.page.collection)
    upload = Upload(job, capture) if "is_address_given" in job.arguments else None
    if upload:
        page = upload.unpack()
    elif capture.source:
        page = _source_page(capture, job.arguments.get("file_name", "page"))
    else:
        page = FilePage("", b"", capture.page.url, form="address")
    with idle_timer.in_use():
        snapshot = browser.capture(of_page(page), options, on_stage)
    stored = store_snapshot(replace(snapshot, notes=(*page.notes, *snapshot.notes)), capture.supplier)
    with transaction.atomic():
        if upload:
            upload.settle(page)
        fill_capture(capture, stored)
    return bool(upload and upload.others)


def fill_from_source(capture: Capture) -> None:
    """Gives an imported capture what it lacks, from its MHTML. Its own screenshot and boxes stay."""
    options = CaptureOptions(guard=None, limits=settings.MOB_LIMITS)
    with idle_timer.in_use():
        origin = of_page(_source_page(capture, "page"))
        filled = missing_parts.complete(load_snapshot(capture), origin, browser, options)
    stored = store_snapshot(filled)
    with transaction.atomic():
        lock_pages(Page.objects.filter(pk=capture.page_id))
        # The import that brought the source may have been undone meanwhile.
        if Capture.objects.filter(pk=capture.pk, source=capture.source).exists():
            fill_capture(capture, stored)


def _source_page(capture: Capture, name: str) -> FilePage:
    return read_page(files.read(capture.source), name, limits=settings.MOB_LIMITS)
