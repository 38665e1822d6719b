"""Which of a page's captures an imported record belongs to."""

import hashlib
from uuid import UUID

from pageseg.formats.records import PageRecord
from pageseg.view import View
from repository.captures import SIZE_TOLERANCE, StoredSnapshot
from repository.models import Capture, Page, Status
from repository.versions import first_where, in_view


def fingerprint(record: PageRecord) -> str:
    """Only MoB's own exports name their captures."""
    return hashlib.sha256(record.capture.encode()).hexdigest() if record.capture else ""


def picture_hash(record: PageRecord) -> str:
    """A stored file is named after the hash of its content."""
    return hashlib.sha256(record.snapshot.screenshot).hexdigest() if record.snapshot.screenshot else ""


class CaptureMatcher:
    """Of equally good captures it takes the oldest, so that repeating an import later chooses the same."""

    def __init__(self) -> None:
        self._claims: dict[UUID, str] = {}

    def find(self, page: Page, record: PageRecord) -> Capture | None:
        snapshot, mark = record.snapshot, fingerprint(record)
        # Work that comes with only a size joins a capture of nearly that size, as an upload does.
        slack = 0 if mark or snapshot.screenshot or snapshot.layout or not snapshot.url else SIZE_TOLERANCE
        candidates = page.captures.filter(
            status=Status.READY,
            width__range=(snapshot.width - slack, snapshot.width + slack),
            height__range=(snapshot.height - slack, snapshot.height + slack),
        )
        view = StoredSnapshot.without_parts(snapshot).view
        # Another tool's boxes tell nothing of the view.
        is_view_known = snapshot.layout and (snapshot.layout.view != View() or not snapshot.layout.is_bare)
        picture = picture_hash(record)

        def rank(capture: Capture) -> int | None:
            if mark and (capture.fingerprint == mark or str(capture.pk) == record.capture):
                return 0
            if is_view_known and capture.view != view:
                return None
            if mark and self._claims.get(capture.pk, mark) != mark:
                return None
            if picture and capture.screenshot:
                return 1 if picture in capture.screenshot else None
            if mark and capture.fingerprint:
                return None
            return 2 if (capture.width, capture.height) == (snapshot.width, snapshot.height) else 3

        in_order = candidates.order_by(first_where(in_view(view)), "pk")
        ranked = [(score, capture) for capture in in_order if (score := rank(capture)) is not None]
        return min(ranked, key=lambda pair: pair[0])[1] if ranked else None

    def claim(self, capture: Capture, record: PageRecord) -> None:
        """Keeps the data set's other versions of the page off this capture."""
        if record.capture:
            self._claims[capture.pk] = fingerprint(record)
