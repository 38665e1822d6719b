"""The file store. A file's name is the hash of its content, so it never changes and is stored once."""

import hashlib
from typing import IO

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase, HttpResponseNotModified


def store(data: bytes, suffix: str) -> str:
    """Stores the content and gives its name. Call it before the transaction that records the name."""
    return _store(ContentFile(data), hashlib.sha256(data).hexdigest(), suffix)


def store_file(file: IO[bytes], suffix: str) -> str:
    """As `store`, for a seekable file that is too large to hold in memory."""
    content, digest = File(file), hashlib.sha256()
    for chunk in content.chunks():
        digest.update(chunk)
    content.seek(0)
    return _store(content, digest.hexdigest(), suffix)


def read(name: str) -> bytes:
    with open_file(name) as file:
        return file.read()


def open_file(name: str) -> File:
    return default_storage.open(name)


def serve(request: HttpRequest, name: str, content_type: str, download_as: str = "") -> HttpResponseBase:
    """Browsers ask again each time, so that losing the right to a file takes effect at once."""
    if not name:
        raise Http404
    etag = f'"{name.rpartition("/")[2]}"'
    response: HttpResponseBase
    if request.headers.get("If-None-Match") == etag:
        response = HttpResponseNotModified()
    else:
        response = FileResponse(
            open_file(name), content_type=content_type, as_attachment=bool(download_as), filename=download_as
        )
    response["ETag"] = etag
    response["Cache-Control"] = "private, no-cache"
    return response


def _store(content: File, digest: str, suffix: str) -> str:
    name = f"{digest[:2]}/{digest}{suffix}"
    if not default_storage.exists(name):
        default_storage.save(name, content)
    return name
