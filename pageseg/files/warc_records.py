"""The answers that a WARC or ARC file holds, one in memory at a time."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import IO

from warcio.statusandheaders import StatusAndHeadersParser

from pageseg.errors import InputError
from pageseg.files.archive import HTML_TYPES, Resource, kept_headers
from pageseg.files.body_decode import decode_body
from pageseg.files.compression import DAMAGE, PIECE, Allowance, too_large
from pageseg.translation import gettext as _

_MAX_HEADER_BYTES = 2**18
_MAX_HEADER_LINES = 500
_BLANK_LINE = re.compile(rb"\n\r?\n")
_STATUS = re.compile(rb"HTTP/[\d.]+ +(\d{3})", re.IGNORECASE)
_ARC_LINE = re.compile(r"(?>(.+?) \S++ (\d{8})(\d{4,6})\d* )(\S++) (?:.* )?(\d++)\s*")
_DECLARED_HTML = re.compile(rb"\ncontent-type: *(text/html|application/xhtml)", re.IGNORECASE)
_PARSER = StatusAndHeadersParser([], verify=False)


@dataclass(frozen=True, slots=True)
class Record:
    fields: dict[str, str]
    """By names in lower case. An ARC record has those that it would have in a WARC."""
    block: bytes
    is_too_large: bool = False
    """Its block is then only the start."""

    @property
    def type(self) -> str:
        return self.fields.get("warc-type", "").lower()

    @property
    def url(self) -> str:
        return self.fields.get("warc-target-uri", "").strip("<>")

    @property
    def declares_html(self) -> bool:
        is_html = self.fields.get("content-type", "").lower().startswith(HTML_TYPES)
        return is_html or bool(_DECLARED_HTML.search(self.block, 0, 2**14))

    def answer(self, max_bytes: int, allowance: Allowance) -> tuple[Resource, bool]:
        """The resource, and whether it is whole."""
        if self.is_too_large:
            raise too_large(max_bytes)
        date = datetime.now(UTC)
        with suppress(ValueError, OverflowError):
            date = datetime.fromisoformat(self.fields.get("warc-date", "")).astimezone(UTC)
        is_whole = not self.fields.keys() & {"warc-truncated", "warc-segment-number"}
        content_type = self.fields.get("content-type", "")
        if not (status := self.type != "resource" and _STATUS.match(self.block)):
            return Resource(self.url, self.block, content_type.partition("application/http")[0], date=date), is_whole
        end = _BLANK_LINE.search(self.block, 0, _MAX_HEADER_BYTES)
        start = end.end() if end else _MAX_HEADER_BYTES
        headers = tuple(_PARSER.parse(io.BytesIO(self.block[:start])).headers)
        codings = " ".join(_values(headers, "content-encoding") + _values(headers, "transfer-encoding"))
        body, has_end = decode_body(self.block[start:], codings, max_bytes, allowance)
        if not codings and (length := "".join(_values(headers, "content-length")[:1])[:18]).isdecimal():
            has_end = len(body) >= int(length)
        content_type = "".join(_values(headers, "content-type")[-1:])
        return Resource(self.url, body, content_type, int(status[1]), kept_headers(headers), date), is_whole and has_end


def read_records(stream: IO[bytes], max_bytes: int) -> Iterator[Record]:
    """warcio's own iterator passes over a cut, and spends minutes on endless headers or blank lines."""
    try:
        while (fields := _next_fields(stream)) is not None:
            length = fields.get("content-length", "")
            if not length.isdecimal() or len(length) > 18:
                raise damaged()
            is_too_large = int(length) > max_bytes + _MAX_HEADER_BYTES
            block = stream.read(_MAX_HEADER_BYTES if is_too_large else int(length))
            left = int(length) - len(block)
            while left and (piece := stream.read(min(left, PIECE))):
                left -= len(piece)
            if left:
                raise damaged()
            yield Record(fields, block, is_too_large)
    except DAMAGE as error:
        raise damaged() from error


def _next_fields(stream: IO[bytes]) -> dict[str, str] | None:
    head = b""
    for _line in range(_MAX_HEADER_LINES):
        line = stream.readline(_MAX_HEADER_BYTES)
        if not line and not head:
            return None
        if line.isspace():
            if head:
                return {name.lower(): value for name, value in _PARSER.parse(io.BytesIO(head)).headers}
        elif line and len(head) < _MAX_HEADER_BYTES and (head or line.startswith(b"WARC/")):
            head += line
        elif not head and (arc := _ARC_LINE.fullmatch(line.decode(errors="replace"))):
            names = ("warc-type", "warc-target-uri", "warc-date", "content-type", "content-length")
            return dict(zip(names, ("response", arc[1], f"{arc[2]}T{arc[3]}Z", arc[4], arc[5]), strict=True))
        else:
            break
    raise damaged()


def _values(headers: tuple[tuple[str, str], ...], name: str) -> list[str]:
    return [value for key, value in headers if key.lower() == name]


def damaged() -> InputError:
    return InputError(_("The file is cut short or damaged. Copy it again, or archive the page again."))
