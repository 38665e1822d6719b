"""WARC files (ISO 28500).

MoB writes each response, and then the rendered page as a later `resource` record of the page's address. A replay tool
shows the newest version, which looks like the screenshot, and keeps the original a click away.
"""

import dataclasses
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from http.client import responses as reason_phrases
from typing import Any, cast
from urllib.parse import quote

import urllib3
from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeaders, StatusAndHeadersParserException
from warcio.warcwriter import WARCWriter

from pageseg.errors import InputError
from pageseg.files.archive import MAX_RESOURCES, UTF8_HTML, Archive, Resource, ascii_address
from pageseg.limits import DEFAULT_LIMITS, Limits
from pageseg.translation import gettext as _
from pageseg.translation import grouped
from pageseg.view import DEVICES, Device, View

RENDERED_HEADER = "MoB-Rendered"
WINDOW_HEADER = "MoB-Window"
UNPACKED_FACTOR = 3
"""An archive may unpack to this many times the greatest upload."""

# Bodies are stored unpacked, and cookies are nobody else's business.
_DROPPED_HEADERS = frozenset(
    ("content-type", "content-length", "content-encoding", "transfer-encoding", "set-cookie", "set-cookie2")
)
_HEADER_NAME = re.compile(r"[!#$%&'*+.^`|~\w-]+", re.ASCII)
_PRINTABLE = "".join(map(chr, range(32, 127)))
_WINDOW = re.compile(rf"({'|'.join(DEVICES)}) (light|dark) ([0-9]{{1,5}})")
_MAX_HEADER_BYTES = 2**18
_HEADERS_END = re.compile(rb"\n\r?\n")
_LENGTH = re.compile(rb"\ncontent-length: *(\d+)", re.IGNORECASE)
_BETWEEN_RECORDS = re.compile(rb"\s*")


def write(archive: Archive) -> bytes:
    """A WARC with each record gzipped. The page comes first, which is how `read` knows it."""
    records = io.BytesIO()
    writer = WARCWriter(records, gzip=False, warc_version="1.1")
    members = []

    def add(record: Any) -> None:
        writer.write_record(record)
        # warcio's own compression is fixed at the slowest level.
        members.append(gzip.compress(records.getvalue(), compresslevel=3, mtime=0))
        records.seek(0)
        records.truncate()

    add(writer.create_warcinfo_record("page.warc.gz", {"software": "MoB", "format": "WARC File Format 1.1"}))
    page = archive.find(archive.url)
    for resource in sorted(archive.resources, key=lambda resource: resource is not page):
        response = _response_record(writer, resource)
        add(response)
        add(_request_record(writer, resource, response.rec_headers.get_header("WARC-Record-ID")))
    if archive.rendered is not None:
        # Replay tools tell versions apart by the second.
        date = max(datetime.now(UTC), page.date + timedelta(seconds=1)) if page else datetime.now(UTC)
        body = archive.rendered.encode(errors="replace")
        fields = {RENDERED_HEADER: "true", "Content-Type": UTF8_HTML}
        if archive.width:
            fields[WINDOW_HEADER] = f"{archive.view.device} {'dark' if archive.view.dark else 'light'} {archive.width}"
        add(_record(writer, "resource", Resource(archive.url, body, date=date), body, fields))
    return b"".join(members)


def read(data: bytes, limits: Limits = DEFAULT_LIMITS) -> Archive:
    """The archive of the rendered page that the WARC holds, or else of its first HTML page."""
    reader = _Reader(limits.upload_bytes * UNPACKED_FACTOR)
    try:
        reader.read(data)
    except InputError:
        raise
    # warcio raises AttributeError for a record that is cut inside its headers.
    except (ArchiveLoadFailed, StatusAndHeadersParserException, AttributeError, ValueError) as error:
        raise _damaged() from error
    except (EOFError, OSError, zlib.error) as error:
        raise _damaged() from error
    resources = tuple(reader.resources)
    if reader.rendered:
        archive = Archive(reader.rendered.url, resources, reader.rendered.body.decode(errors="replace"))
        if window := _WINDOW.fullmatch(reader.window):
            view = View(cast(Device, window[1]), window[2] == "dark")
            return dataclasses.replace(archive, view=view, width=int(window[3]))
        return archive
    page = next((resource for resource in resources if resource.is_page), None)
    if page is None:
        raise InputError(_("The WARC file holds no HTML page. Archive a web page, with its http or https address."))
    return Archive(page.url, resources)


class _Reader:
    def __init__(self, max_bytes: int) -> None:
        self.resources: list[Resource] = []
        self.rendered: Resource | None = None
        self.window = ""
        self._max_bytes = self._bytes_left = max_bytes
        self._by_digest: dict[str, bytes] = {}

    def read(self, data: bytes) -> None:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(self._max_bytes + 1)
        if len(data) > self._max_bytes:
            raise self._too_large()
        for count, block in enumerate(_split_records(data)):
            if count > 3 * MAX_RESOURCES:
                raise InputError(
                    _("The WARC file has over %(limit)s records. Archive the page by itself.")
                    % {"limit": grouped(3 * MAX_RESOURCES)}
                )
            self._add(next(WARCIterator(io.BytesIO(block))))

    def _add(self, record: Any) -> None:
        fields, http = record.rec_headers, record.http_headers
        url = fields.get_header("WARC-Target-URI") or ""
        if record.rec_type not in ("response", "resource", "revisit") or not url.startswith(("http://", "https://")):
            return
        digest = fields.get_header("WARC-Payload-Digest") or ""
        body = self._by_digest.get(digest) if record.rec_type == "revisit" else self._body(record)
        if body is None:
            return
        self._by_digest[digest] = body
        date = datetime.fromisoformat(fields.get_header("WARC-Date") or datetime.now(UTC).isoformat())
        resource = Resource(url, body, record.content_type or "", date=date.astimezone(UTC))
        if http:
            resource = dataclasses.replace(
                resource,
                content_type=http.get_header("Content-Type") or "",
                status=int(http.get_statuscode()) if http.get_statuscode().isdecimal() else 200,
                headers=_kept(tuple(http.headers)),
            )
        if fields.get_header(RENDERED_HEADER):
            if self.rendered is None:
                self.rendered, self.window = resource, fields.get_header(WINDOW_HEADER) or ""
        else:
            self.resources.append(resource)

    def _body(self, record: Any) -> bytes | None:
        headers = {name.lower(): value for name, value in record.http_headers.headers} if record.http_headers else {}
        stream = record.raw_stream
        if "chunked" in headers.get("transfer-encoding", "").lower():
            stream = ChunkedDataReader(stream)
        encoding = {"content-encoding": headers.get("content-encoding", "")}
        try:
            packed = urllib3.HTTPResponse(io.BytesIO(stream.read()), encoding, preload_content=False)
            body = packed.read(self._bytes_left + 1, decode_content=True)
        except urllib3.exceptions.DecodeError:
            return None
        self._bytes_left -= len(body)
        if self._bytes_left < 0:
            raise self._too_large()
        return body

    def _too_large(self) -> InputError:
        return InputError(
            _("The WARC file unpacks to over %(megabytes)s MB. Archive the page by itself.")
            % {"megabytes": self._max_bytes // 2**20}
        )


def _split_records(data: bytes) -> Iterator[bytes]:
    """Each whole record. warcio would pass over a cut one, and spend minutes on endless headers or blank lines."""
    start = 0
    while start < len(data):
        end = _HEADERS_END.search(data, start, start + _MAX_HEADER_BYTES)
        length = end and _LENGTH.search(data, start, end.end())
        if not end or not length or end.end() + int(length[1]) > len(data):
            raise _damaged()
        stop = end.end() + int(length[1])
        has_http = b"application/http" in data[start : end.end()] and int(length[1]) > _MAX_HEADER_BYTES
        if has_http and not _HEADERS_END.search(data, end.end(), end.end() + _MAX_HEADER_BYTES):
            raise _damaged()
        yield data[start:stop]
        gap = _BETWEEN_RECORDS.match(data, stop)
        start = gap.end() if gap else stop


def _response_record(writer: WARCWriter, resource: Resource) -> Any:
    headers = [("Content-Type", _ascii(resource.content_type))] if resource.content_type else []
    headers += [*_kept(resource.headers), ("Content-Length", str(len(resource.body)))]
    status = f"{resource.status} {reason_phrases.get(resource.status, 'Unknown')}"
    return _record(writer, "response", resource, resource.body, {}, StatusAndHeaders(status, headers, "HTTP/1.1"))


def _request_record(writer: WARCWriter, resource: Resource, response_id: str) -> Any:
    host, _, path = ascii_address(resource.url).partition("://")[2].partition("/")
    headers = [("Host", host), ("Content-Length", str(len(resource.request_body)))]
    http = StatusAndHeaders(f"{resource.method} /{path} HTTP/1.1", headers, is_http_request=True)
    return _record(writer, "request", resource, resource.request_body, {"WARC-Concurrent-To": response_id}, http)


def _record(
    writer: WARCWriter,
    kind: str,
    resource: Resource,
    payload: bytes,
    fields: dict[str, str],
    http: StatusAndHeaders | None = None,
) -> Any:
    return writer.create_warc_record(
        ascii_address(resource.url),
        kind,
        payload=io.BytesIO(payload),
        length=len(payload),
        warc_content_type=fields.get("Content-Type", ""),
        warc_headers_dict={"WARC-Date": f"{resource.date:%Y-%m-%dT%H:%M:%SZ}", **fields},
        http_headers=http,
    )


def _kept(headers: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (name, _ascii(value))
        for name, value in headers
        if name.lower() not in _DROPPED_HEADERS and _HEADER_NAME.fullmatch(name)
    )


def _ascii(value: str) -> str:
    return quote(value, safe=_PRINTABLE, errors="replace")


def _damaged() -> InputError:
    return InputError(_("The WARC file is cut short or damaged. Copy it again, or archive the page again."))
