"""Showing an archived page, in a sandbox with no origin, where no script runs and only its archive loads."""

from urllib.parse import quote_plus
from uuid import UUID

from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.clickjacking import xframe_options_exempt

from accounts.models import User
from accounts.permissions import Action, Viewer, requires
from repository.capturing.replayed_archive import ANY_KEY, file_address, prepare_replay, replayed_archive
from repository.visibility import capture_or_404

KEY_SECONDS = 3600
# Anything else goes out as plain bytes, so that no page of MoB can be made to run an archived script.
_SHOWN_TYPES = ("text/html", "text/css", "image/", "font/", "video/", "audio/")


@requires(Action.READ)
def archive(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    capture = capture_or_404(request.user, capture_id)
    prepare_replay(capture)
    key = _signer(capture_id).sign(str(request.user.pk)) if request.user.is_authenticated else ""
    return render(request, "capturing/archive.html", {"capture": capture, "frame": file_address(capture_id, key)})


@requires(Action.READ)
@xframe_options_exempt
def archived_file(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    """The page, or with `url` one of its resources. A sandbox sends no cookies, so `key` says who is looking."""
    key, url = request.GET.get("key", ""), request.GET.get("url", "")
    capture = capture_or_404(_viewer(request, capture_id, key), capture_id)
    if not capture.warc and not capture.html:
        raise Http404
    stored = replayed_archive(capture)
    resource = stored.find(url) if url else stored.page()
    if resource is None or resource.status != 200:
        response = HttpResponse(status=404)
    else:
        body = resource.body.replace(f"?key={ANY_KEY}".encode(), f"?key={quote_plus(key)}".encode())
        is_shown = resource.media_type.startswith(_SHOWN_TYPES) and resource.content_type.isprintable()
        content_type = resource.content_type if is_shown and "," not in resource.content_type else ""
        response = HttpResponse(body, content_type=content_type or "application/octet-stream")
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
