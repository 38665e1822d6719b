"""Removing a capture that an extension sent, once no work on it is left. It may show a page behind a login."""

from functools import partial
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import F

from repository.captures import PARTS
from repository.locks import lock_capture
from repository.models import Capture, Collection, Origin, Page
from repository.versions import renew_cover
from segmentations.models import Kind, Segmentation


def on_segmentation_withdrawn(capture: Capture, **_: Any) -> None:
    if capture.origin == Origin.EXTENSION:
        # The withdrawal holds the capture's lock, and the page's must be taken before that one.
        transaction.on_commit(partial(remove_if_unused, capture))


@transaction.atomic
def remove_if_unused(capture: Capture) -> None:
    page = Page.objects.select_for_update().filter(pk=capture.page_id).first()
    lock_capture(capture.pk)
    work = Segmentation.objects.filter(capture=capture)
    # What the built-in segmenters made of it is nobody's work.
    if page is None or work.exclude(kind=Kind.ALGORITHM, author=None).exists():
        return
    work.delete()
    Capture.objects.filter(pk=capture.pk).delete()
    _tidy(page)
    transaction.on_commit(partial(_remove_files, capture))


@transaction.atomic
def _remove_files(capture: Capture) -> None:
    for part in PARTS:
        name = getattr(capture, part)
        if name and not Capture.objects.filter(**{part: name}).exists():
            default_storage.delete(name)
            if part == "screenshot":
                default_storage.delete(f"thumbnails/{name.removesuffix('.png')}.webp")


def _tidy(page: Page) -> None:
    """A page with no capture goes too, since its address and title can be as private as its content."""
    if page.captures.exists():
        renew_cover(page)
    else:
        Collection.objects.filter(pk=page.collection_id).update(page_count=F("page_count") - 1)
        page.delete()
