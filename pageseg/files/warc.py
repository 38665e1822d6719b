"""WARC files (ISO 28500).

MoB writes each response, and then the rendered page as a later `resource` record of the page's address. A replay tool
shows the newest version, which looks like the screenshot, and keeps the original a click away.
"""

import gzip
import io
import uuid
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from http.client import responses as reason_phrases
from typing import IO, Any

from warcio.archiveiterator import ArchiveIterator
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from pageseg.errors import InputError
from pageseg.files.archive import UTF8_HTML, Archive, Resource, ascii_address, ascii_value, kept_headers
from pageseg.files.compression import Allowance, stream_of, unpacked
from pageseg.files.crawl import RENDERED_HEADER, ROLE_HEADER, ROUTE_HEADER, WINDOW_HEADER, Crawl, no_page
from pageseg.files.kinds import Notice
from pageseg.limits import DEFAULT_LIMITS, Limits

StoredAt = Callable[[str, str, str], str | None]
"""Takes a response's address, digest and date. Gives the date of an earlier one like it, or else remembers this one."""


class RecordWriter:
    """Appends whole records to a file, each gzipped by itself unless `is_packed` is off."""

    def __init__(self, file: IO[bytes], *, is_packed: bool = True, saved_at: datetime | None = None) -> None:
        self._file, self._is_packed, self._saved_at = file, is_packed, saved_at
        self._record = io.BytesIO()
        self._writer = WARCWriter(self._record, gzip=False, warc_version="1.1")

    def add_info(self, name: str) -> None:
        fields = {"software": "MoB", "format": "WARC File Format 1.1"}
        self._add(self._writer.create_warcinfo_record(ascii_value(name), fields))

    def add_response(self, resource: Resource, role: str) -> None:
        """Of a plain GET, whose request would say nothing more. `role` is that of `ROLE_HEADER`."""
        self._add(_response_record(self._writer, resource, {ROLE_HEADER: role}))

    def add_answer(self, resource: Resource) -> None:
        """The response and its request."""
        response = _response_record(self._writer, resource, {})
        self._add(response)
        self._add(_request_record(self._writer, resource, response.rec_headers.get_header("WARC-Record-ID")))

    def add_rendered(self, archive: Archive, html: str) -> None:
        page = archive.find(archive.url)
        # Replay tools tell versions apart by the second.
        date = max(datetime.now(UTC), page.date + timedelta(seconds=1)) if page else datetime.now(UTC)
        body = html.encode(errors="replace")
        fields = {RENDERED_HEADER: "true", "Content-Type": UTF8_HTML}
        if (route := archive.url.partition("#")[2]).startswith(("/", "!")):
            fields[ROUTE_HEADER] = ascii_value(route)
        if archive.width:
            fields[WINDOW_HEADER] = f"{archive.view.device} {'dark' if archive.view.dark else 'light'} {archive.width}"
        self._add(_record(self._writer, "resource", Resource(archive.url, body, date=date), body, fields))

    def add_capture(self, data: bytes, stored_at: StoredAt) -> None:
        """The records that `write` made of one page. A response that is stored already becomes a revisit of it."""
        for record in ArchiveIterator(io.BytesIO(data)):
            fields = record.rec_headers
            url, digest, date = map(fields.get_header, ("WARC-Target-URI", "WARC-Payload-Digest", "WARC-Date"))
            if record.rec_type == "response" and record.payload_length and (earlier := stored_at(url, digest, date)):
                same = {"WARC-Record-ID": fields.get_header("WARC-Record-ID"), "WARC-Date": date}
                self._add(self._writer.create_revisit_record(url, digest, url, earlier, record.http_headers, same))
            elif record.rec_type != "warcinfo":
                self._add(record)

    def _add(self, record: Any) -> None:
        if self._saved_at:
            fields = record.rec_headers
            date = min(datetime.fromisoformat(fields["WARC-Date"]), self._saved_at)
            fields.replace_header("WARC-Date", f"{date:%Y-%m-%dT%H:%M:%SZ}")
            fields.remove_header("WARC-Record-ID")
            own_id = uuid.uuid5(uuid.NAMESPACE_URL, f"{self._file.tell()} {fields.headers}")
            fields.add_header("WARC-Record-ID", f"<{own_id.urn}>")
        self._record.seek(0)
        self._record.truncate()
        self._writer.write_record(record)
        data = self._record.getvalue()
        # warcio's own compression is fixed at the slowest level.
        self._file.write(gzip.compress(data, compresslevel=3, mtime=0) if self._is_packed else data)


def write(archive: Archive, saved_at: datetime | None = None) -> bytes:
    """A WARC with each record gzipped. The page comes first, which is how `read` knows it.

    With `saved_at`, in UTC, no record is later and no id is random, so the same archive gives the same bytes.
    """
    file = io.BytesIO()
    writer = RecordWriter(file, saved_at=saved_at)
    writer.add_info("page.warc.gz")
    page = archive.find(archive.url)
    for resource in sorted(archive.resources, key=lambda resource: resource is not page):
        writer.add_answer(resource)
    if archive.rendered is not None:
        writer.add_rendered(archive, archive.rendered)
    return file.getvalue()


def read(data: bytes, limits: Limits = DEFAULT_LIMITS) -> Archive:
    """A stored archive of one page: the rendered page that it holds, or else its first HTML page."""
    reasons: list[str] = []
    allowance = Allowance(limits)
    crawl = Crawl("", lambda _name, reason: reasons.append(reason), limits, allowance)
    crawl.read(stream_of(unpacked(iter([data]), allowance)))
    if not (pages := crawl.pages()):
        raise next((InputError(reason) for reason in reasons if not isinstance(reason, Notice)), no_page())
    return crawl.archive(max(pages, key=crawl.is_captured), with_all=True)


def _response_record(writer: WARCWriter, resource: Resource, fields: dict[str, str]) -> Any:
    headers = [("Content-Type", ascii_value(resource.content_type))] if resource.content_type else []
    headers += [*kept_headers(resource.headers), ("Content-Length", str(len(resource.body)))]
    status = f"{resource.status} {reason_phrases.get(resource.status, 'Unknown')}"
    return _record(writer, "response", resource, resource.body, fields, StatusAndHeaders(status, headers, "HTTP/1.1"))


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
