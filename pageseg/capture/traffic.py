"""What a page loads: which requests are under way, and the answers, for the archive."""

import asyncio
import contextlib
import re
from datetime import UTC, datetime

from playwright.async_api import Error, Page, Request, Response

from pageseg.files.archive import HTML_TYPES, MAX_RESOURCES, Resource
from pageseg.text_files import decode_text

_NEVER_AWAITED = ("eventsource", "media", "websocket", "ping")
_TEXT_TYPE = re.compile(r"text/|.*(javascript|json|xml)")
_WHOLE_RANGE = re.compile(r"bytes 0-(\d+)/(\d+)")


class Traffic:
    def __init__(self, page: Page, *, record: bool, max_bytes: int) -> None:
        self.pending: set[Request] = set()
        self.document: Response | None = None
        """The latest answer for the page itself."""
        self.destination = ""
        """The address that the page itself was last sent to."""
        self.lost = 0
        """How many answers could not be kept."""
        self.failed: set[str] = set()
        """The addresses of the page's own scripts and style sheets that did not load."""
        self.has_scripts = False
        self._page = page
        self._record = record
        self._bytes_left = max_bytes
        self._responses: dict[Request, tuple[Response, datetime]] = {}
        self._readings: list[asyncio.Task[Resource | None]] = []
        page.on("request", self._start)
        page.on("response", self._answer)
        page.on("requestfinished", self._finish)
        page.on("requestfailed", self._fail)

    def stop_awaiting(self) -> None:
        """What is under way by now may never end, so later waits leave it out."""
        self.pending.clear()

    async def resources(self, seconds: float) -> tuple[Resource, ...]:
        self._record = False
        done, late = await asyncio.wait(self._readings, timeout=seconds) if self._readings else (set(), set())
        for reading in late:
            reading.cancel()
        self.lost += len(late)
        return tuple(resource for reading in self._readings if reading in done and (resource := reading.result()))

    def _start(self, request: Request) -> None:
        if request.is_navigation_request() and request.frame is self._page.main_frame:
            self.destination = request.url
        if request.resource_type not in _NEVER_AWAITED:
            self.pending.add(request)
        self.has_scripts |= request.resource_type == "script"

    def _answer(self, response: Response) -> None:
        request = response.request
        self._responses[request] = response, datetime.now(UTC)
        if request.is_navigation_request() and request.frame is self._page.main_frame:
            self.document = response
            self.failed.clear()
        # Some servers answer for a missing file with a page.
        is_page = response.ok and response.headers.get("content-type", "").startswith(HTML_TYPES)
        if self._is_own_code(request) and (response.status >= 400 or (is_page and request.resource_type != "script")):
            self.failed.add(request.url)

    def _fail(self, request: Request) -> None:
        self._drop(request)
        # What the page's own policy forbids is missing for everybody.
        if self._is_own_code(request) and request.failure != "csp":
            self.failed.add(request.url)

    def _is_own_code(self, request: Request) -> bool:
        return request.resource_type in ("script", "stylesheet") and request.frame is self._page.main_frame

    def _finish(self, request: Request) -> None:
        answer = self._responses.get(request)
        self._drop(request)
        if self._record and answer and request.url.startswith("http") and len(self._readings) < MAX_RESOURCES:
            self._readings.append(asyncio.create_task(self._read(*answer)))

    def _drop(self, request: Request) -> None:
        self.pending.discard(request)
        self._responses.pop(request, None)

    async def _read(self, response: Response, date: datetime) -> Resource | None:
        request, status, headers = response.request, response.status, dict(response.headers)
        if status == 206 and (span := _WHOLE_RANGE.fullmatch(headers.pop("content-range", ""))):
            status = 200 if int(span[1]) + 1 == int(span[2]) else status
        if status in (206, 304):
            return None
        body = await self._body(response) if 200 <= status < 300 and status != 204 else b""
        if body is None:
            self.lost += 1
            return None
        content_type = _as_decoded(headers.get("content-type", ""), body)
        lines = tuple((name, _as_sent(line)) for name, value in headers.items() for line in value.split("\n"))
        sent = request.post_data_buffer or b""
        return Resource(request.url, body, content_type, status, lines, date, request.method, sent)

    async def _body(self, response: Response) -> bytes | None:
        with contextlib.suppress(Error):
            if self._bytes_left > 0:
                body = await response.body()
                self._bytes_left -= len(body)
                return body if self._bytes_left >= 0 else None
        return None


def _as_sent(header: str) -> str:
    """Chromium reports a header's bytes as Latin-1, and servers write addresses in UTF-8."""
    return decode_text(header.encode("latin-1", errors="replace"))


def _as_decoded(content_type: str, body: bytes) -> str:
    """Chromium hands text over in UTF-8, whatever it was sent in, and the header must say so."""
    media_type = content_type.partition(";")[0].strip().lower()
    is_utf8 = _TEXT_TYPE.match(media_type) and not body.isascii() and body.decode(errors="ignore").encode() == body
    return f"{media_type}; charset=utf-8" if is_utf8 else content_type
