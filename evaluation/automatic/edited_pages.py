"""Sending a migrated or filtered page. It is a stranger's HTML, so it gets no origin, no script and no network."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

_POLICY = (
    "sandbox; default-src data:; style-src data: 'unsafe-inline'; "
    "script-src 'none'; object-src 'none'; base-uri 'none'; form-action 'none'"
)


def page_response(html: bytes, file_name: str, download: bool) -> HttpResponse:
    response = HttpResponse(html, content_type="text/html; charset=utf-8")
    response["Content-Security-Policy"] = _POLICY
    response["Content-Disposition"] = content_disposition_header(download, file_name) or ""
    response["X-Frame-Options"] = "SAMEORIGIN"
    response["Cache-Control"] = "private, no-cache"
    return response
