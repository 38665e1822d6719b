"""WARC files (ISO 28500).

MoB writes each response, and then the rendered page as a later `resource` record of the page's address. A replay tool
shows the newest version, which looks like the screenshot, and keeps the original a click away.
"""

import gzip
import io
from datetime import UTC, datetime, timedelta
from http.client import responses as reason_phrases
from typing import Any

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from pageseg.errors import InputError
from pageseg.files.archive import UTF8_HTML, Archive, Resource, ascii_address, ascii_value, kept_headers
from pageseg.files.compression import Allowance, stream_of, unpacked
from pageseg.files.crawl import RENDERED_HEADER, WINDOW_HEADER, Crawl, no_page
from pageseg.files.kinds import Notice
from pageseg.limits import DEFAULT_LIMITS, Limits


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
    """A stored archive of one page: the rendered page that it holds, or else its first HTML page."""
    reasons: list[str] = []
    allowance = Allowance(limits)
    crawl = Crawl("", lambda _name, reason: reasons.append(reason), limits, allowance)
    crawl.read(stream_of(unpacked(iter([data]), allowance)))
    if not (pages := crawl.pages()):
        raise next((InputError(reason) for reason in reasons if not isinstance(reason, Notice)), no_page())
    return crawl.archive(max(pages, key=crawl.is_captured), with_all=True)


def _response_record(writer: WARCWriter, resource: Resource) -> Any:
    headers = [("Content-Type", ascii_value(resource.content_type))] if resource.content_type else []
    headers += [*kept_headers(resource.headers), ("Content-Length", str(len(resource.body)))]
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
