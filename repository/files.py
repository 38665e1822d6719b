"""The file store. A file's name is the hash of its content, so it never changes and is stored once."""

import errno
import hashlib
import logging
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from typing import IO, Protocol, cast

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage, storages
from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase, HttpResponseNotModified

from repository.file_notices import hold

logger = logging.getLogger(__name__)

# MoB 0.1.0 named the files of imports and exports by their job.
_NAME = re.compile(r"[0-9a-f]{2}/(?P<digest>[0-9a-f]{64})(\.\w+)*|exchange/[0-9a-f-]{36}")
# By the suffix of the file that it is drawn from, a picture's folder and suffix.
_DERIVED = {".png": ("thumbnails/", ".webp"), ".json": ("sketches/", ".svg")}


class FileGone(FileNotFoundError):
    """Its row was erased after it was read."""


class FileStore(Protocol):
    """What MoB needs of a storage, beyond Django's own methods."""

    def prepare(self) -> None:
        """Called at the start of a server or worker. Raises OSError if files cannot be kept there."""

    def state(self) -> str:
        """`ok`, `full` or `down`."""

    def names(self) -> Iterator[str]: ...

    def delete_all(self, names: Iterable[str]) -> None:
        """Passes over those that are not there."""


def file_store() -> FileStore:
    return cast(FileStore, storages["default"])


def is_file_name(text: str) -> bool:
    return _NAME.fullmatch(text) is not None


def digest_in(name: str) -> str | None:
    """The SHA-256 that the name promises."""
    return match["digest"] if (match := _NAME.fullmatch(name)) else None


def derived_from(name: str) -> str:
    """The name of a screenshot's thumbnail or a layout's sketch, which stays and goes with it. Else empty."""
    for suffix, (folder, own_suffix) in _DERIVED.items():
        if name.endswith(suffix):
            return f"{folder}{name.removesuffix(suffix)}{own_suffix}"
    return ""


def source_of(name: str) -> str:
    """The reverse of `derived_from`. Any other file is its own source."""
    for suffix, (folder, own_suffix) in _DERIVED.items():
        if name.startswith(folder) and name.endswith(own_suffix):
            return name.removeprefix(folder).removesuffix(own_suffix) + suffix
    return name


def store(data: bytes, suffix: str) -> str:
    """Stores the content and gives its name. Call it before the transaction that records the name."""
    return _store(ContentFile(data), name_of(data, suffix))


def name_of(data: bytes, suffix: str) -> str:
    """The name that `store` would give."""
    return _name(hashlib.sha256(data).hexdigest(), suffix)


def store_file(file: IO[bytes], suffix: str) -> str:
    """As `store`, for a seekable file that is too large to hold in memory."""
    content, digest = File(file), hashlib.sha256()
    for chunk in content.chunks():
        digest.update(chunk)
    content.seek(0)
    return _store(content, _name(digest.hexdigest(), suffix))


def read(name: str) -> bytes:
    with open_file(name) as file:
        return file.read()


def open_file(name: str) -> File:
    try:
        return default_storage.open(name)
    except FileNotFoundError as error:
        raise FileGone(errno.ENOENT, "It is not in the file store", name) from error


def serve(request: HttpRequest, name: str, content_type: str, download_as: str = "") -> HttpResponseBase:
    return _serve(request, name, lambda: open_file(name), content_type, download_as)


def serve_derived(request: HttpRequest, source: str, draw: Callable[[], bytes], content_type: str) -> HttpResponseBase:
    """Draws the picture on first use, and each time while the store has no room for it."""
    name = derived_from(source)

    def open_or_draw() -> IO[bytes]:
        with suppress(FileGone):
            return open_file(name)
        picture = draw()
        try:
            default_storage.save(name, ContentFile(picture))
            if not default_storage.exists(source):
                # The collector came by during the drawing.
                default_storage.delete(name)
        except OSError as error:
            logger.warning("%s cannot be kept: %s", name, error)
        return BytesIO(picture)

    return _serve(request, name, open_or_draw, content_type)


def _serve(
    request: HttpRequest, name: str, content: Callable[[], IO[bytes]], content_type: str, download_as: str = ""
) -> HttpResponseBase:
    """Browsers ask again each time, so that losing the right to a file takes effect at once."""
    if not name:
        raise Http404
    etag = f'"{name.rpartition("/")[2]}"'
    response: HttpResponseBase
    if request.headers.get("If-None-Match") == etag:
        response = HttpResponseNotModified()
    else:
        response = FileResponse(
            content(), content_type=content_type, as_attachment=bool(download_as), filename=download_as
        )
    response["ETag"] = etag
    response["Cache-Control"] = "private, no-cache"
    return response


def _name(digest: str, suffix: str) -> str:
    return f"{digest[:2]}/{digest}{suffix}"


def _store(content: File, name: str) -> str:
    hold([name])
    if not default_storage.exists(name):
        default_storage.save(name, content)
    return name
