"""Showing an archived page, in a sandbox with no origin, where no script runs and only its archive loads."""

import dataclasses
import threading
from functools import lru_cache
from typing import TYPE_CHECKING
from urllib.parse import urlencode
from uuid import UUID

from django.conf import settings
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_exempt

from accounts.models import User
from accounts.permissions import Action, Viewer, requires
from repository import files
from repository.capturing.idle import IdleTimer
from repository.visibility import capture_or_404

if TYPE_CHECKING:
    from pageseg.files.archive import Archive

KEY_SECONDS = 3600
# Anything else goes out as plain bytes, so that no page of MoB can be made to run an archived script.
_SHOWN_TYPES = ("text/html", "text/css", "image/", "font/", "video/", "audio/")


@requires(Action.READ)
def archive(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    capture = capture_or_404(request.user, capture_id)
    key = _signer(capture_id).sign(str(request.user.pk)) if request.user.is_authenticated else ""
    return render(request, "capturing/archive.html", {"capture": capture, "frame": _address(capture_id, key)})


@requires(Action.READ)
@xframe_options_exempt
def archived_file(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    """The page, or with `url` one of its resources. A sandbox sends no cookies, so `key` says who is looking."""
    from pageseg.capture.replay_addresses import rewrite

    key, url = request.GET.get("key", ""), request.GET.get("url", "")
    capture = capture_or_404(_viewer(request, capture_id, key), capture_id)
    if not capture.warc and not capture.html:
        raise Http404
    with _idle_timer.in_use(), _reading:
        stored = _load(capture.warc, capture.html, capture.page.url)
    resource = stored.find(url) if url else stored.page()
    if resource is None or resource.status != 200:
        response = HttpResponse(status=404)
    else:
        resource = rewrite(resource, stored, lambda found: _address(capture_id, key, found))
        is_shown = resource.media_type.startswith(_SHOWN_TYPES) and resource.content_type.isprintable()
        content_type = resource.content_type if is_shown and "," not in resource.content_type else ""
        response = HttpResponse(resource.body, content_type=content_type or "application/octet-stream")
    own = f"{request.get_host()}{request.path}"
    response["Content-Security-Policy"] = (
        f"sandbox; default-src {own} data:; style-src {own} data: 'unsafe-inline'; "
        "script-src 'none'; object-src 'none'; base-uri 'none'; form-action 'none'"
    )
    response["Referrer-Policy"] = "no-referrer"
    response["Cache-Control"] = "private, no-cache"
    # Fonts need this. Browsers do not apply a wildcard to requests that carry cookies.
    response["Access-Control-Allow-Origin"] = "*"
    return response


def _viewer(request: HttpRequest, capture_id: UUID, key: str) -> Viewer:
    try:
        return User.objects.get(pk=_signer(capture_id).unsign(key, max_age=KEY_SECONDS), is_active=True)
    except (signing.BadSignature, User.DoesNotExist):
        return request.user


def _signer(capture_id: UUID) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"archive:{capture_id}")


def _address(capture_id: UUID, key: str, url: str = "") -> str:
    return f"{reverse('archived-file', args=[capture_id])}?{urlencode({'key': key, 'url': url})}"


@lru_cache(maxsize=2)
def _load(warc_name: str, html_name: str, url: str) -> "Archive":
    """Kept for a short while, since a page asks for its resources one by one."""
    from pageseg.files import warc
    from pageseg.files.archive import FILE_ORIGIN, Archive

    stored = warc.read(files.read(warc_name), settings.MOB_LIMITS) if warc_name else Archive(url or FILE_ORIGIN, ())
    if stored.rendered is None and html_name:
        return dataclasses.replace(stored, rendered=files.read(html_name).decode())
    return stored


_reading = threading.Lock()
_idle_timer = IdleTimer(30, _load.cache_clear)
