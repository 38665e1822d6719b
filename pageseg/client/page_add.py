"""Adding addresses and saved files, and waiting for their captures."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterable, Sized
from pathlib import Path

from pageseg.client.address import route
from pageseg.client.connection import Body, as_json
from pageseg.client.errors import ApiError, PagesFailed, Unreachable, WaitTimeout
from pageseg.client.progress import Waiter
from pageseg.client.records import Capture, Json, read
from pageseg.client.saved_pages import as_upload
from pageseg.errors import InputError
from pageseg.files import page_read
from pageseg.formats.records import Notice
from pageseg.view import device_of_width

# A site lets a person have 1,000 waiting.
_MOST_WAITING = 100
_MOST_NAMED = 10


class PageAdder:
    """`order` has the fields of `POST captures` that all pages share."""

    def __init__(self, waiter: Waiter, order: Json, usual_width: int, again: bool) -> None:
        self._waiter, self._site, self._order, self._again = waiter, waiter.connection, order, again
        device = order["device"] or device_of_width(order["width"] or usual_width)
        self._view = device, order["dark"]
        self._waiting: deque[tuple[str, Capture]] = deque()
        self._ready: dict[str, Capture] = {}
        self._failures: list[Notice] = []

    def add(self, sources: Iterable[str | Path], on_failure: Callable[[Notice], object] | None) -> list[Capture]:
        self._tell = on_failure or self._failures.append
        with self._waiter.bar("Capturing", total=len(sources) if isinstance(sources, Sized) else None) as self._bar:
            for source in sources:
                self._order_source(source)
            while self._waiting:
                self._finish_oldest()
        captures, failures = list(self._ready.values()), self._failures
        if failures:
            lines = "".join(f"\n  {failure}" for failure in failures[:_MOST_NAMED])
            more = f"\n  and {len(failures) - _MOST_NAMED} more" * (len(failures) > _MOST_NAMED)
            counts = f"{len(failures)} could not be added, and {len(captures)} are ready:"
            remedy = "Mend those and call again, or give on_failure=print to go on without them."
            raise PagesFailed(f"Of the pages, {counts}{lines}{more}\n{remedy}", failures, captures)
        return captures

    def _order_source(self, source: str | Path) -> None:
        if not isinstance(source, str | Path) or not str(source).strip():
            self._fail(repr(source)[:80], "This is no address and no path. Give one as text.")
        elif isinstance(source, str) and page_read.is_address(source):
            self._queue(source.strip(), lambda: self._order_address(source.strip()))
        else:
            for page in page_read.read_pages([page_read.path_of(str(source)).expanduser()], self._skip, guard=None):
                self._queue(page.name, lambda: self._order_file(page))  # noqa: B023 - it is called at once

    def _queue(self, name: str, order: Callable[[], Json]) -> None:
        try:
            capture = read(Capture, order())
            if capture.status == "failed":
                capture = read(Capture, self._site.post(route("captures", capture.id, "retry"), Body.of({})))
        except InputError as error:
            if _concerns_all(error):
                raise
            self._fail(name, str(error))
            return
        self._waiting.append((name, capture))
        if len(self._waiting) >= _MOST_WAITING:
            self._finish_oldest()

    def _order_address(self, url: str) -> Json:
        known = None if self._again else self._known(url)
        return known or self._site.post("captures", Body.of({**self._order, "url": url}))

    def _known(self, url: str) -> Json | None:
        """The newest version in this view that can be seen and segmented."""
        for page in self._site.listed("pages", collection=self._order["collection"], url=url):
            views = (view for view in page["views"] if (view["device"], view["dark"]) == self._view)
            for capture_id in (each for view in views for each in view["captures"]):
                capture = self._site.get(route("captures", capture_id))
                is_whole = capture["status"] == "ready" and {"screenshot", "layout"} <= {*capture["parts"]}
                if is_whole and self._order["width"] in (None, capture["width"]):
                    return capture
        return None

    def _order_file(self, page: page_read.FilePage) -> Json:
        name, content = as_upload(page)
        # With the same key, the same file gives the capture that it gave before.
        key = "" if self._again else hashlib.sha256(as_json([name, self._order]) + content).hexdigest()
        return self._site.post("captures", Body.of(self._order, (name, content)), key)

    def _finish_oldest(self) -> None:
        name, capture = self._waiting.popleft()

        def too_late(limit: str) -> WaitTimeout:
            return WaitTimeout(f"{name} is not captured after {limit}. The site goes on: call again to wait again.")

        for _ in self._waiter.polls(too_late):
            if capture.status == "pending":
                try:
                    capture = read(Capture, self._site.get(route("captures", capture.id)))
                except ApiError as error:
                    if error.status != 404:
                        raise
                    self._fail(name, "It was deleted while it waited. Add it again.")
                    return
            if capture.status != "pending":
                break
        if capture.status == "failed":
            self._fail(name, capture.reason)
        else:
            self._ready[capture.id] = capture
            self._bar.update()

    def _skip(self, name: str, reason: str) -> None:
        # A notice names what is no page, such as a folder's pictures.
        if not isinstance(reason, page_read.Notice):
            self._fail(name, reason)

    def _fail(self, name: str, reason: str) -> None:
        self._bar.update()
        self._tell(Notice(name, reason, is_error=True))


def _concerns_all(error: InputError) -> bool:
    """Then the next page would fare no better."""
    if isinstance(error, ApiError):
        return error.status not in (400, 413) or error.field not in ("", "url", "file")
    return isinstance(error, Unreachable | WaitTimeout)
