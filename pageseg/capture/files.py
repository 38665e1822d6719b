"""Telling HTML, MHTML and WARC files apart, by what they hold."""

import gzip
import io
import re
import zlib
from pathlib import Path
from typing import Literal

from pageseg.capture import origins
from pageseg.capture.overlays import archive_without_overlay
from pageseg.errors import InputError
from pageseg.files import mhtml, warc
from pageseg.limits import DEFAULT_LIMITS, Limits
from pageseg.translation import gettext as _

_SNIFFED = 8192
_MIME_START = re.compile(
    rb"[\w-]+:.*?^content-type:\s*(multipart/|text/html)|content-type:\s*multipart/", re.I | re.S | re.M
)


def kind_of(data: bytes, name: str = "") -> Literal["html", "mhtml", "warc"]:
    """Needs only the file's first 100 kB."""
    start = (_unzip(data, _SNIFFED) if _is_zipped(data) else data[:_SNIFFED]).removeprefix(b"\xef\xbb\xbf").lstrip()
    suffix = Path(name.lower().removesuffix(".gz")).suffix
    if not start:
        raise InputError(_("The file is empty. Save the page again."))
    if start.startswith(b"%PDF-"):
        raise InputError(_("The file is a PDF, not a web page. Give an HTML, MHTML or WARC file."))
    if start.startswith(b"PK\x03\x04"):
        raise InputError(
            _("The file is a ZIP archive. Unpack it, and give the HTML, MHTML or WARC file that it holds.")
        )
    if start.startswith(b"WARC/") or suffix == ".warc":
        return "warc"
    return "mhtml" if _MIME_START.match(start) or (suffix in (".mhtml", ".mht") and start[:1] != b"<") else "html"


def origin_of(data: bytes, name: str, folder: Path | None = None, limits: Limits = DEFAULT_LIMITS) -> origins.Origin:
    """`folder` is where an HTML file's own styles and pictures may be read from."""
    kind = kind_of(data, name)
    if kind == "warc":
        return origins.of_archive(warc.read(data, limits))
    if _is_zipped(data):
        data = _unzip(data, limits.upload_bytes + 1)
    if len(data) > limits.upload_bytes:
        raise InputError(
            _("The file holds over %(megabytes)s MB. Use a smaller page.") % {"megabytes": limits.upload_bytes // 2**20}
        )
    if kind == "mhtml":
        return origins.of_archive(archive_without_overlay(mhtml.read(data)))
    return origins.of_html(data, name, folder)


def _is_zipped(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def _unzip(data: bytes, length: int) -> bytes:
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(length)
    except (EOFError, OSError, zlib.error) as error:
        raise InputError(_("The compressed file is cut short or damaged. Copy it again.")) from error
