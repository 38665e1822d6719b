"""A capture's archive with its addresses pointed at MoB."""

import threading
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from urllib.parse import urlencode
from uuid import UUID

from django.conf import settings
from django.urls import reverse

from pageseg.capture.replay_addresses import rewrite
from pageseg.errors import InputError
from pageseg.files import warc
from pageseg.files.archive import FILE_ORIGIN, Archive, Resource
from repository import files
from repository.capturing.idle import IdleTimer
from repository.models import Capture
from repository.page_work import PageWork

ANY_KEY = "mob-viewers-key"
"""Stands in the addresses for the key of whoever looks."""


def file_address(capture_id: UUID, key: str, url: str = "") -> str:
    return f"{reverse('archived-file', args=[capture_id])}?{urlencode({'key': key, 'url': url})}"


def prepare_replay(capture: Capture) -> str | None:
    return _as_warc.prepare(("html", "warc"), capture)


def replayed_archive(capture: Capture) -> Archive:
    prepared = prepare_replay(capture)
    with _idle_timer.in_use(), _reading:
        return _load(capture, capture.html, capture.warc, prepared)


@lru_cache(maxsize=2)
def _load(capture: Capture, _html: str, _warc: str, prepared: str | None) -> Archive:
    """Kept for a short while, since a page asks for its resources one by one. A capture may gain a part."""
    return warc.read(files.read(prepared), settings.MOB_LIMITS) if prepared else _rewritten(capture)


@PageWork
def _as_warc(capture: Capture) -> bytes:
    return warc.write(_rewritten(capture))


def _rewritten(capture: Capture) -> Archive:
    stored = Archive(capture.page.url or FILE_ORIGIN, ())
    if capture.warc:
        stored = warc.read(files.read(capture.warc), settings.MOB_LIMITS)
    if stored.rendered is None and capture.html:
        stored = replace(stored, rendered=files.read(capture.html).decode())
    pointed = partial(rewrite, archive=stored, locate=partial(file_address, capture.pk, ANY_KEY))
    page, resources = stored.page(), list[Resource]()
    for resource in stored.resources:
        # One sheet that cannot be read must not cost the page.
        with suppress(InputError):
            resources.append(pointed(resource))
    return replace(stored, resources=tuple(resources), rendered=pointed(page).body.decode() if page else None)


_reading = threading.Lock()
_idle_timer = IdleTimer(30, _load.cache_clear)
