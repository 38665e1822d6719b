"""Making captures in the worker's one browser, which stops when no page has come for a while."""

from django.conf import settings
from django.db import transaction

from pageseg.capture import missing_parts
from pageseg.capture.browser import Browser
from pageseg.capture.options import CaptureOptions, OnStage
from pageseg.capture.origins import Origin, of_page
from pageseg.files.page_read import read_page
from repository import files
from repository.captures import fill_capture, load_snapshot, store_snapshot
from repository.capturing.controls import Controls
from repository.capturing.idle import IdleTimer
from repository.locks import lock_pages
from repository.models import Capture, Page, Status

browser = Browser()
idle_timer = IdleTimer(20, browser.close)


def make(capture: Capture, file_name: str, controls: Controls, on_stage: OnStage) -> None:
    """Makes a pending or failed capture ready."""
    Capture.objects.filter(pk=capture.pk, status=Status.FAILED).update(status=Status.PENDING, reason="")
    options = controls.options(capture.page.collection)
    origin = _file_origin(capture, file_name) if capture.source else Origin(capture.page.url)
    with idle_timer.in_use():
        snapshot = browser.capture(origin, options, on_stage)
    fill_capture(capture, store_snapshot(snapshot, capture.supplier))


def fill_from_source(capture: Capture) -> None:
    """Gives an imported capture what it lacks, from its MHTML. Its own screenshot and boxes stay."""
    options = CaptureOptions(guard=None, limits=settings.MOB_LIMITS)
    with idle_timer.in_use():
        filled = missing_parts.complete(load_snapshot(capture), _file_origin(capture, "page"), browser, options)
    stored = store_snapshot(filled)
    with transaction.atomic():
        lock_pages(Page.objects.filter(pk=capture.page_id))
        # The import that brought the source may have been undone meanwhile.
        if Capture.objects.filter(pk=capture.pk, source=capture.source).exists():
            fill_capture(capture, stored)


def _file_origin(capture: Capture, name: str) -> Origin:
    return of_page(read_page(files.read(capture.source), name, limits=settings.MOB_LIMITS))
